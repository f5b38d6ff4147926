#include "engines/games/godot/godot_process.hpp"

#include "engines/environment.hpp"
#include "engines/games/godot/preload/copies.hpp"
#include "engines/games/stall_meter.hpp"
#include "messages/embedded.hpp"
#include "messages/text.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/ranges.h>
#include <unistd.h>

namespace rgc {
namespace {

constexpr char reply_mark = '\x01';
constexpr std::size_t longest_bridge_line = std::size_t{16} << 20;

process_options godot_command(const std::string& program, const godot_launch& launch,
                              const fs::path& folder) {
  // By way of env, so that the library is not loaded into the guard as well.
  process_options command{
      .argv = {"env", "LD_PRELOAD=" + (folder / "preload.so").string(), program, "--path",
               folder / "project", "--script", fmt::format("res://{}/bridge.gd", bridge_folder),
               "--fixed-fps", std::to_string(frames_per_second), "--disable-crash-handler",
               "--audio-driver", "Dummy", "--rendering-method", "gl_compatibility"},
      .environment = {{"PATH=" + variable("PATH"), "HOME=" + variable("HOME"), "LANG=C.UTF-8",
                       "TZ=UTC", "XDG_DATA_HOME=" + (folder / "data").string()}}};
  const auto add = [&](std::initializer_list<std::string> words) {
    command.argv.insert(command.argv.end(), words);
  };
  if (launch.display.empty()) {
    add({"--headless"});
  } else {
    add({"--display-driver", "x11", "--rendering-driver", "opengl3", "--windowed", "--position",
         "0,0", "--resolution", fmt::format("{}", fmt::join(launch.viewport, "x"))});
    command.environment->push_back("DISPLAY=" + launch.display);
  }
  if (!launch.scenario.empty())
    add({"--", "--scenario", launch.scenario});
  return command;
}

void replace_tree(const fs::path& from, const fs::path& to) {
  remove_tree(to);
  std::error_code not_plain_files;
  fs::copy(from, to, fs::copy_options::recursive | fs::copy_options::skip_symlinks,
           not_plain_files);
}

} // namespace

std::string bridge_text(const std::string& text) {
  // Godot reads a line in parts, which must neither split a letter nor seem to end the orders.
  return boost::replace_all_copy(json(text).dump(-1, ' ', true, json::error_handler_t::replace),
                                 "$", "\\u0024");
}

godot_process::godot_process(const rpc::start& settings, const staged_project& project,
                             const godot_launch& launch, host_link& host)
    : settings_(settings), project_(project), launch_(launch), host_(host) {
  project.lay_out(folder() / "project", launch.draws_sparsely);
  write_file(folder() / "preload.so", embedded_file("godot_preload"));
  auto input = make_pipe();
  auto errors = make_pipe();
  auto command = godot_command(settings.program, launch, folder());
  if (!project.listens_to_sound() || launch.is_for_policy)
    command.environment->emplace_back("RGC_DEAF=1");
  command.descriptors = {{STDIN_FILENO, input.reader.number()},
                         {STDERR_FILENO, errors.writer.number()}};
  auto next_copy = make_pipe();
  if (launch.makes_copies) {
    command.environment->push_back(fmt::format("{}=1", preload::copies_variable));
    command.descriptors[preload::next_copy_descriptor] = next_copy.reader.number();
    next_copy_ = std::move(next_copy.writer);
  }
  process_.emplace(command);
  pipe_.emplace(std::move(errors.reader), std::move(input.writer), '\n', longest_bridge_line);
}

bool godot_process::await_copy() try {
  while (bridge_reply{next_reply({"Godot's boot"}).front()} != bridge_reply::copy_made) {
  }
  if (!boot_log_) {
    boot_log_ = log_;
    replace_tree(folder() / "data", folder() / "booted-data");
    return true;
  }
  log_ = *boot_log_;
  events_ = event_log{};
  answers_ = true;
  has_died_ = false;
  replace_tree(folder() / "booted-data", folder() / "data");
  // The folder itself is the engine's working directory, and so must stay.
  for (const auto& entry : fs::directory_iterator(folder() / "project"))
    remove_tree(entry);
  project_.lay_out(folder() / "project", launch_.draws_sparsely);
  return true;
} catch (const episode_fault&) {
  return false;
}

void godot_process::drop_copy() {
  orders_.clear();
  // If the engine has gone, `await_copy` finds that out.
  if (launch_.makes_copies)
    std::ignore = ::write(next_copy_.number(), "\n", 1);
}

void godot_process::order(std::string_view name, std::string_view arguments) {
  fmt::format_to(std::back_inserter(orders_), R"({}["{}",[{}]])", orders_.empty() ? '[' : ',', name,
                 arguments);
}

std::string godot_process::await(bridge_reply kind, const culprit& running) {
  while (true) {
    auto reply = next_reply(running);
    const bridge_reply given{reply.front()};
    reply.erase(0, 1);
    if (given == bridge_reply::event) {
      const auto event = parse_untrusted(reply);
      events_.add(amount_at<int>(event, "frame").value_or(0), text_at(event, "name"));
      continue;
    }
    if (given == bridge_reply::copy_died)
      throw blame_for_death(running);
    answers_ = given == kind;
    if (auto error = log_.take_error()) {
      error->kind = running.is_policy ? finding_kind::policy_error : finding_kind::crash;
      throw episode_fault{std::move(*error)};
    }
    if (given == bridge_reply::quit)
      throw game_quit{static_cast<int>(number_in(reply).value_or(0))};
    if (given != kind)
      throw blame(running, finding_kind::crash, "spoke in the bridge's place");
    return reply;
  }
}

std::string godot_process::next_reply(const culprit& running) try {
  if (!orders_.empty())
    pipe_->send(std::exchange(orders_, {}) + "]$");
  const double limit = settings_.hang_seconds * running.patience;
  for (stall_meter meter{process_->id()};; meter.sample()) {
    host_.keep_alive();
    if (meter.busy_seconds() > limit)
      throw blame(running, finding_kind::hang,
                  fmt::format("did not return within {} s of CPU time", limit));
    if (meter.idle_seconds() > limit)
      throw blame(running, finding_kind::hang,
                  fmt::format("waited for {} s, for something that did not come", limit));
    // A game that never stops complaining must not keep the meter from being read.
    for (const auto until = deadline_in(stall_meter::period); auto line = pipe_->receive(until);) {
      if (const auto mark = line->find(reply_mark); mark < line->size() - 1 && !line->empty())
        return line->substr(mark + 1);
      log_.read(*line);
      if (std::chrono::steady_clock::now() > until)
        break;
    }
  }
} catch (const peer_failure& failure) {
  throw std::string_view{failure.what()} == "it has exited"
      ? blame_for_death(running)
      : blame(running, finding_kind::crash, fmt::format("broke Godot: {}", failure.what()));
}

episode_fault godot_process::blame_for_death(const culprit& running) {
  has_died_ = true;
  return blame(
      running, finding_kind::crash,
      fmt::format("crashed Godot, perhaps by using up its {} MB of memory", settings_.memory_mb));
}

episode_fault godot_process::blame(const culprit& running, finding_kind kind,
                                   const std::string& deed) {
  answers_ = false;
  // An error that came first is the likelier cause.
  auto cause = log_.take_error().value_or(
      fault{kind, fmt::format("{} {}", running.doing, deed),
            kind == finding_kind::crash ? std::string{trimmed(log_.complaints())} : ""});
  if (running.is_policy)
    cause.kind = finding_kind::policy_error;
  return {std::move(cause), true};
}

void godot_process::save_user_data() {
  replace_tree(folder() / "data", folder() / "saved-data");
}

void godot_process::restore_user_data() {
  replace_tree(folder() / "saved-data", folder() / "data");
}

} // namespace rgc
