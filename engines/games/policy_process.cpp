#include "engines/games/policy_process.hpp"

#include "engines/games/stall_meter.hpp"
#include "engines/sandbox/sandbox.hpp"
#include "messages/embedded.hpp"
#include "messages/errors.hpp"
#include "messages/text.hpp"

namespace rgc {
namespace {

constexpr std::size_t longest_policy_reply = std::size_t{1} << 20;

/// A failure that took long to find.
class policy_stall : public peer_failure {
public:
  using peer_failure::peer_failure;
};

bool is_python_class(const script& policy) {
  const bool speaks_for_itself =
      policy.source.starts_with("#!") && policy.source.find("class Policy") == std::string::npos;
  return policy.name.ends_with(".py") && !speaks_for_itself;
}

/// Puts the policy in `folder`, which is all that its sandbox shows.
process_options policy_command(const script& policy, const fs::path& folder, int memory_mb) {
  const auto name = fs::path{policy.name}.filename();
  write_file(folder / name, policy.source);
  fs::permissions(folder / name, fs::perms::owner_exec, fs::perm_options::add);
  const sandbox_options sandbox{.mounts = {{folder, "/policy"}},
                                .environment = {{"PYTHONHASHSEED", "0"}},
                                .directory = "/policy",
                                .memory_bytes = static_cast<std::size_t>(memory_mb) << 20};
  if (!is_python_class(policy))
    return sandboxed(sandbox, {"." / name});
  if (!fs::exists("/usr/bin/python3") && !fs::exists("/usr/local/bin/python3"))
    throw host_fault("{} needs the system's Python. Install it: sudo apt-get install python3",
                     policy.name);
  const std::string runner{embedded_file("engines/games/policy_runner.py")};
  return sandboxed(sandbox, {"python3", "-S", "-B", "-c", runner, name});
}

} // namespace

bool runs_outside_engine(const script& policy) {
  const auto extension = fs::path{policy.name}.extension();
  return policy.source.starts_with("#!") ||
         (extension != ".js" && extension != ".mjs" && extension != ".cjs" && extension != ".gd");
}

policy_process::policy_process(const script& policy, const engine_options& options)
    : name_(policy.name), hang_seconds_(options.hang_seconds), can_go_on_(is_python_class(policy)),
      child_(policy_command(policy, folder_.path(), options.memory_mb), longest_policy_reply) {}

rpc::policy_reply policy_process::ask(std::string line, const std::stop_token& stop) try {
  child_.pipe().send(std::move(line), stop);
  auto reply = parse_message(await_reply(stop));
  if (const auto& error = reply["error"]; !error.is_null())
    return {.error =
                name_ + ": " + (error.is_string() ? text_at(reply, "error") : json_text(error))};
  if (!reply.contains("result"))
    throw peer_failure(R"(its reply has neither "result" nor "error")");
  return {.result = std::move(reply["result"])};
} catch (const policy_stall& stall) {
  can_go_on_ = false;
  return {.error = fmt::format("{}: {}", name_, stall.what()), .slow = true};
} catch (const peer_failure& failure) {
  can_go_on_ = false;
  return {.error = fmt::format("{}: {}\n{}", name_, failure.what(), child_.complaints())};
}

bool policy_process::end_episode(const std::stop_token& stop) {
  return can_go_on_ && !ask(R"({"method":"end"})", stop).error;
}

std::string policy_process::await_reply(const std::stop_token& stop) {
  for (stall_meter meter{child_.id()};; meter.sample()) {
    if (meter.busy_seconds() > hang_seconds_)
      throw policy_stall(fmt::format("it did not answer within {} s of CPU time", hang_seconds_));
    if (meter.idle_seconds() > hang_seconds_)
      throw policy_stall("it is waiting, and has not answered. Does it flush its output?");
    if (auto reply = child_.pipe().receive(deadline_in(stall_meter::period), stop))
      return std::move(*reply);
    // Its standard error must not fill up and block it.
    child_.complaints();
  }
}

} // namespace rgc
