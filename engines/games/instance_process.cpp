#include "engines/games/instance_process.hpp"

#include "engines/games/instance_messages.hpp"
#include "messages/errors.hpp"

namespace rgc {
namespace {

constexpr std::chrono::minutes longest_silence{2};
constexpr std::chrono::minutes longest_start{5};

process_options instance_command(const engine_program& program, const fs::path& folder,
                                 const engine_options& options) {
  sandbox_options sandbox{.mounts = {{fs::absolute(folder), rpc::game_folder}},
                          .memory_bytes = static_cast<std::size_t>(options.memory_mb) << 20};
  if (program.shown)
    sandbox.mounts.push_back(*program.shown);
  return sandboxed(sandbox, {sandboxed_own_program, "instance"});
}

} // namespace

instance_process::instance_process(engine_kind kind, const fs::path& folder,
                                   const engine_options& options, const std::stop_token& stop)
    : kind_(kind), folder_(folder), trace_(options.trace),
      program_(support_of(kind).require_program(options, stop)),
      sandbox_(instance_command(program_, folder, options), rpc::longest_line) {
  try {
    send(rpc::start{kind, program_.path, options.memory_mb, options.hang_seconds}, stop);
    const auto greeting = receive(deadline_in(longest_start), stop);
    if (!std::holds_alternative<rpc::ready>(greeting))
      throw peer_failure("it did not say that it was ready");
    version_ = std::get<rpc::ready>(greeting).version + program_.details;
  } catch (const peer_failure& failure) {
    require_sandbox();
    throw host_fault("the game sandbox for {} did not start: {}. {}", folder.string(),
                     failure.what(), sandbox_.complaints());
  }
}

void instance_process::send(const rpc::host_message& message, const std::stop_token& stop) {
  auto line = json_text(message);
  if (trace_)
    trace_(line);
  sandbox_.pipe().send(std::move(line), stop);
}

rpc::instance_message instance_process::receive(deadline until, const std::stop_token& stop) {
  while (std::chrono::steady_clock::now() < until) {
    const auto line = sandbox_.pipe().receive(deadline_in(longest_silence), stop);
    if (!line)
      throw peer_failure("it has fallen silent");
    if (trace_)
      trace_(*line);
    auto message = decode_instance_message(*line);
    if (const auto* failure = std::get_if<rpc::failed>(&message))
      throw host_fault("{}", failure->message);
    if (!std::holds_alternative<rpc::alive>(message))
      return message;
  }
  throw peer_failure("it took too long");
}

} // namespace rgc
