#include "runtime/command_line.hpp"

#include "messages/errors.hpp"
#include "messages/nearest_name.hpp"
#include "runtime/display/terminal.hpp"

#include <CLI/CLI.hpp>

#include <charconv>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

namespace rgc {
namespace {

std::string bare_name(const parameter& declared) {
  return declared.name.starts_with('[') ? declared.name.substr(1, declared.name.size() - 2)
                                        : declared.name;
}

void declare(CLI::App& app, const command& declared) {
  auto* parser = app.add_subcommand(declared.name, declared.summary);
  for (const auto& each : declared.parameters) {
    if (!each.name.starts_with("--"))
      parser->add_option(bare_name(each))
          ->description(each.help)
          ->required(each.name == bare_name(each))
          ->expected(1, each.repeatable ? -1 : 1)
          ->allow_extra_args(each.repeatable);
    else if (each.value_name.empty())
      parser->add_flag(each.name)->description(each.help);
    else
      parser->add_option(each.name)
          ->description(each.help)
          ->type_name(each.value_name)
          ->multi_option_policy(each.repeatable ? CLI::MultiOptionPolicy::TakeAll
                                                : CLI::MultiOptionPolicy::Throw);
  }
}

arguments collect(const CLI::App& parser, const command& declared) {
  arguments given;
  std::vector<std::string> names{"--help"};
  for (const auto& each : declared.parameters) {
    names.push_back(each.name);
    const auto* option = parser.get_option(bare_name(each));
    if (option->count() == 0)
      continue;
    given.values[bare_name(each)] = option->results();
    // The help calls numbers by one letter.
    if (!each.setting.empty())
      given.overrides.push_back(
          {each.setting, option->results().back(), each.value_name.size() > 1});
  }
  for (const auto& extra : parser.remaining())
    if (extra != "--")
      throw input_error("'rgc {}' does not take {}{}", declared.name, extra,
                        suggestion(extra.substr(0, extra.find('=')), names));
  return given;
}

exit_status dispatch(int argc, char** argv, const std::string& version) {
  const auto commands = all_commands();
  CLI::App app{"Turns a brief, or an existing game, into a better game.", "rgc"};
  app.set_version_flag("--version", "rgc " + version);
  app.allow_extras()->require_subcommand(0, 1);
  std::vector<std::string> names{"--help", "--version"};
  for (const auto& each : commands) {
    declare(app, each);
    names.push_back(each.name);
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& asked) {
    app.exit(asked);
    return exit_status::done;
  } catch (const CLI::ParseError& error) {
    throw input_error("{}; see 'rgc {} --help'", error.what(), argv[1]);
  }
  if (const auto extras = app.remaining(); !extras.empty() && extras.front() != "--") {
    if (extras.front().starts_with('-') && !app.get_subcommands().empty())
      throw input_error("{} must come after the command", extras.front());
    throw input_error("there is no command {}{}; see 'rgc --help'", extras.front(),
                      suggestion(extras.front(), names));
  }
  for (const auto& each : commands)
    if (app.got_subcommand(each.name))
      return each.run(collect(*app.get_subcommand(each.name), each));
  fmt::print(stderr, "{}", app.help());
  return exit_status::unusable;
}

/// A file that took the number of a closed stream would be given that stream's text.
void fill_closed_streams() {
  for (int number = 0; number <= 2; ++number)
    if (::fcntl(number, F_GETFD) < 0)
      ::open("/dev/null", O_RDONLY);
}

/// A reader such as `head` may leave once it has seen all that it wants.
void require_output_written() {
  if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0)
    return;
  if (pollfd output{STDOUT_FILENO, POLLOUT, 0};
      ::poll(&output, 1, 0) < 1 || (output.revents & (POLLERR | POLLHUP)) == 0)
    throw host_fault("cannot write to standard output, which is full or closed");
}

} // namespace

int arguments::count(const std::string& name) const {
  const auto digits = text(name);
  int value = -1;
  if (std::from_chars(digits.data(), digits.data() + digits.size(), value).ptr !=
          digits.data() + digits.size() ||
      value < 0)
    throw input_error("{} takes a whole number, not '{}'", name, digits);
  return value;
}

exit_status run_command_line(int argc, char** argv, const std::string& version) {
  const auto report = [](const std::exception& error, exit_status status) {
    std::fputs(fmt::format("rgc: {}\n", printable(error.what())).c_str(), stderr);
    return status;
  };
  fill_closed_streams();
  try {
    const auto status = dispatch(argc, argv, version);
    require_output_written();
    return status;
  } catch (const user_facing_error& error) {
    return report(error, exit_status::unusable);
  } catch (const std::system_error& error) {
    return error.code() == std::errc::broken_pipe ? exit_status::done
                                                  : report(error, exit_status::unusable);
  } catch (const std::exception& error) {
    return report(error, exit_status::found_fault);
  }
}

} // namespace rgc
