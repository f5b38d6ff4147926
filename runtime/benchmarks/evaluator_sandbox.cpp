#include "runtime/benchmarks/evaluator_sandbox.hpp"

#include "messages/errors.hpp"
#include "messages/text.hpp"
#include "runtime/display/terminal.hpp"

namespace rgc {
namespace {

constexpr auto commands_inside = "/opt/commands";
constexpr std::chrono::minutes longest_start{2};
constexpr std::chrono::hours longest_evaluation{1};

} // namespace

evaluator_sandbox::evaluator_sandbox(std::initializer_list<const char*> programs,
                                     std::string_view packages) {
  for (const auto* name : programs)
    if (!fs::exists(fs::path{"/usr/bin"} / name) && !fs::exists(fs::path{"/usr/local/bin"} / name))
      throw host_fault("the evaluator needs {}. Install it: sudo apt-get install {}", name,
                       packages);
  require_sandbox();
  write_file(commands_.path() / "hosts", "127.0.0.1 localhost sandbox\n");
  options = {
      .mounts = {{commands_.path(), commands_inside}, {commands_.path() / "hosts", "/etc/hosts"}},
      .environment = {{"PATH", fmt::format("{}:{}", commands_inside, sandboxed_path)},
                      {"PYTHONNOUSERSITE", "1"}},
      .directory = "/evaluator",
      .memory_bytes = std::size_t{8} << 30,
      .holds_sandboxes = true};
}

void evaluator_sandbox::add_command(const std::string& name, const std::string& script) const {
  write_file(commands_.path() / name, "#!/bin/sh\n" + script + "\n");
  fs::permissions(commands_.path() / name, fs::perms::owner_exec, fs::perm_options::add);
}

void evaluator_sandbox::show(const fs::path& path) {
  if (fs::exists(path) && !(path / "").string().starts_with("/usr/") && path != "/")
    options.mounts.push_back({path, path});
}

void evaluator_sandbox::add_program(const std::string& name, const fs::path& program,
                                    const fs::path& folder) {
  show(program);
  show(folder);
  add_command(name, fmt::format("exec {} \"$@\"", shell_word(program)));
}

void evaluator_sandbox::add_python(const std::string& named) {
  constexpr auto question =
      "import json, sys; print(json.dumps([sys.executable, sys.prefix, sys.base_prefix]))";
  const auto found = find_program(named);
  const auto about = parse_untrusted(
      found ? run_program({{*found, "-I", "-c", question}}, deadline_in(longest_start)).output
            : "");
  if (text_at(about, "0").empty())
    throw host_fault("{} is no Python; name the evaluator's with --python", named);
  for (const auto* prefix : {"1", "2"})
    show(text_at(about, prefix));
  add_command("python3", fmt::format("exec {} \"$@\"", shell_word(text_at(about, "0"))));
}

void evaluator_sandbox::require_success(const std::vector<std::string>& argv,
                                        std::string_view complaint) const {
  const auto [status, output] =
      run_program(sandboxed(options, argv), deadline_in(longest_start), {}, 1000);
  if (status != 0)
    throw host_fault("{}:\n{}", complaint, trimmed(output));
}

std::string evaluator_sandbox::run(const std::vector<mount>& mounts,
                                   const std::vector<std::string>& argv,
                                   const fs::path& log) const {
  auto whole = options;
  whole.mounts.insert(whole.mounts.end(), mounts.begin(), mounts.end());
  const auto [status, output] =
      run_program(sandboxed(whole, argv), deadline_in(longest_evaluation));
  write_file(log, output);
  const auto lines = split_lines(trimmed(output));
  return fmt::format("{} ({}); see {}",
                     status ? fmt::format("it ended with status {}", *status) : "it took an hour",
                     lines.empty() ? "no output" : one_line(lines.back(), 200), log.string());
}

json read_report(const fs::path& folder, const std::string& name) {
  if (!fs::is_directory(folder))
    return {};
  auto report = parse_untrusted(read_beneath(folder, name, std::size_t{64} << 20).value_or(""));
  return report.is_object() ? report : json{};
}

} // namespace rgc
