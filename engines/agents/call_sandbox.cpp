#include "engines/agents/call_sandbox.hpp"

#include "engines/games/engine_support.hpp"
#include "messages/errors.hpp"

#include <fmt/ranges.h>
#include <sys/mman.h>
#include <unistd.h>

namespace rgc {
namespace {

bool has_workspace(const agent_call& call) {
  return fs::is_directory(fs::symlink_status(call.folder / "workspace"));
}

/// For `rgc playtest`, which looks for it on PATH.
void show_engine(const agent_call& call, sandbox_options& options) {
  const auto program = support_of(call.engine).require_program(call.engines, {});
  if (!program.shown)
    return;
  options.mounts.push_back(*program.shown);
  options.environment["PATH"] =
      fmt::format("{}:{}", program.path.parent_path().string(), sandboxed_path);
}

} // namespace

sandbox_options call_sandbox(const agent_call& call) {
  const auto folder = fs::absolute(call.folder);
  sandbox_options options{.mounts = {{folder, "/call"}},
                          .directory = "/call",
                          .memory_bytes = std::size_t{8} << 30,
                          .holds_sandboxes = true};
  for (const auto& shown : call.shown_folders)
    options.mounts.push_back({shown, shown});
  if (has_workspace(call)) {
    options.mounts.push_back({folder / "workspace", "/call/workspace", true});
    show_engine(call, options);
  }
  return options;
}

std::string describe_call_sandbox(const agent_call& call, const agent_choice& choice) {
  return fmt::format(
      "You work unattended: nobody can answer a question. Your current folder is /call, and the "
      "task's paths are relative to it. {} Scratch files go in /tmp. {} You have {} minutes.",
      has_workspace(call) ? "Only workspace/ in it can be changed." : "It is read-only.",
      choice.allowed_hosts.empty() ? "There is no network."
                                   : fmt::format("The network reaches only {}, by HTTPS.",
                                                 fmt::join(choice.allowed_hosts, ", ")),
      choice.deadline_minutes);
}

descriptor input_holding(std::string_view content) {
  descriptor file{::memfd_create("input", MFD_CLOEXEC), "creating a child's input"};
  if (::pwrite(file.number(), content.data(), content.size(), 0) != std::ssize(content))
    throw std::system_error(errno, std::generic_category(), "writing a child's input");
  return file;
}

} // namespace rgc
