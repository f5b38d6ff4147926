#include "engines/agents/command_agent.hpp"

#include "engines/agents/call_files.hpp"
#include "engines/agents/user_program.hpp"

namespace rgc {

/// Written before the program starts, and again when it has ended.
struct command_progress {
  bool finished = false;
  std::string failure;
  std::string quote;
  /// What attempts that were cut short had reported.
  usage earlier;
};
RGC_FIELDS(command_progress, finished, failure, quote, earlier)

namespace {

constexpr int most_kills_outlived = 3;

class command_agent : public agent {
public:
  explicit command_agent(const agent_choice& choice)
      : program_(require_program(choice.agent.substr(choice.agent.find(':') + 1), "the agent")),
        deadline_minutes_(choice.deadline_minutes) {}

  agent_reply answer(const agent_call& call, const std::stop_token& stop) override {
    claim_call(call, "command");
    const auto progress = run_unless_finished(call, stop);
    auto reply = progress.failure.empty() ? judge_answer_file(call)
                                          : agent_reply{.problem = progress.failure};
    if (!reply.answer)
      reply.problem += progress.quote;
    reply.usage = read_usage_file(call.folder);
    reply.usage += progress.earlier;
    return reply;
  }

private:
  command_progress run_unless_finished(const agent_call& call, const std::stop_token& stop) const {
    const auto marker = call.memory / "command.json";
    command_progress progress;
    const auto start_over = [&] {
      progress.earlier += read_usage_file(call.folder);
      call.start_over();
    };
    if (const auto saved = read_record(marker); saved.is_object()) {
      saved.get_to(progress);
      if (progress.finished)
        return progress;
      start_over();
    }
    for (int kills = 0; !progress.finished; ++kills) {
      write_file(marker, json_text(progress));
      const auto ended = run_user_program(program_, call.folder, deadline_minutes_, stop);
      if (ended.killed && kills < most_kills_outlived)
        start_over();
      else
        progress = {true, ended.failure, ended.quote, progress.earlier};
    }
    write_file(marker, json_text(progress));
    return progress;
  }

  fs::path program_;
  double deadline_minutes_;
};

} // namespace

std::unique_ptr<agent> make_command_agent(const agent_choice& choice) {
  return std::make_unique<command_agent>(choice);
}

} // namespace rgc
