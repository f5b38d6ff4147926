// In the call's memory, cli/home/ is the CLI's own folder, and cli/N.out and cli/N.err are the
// output of its Nth start. Where the call stands is always read from those, so a first start, a
// correction and a recovery from a crash are the same code.
#include "engines/agents/cli/cli_agent.hpp"

#include "engines/agents/call_files.hpp"
#include "engines/agents/call_sandbox.hpp"
#include "engines/agents/cli/gateway.hpp"
#include "engines/agents/proxy.hpp"
#include "messages/errors.hpp"
#include "messages/text.hpp"

namespace rgc {
namespace {

constexpr std::uintmax_t largest_cli_output = std::uintmax_t{512} << 20;
constexpr int most_unexplained_exits = 3;

constexpr auto carry_on =
    "You were interrupted. Check what is already done, then finish the task in prompt.md.";

/// What all the starts so far add up to.
struct cli_history {
  int starts = 0;
  std::string conversation;
  int answers = 0;
  /// The latest of them.
  std::string answer;
  cli_outcome last;
};

class cli_call {
public:
  cli_call(const agent_choice& choice, const coding_cli& cli, const agent_call& call,
           const std::stop_token& stop)
      : choice_(choice), cli_(cli), access_(cli.access()), call_(call), stop_(stop),
        folder_(fs::absolute(call.memory / "cli")), spent_(call, choice),
        patience_(choice.retry, choice.deadline_minutes, call.waiting) {}

  agent_reply run() {
    while (fs::exists(output_file(history_.starts, "out")))
      read_next_output();
    auto reply = converse();
    reply.usage = spent_.total();
    return reply;
  }

private:
  agent_reply converse() {
    while (true) {
      auto judged = history_.answers > 0 ? judge_answer(call_, history_.answer) : agent_reply{};
      if (judged.answer)
        return judged;
      if (history_.answers > most_corrections)
        return still_invalid(judged.problem);
      if (patience_.out_of_time())
        return past_deadline(choice_);
      if (stop_.stop_requested())
        throw interrupted{};
      spent_.require_budget();
      // Until the model has said something there is nothing to resume.
      if (!spent_.ever_answered())
        history_.conversation.clear();
      const bool resumed = !history_.conversation.empty();
      const auto report = start_cli(prompt_after(judged.problem));
      read_next_output();
      if (history_.last.finished || stop_.stop_requested() || patience_.out_of_time())
        continue;
      if (auto problem = overcome(report, resumed))
        return {.problem = std::move(*problem)};
    }
  }

  std::string prompt_after(const std::string& objection) const {
    if (history_.conversation.empty())
      return fmt::format("{}\n\n---\n\n{} When the work is done, end with your answer in the "
                         "required JSON form.\n",
                         read_file(call_.folder / "prompt.md"),
                         describe_call_sandbox(call_, choice_));
    if (objection.empty())
      return carry_on;
    return fmt::format("Your answer was not accepted: {}\nMend that, and give the whole answer "
                       "again, as schema.json specifies.",
                       objection);
  }

  gateway_report start_cli(const std::string& prompt) {
    auto sandbox = call_sandbox(call_);
    cli_turn turn{folder_ / "home", json::parse(read_file(call_.folder / "schema.json")),
                  history_.conversation, call_.cost_usd_left};
    if (turn.cost_usd_left)
      *turn.cost_usd_left -= spent_.total().cost_usd.value_or(0);
    fs::create_directories(turn.home);
    sandbox.mounts.push_back({turn.home, sandboxed_cli_home, true});
    const auto argv = cli_.prepare(turn, sandbox);

    gateway gate{access_, spent_, patience_};
    {
      const sandbox_proxy proxy{allowed_authorities(choice_.allowed_hosts),
                                std::bind_front(&gateway::handle, &gate)};
      const auto input = input_holding(prompt);
      const auto output = open_for_append(output_file(history_.starts, "out"));
      const auto errors = open_for_append(output_file(history_.starts, "err"));
      auto options = proxy.wrap(sandbox, argv);
      options.descriptors.insert({{0, input.number()}, {1, output.number()}, {2, errors.number()}});
      process running{options};
      await_exit(running, gate);
      gate.close();
    }
    return gate.report();
  }

  /// A CLI whose gateway has closed exits by itself, with its conversation saved and its cost
  /// stated. It is given time to finish the command that it is running, unless the user is waiting.
  void await_exit(process& running, gateway& gate) const {
    using namespace std::chrono_literals;
    const auto written = [&](const char* kind) {
      return fs::file_size(output_file(history_.starts, kind));
    };
    auto kill_at = deadline::max();
    while (!running.wait(deadline_in(100ms)) && std::chrono::steady_clock::now() < kill_at &&
           written("out") + written("err") < largest_cli_output) {
      if (stop_.stop_requested() || patience_.out_of_time())
        gate.close();
      if (gate.closed())
        kill_at = std::min(kill_at, deadline_in(stop_.stop_requested() ? 2s : 600s));
    }
  }

  /// Deals with a start that gave no answer. Gives a problem if the call cannot go on.
  std::optional<std::string> overcome(const gateway_report& report, bool resumed) {
    using enum trouble_kind;
    if (report.fault)
      std::rethrow_exception(report.fault);
    if (history_.last.over_budget)
      throw budget_spent{spent_.total()};
    const auto& cause = report.trouble;
    if (cause && cause->kind == passing) {
      patience_.wait_out(*cause, report.trouble_began, stop_);
      return std::nullopt;
    }
    if (cause)
      return access_.provider.give_up(*cause, spent_.ever_answered());
    if (report.requests == 0 && !resumed)
      throw host_fault("{} ended before it made a request: {}", choice_.agent, last_words());
    if (++failed_starts_ > most_unexplained_exits)
      return fmt::format("{} keeps ending without an answer: {}", choice_.agent, last_words());
    if (report.requests == 0)
      start_over();
    return std::nullopt;
  }

  /// For a conversation that cannot be resumed.
  void start_over() {
    call_.start_over();
    remove_tree(folder_);
    history_ = {};
  }

  void read_next_output() {
    const auto output = read_file(output_file(history_.starts++, "out"));
    auto& last = history_.last = {};
    for (const auto line : split_lines(output))
      cli_.read_event(parse_untrusted(line), last);
    spent_.note(last.cost);
    if (!last.conversation.empty())
      history_.conversation = last.conversation;
    if (last.finished) {
      ++history_.answers;
      history_.answer = last.last_message;
    }
  }

  std::string last_words() const {
    constexpr std::size_t quoted_bytes = 1500;
    const auto errors = read_file(output_file(history_.starts - 1, "err"));
    return abridged(trimmed(history_.last.error + "\n" + errors), quoted_bytes);
  }

  fs::path output_file(int start, const char* kind) const {
    return folder_ / fmt::format("{}.{}", start, kind);
  }

  const agent_choice& choice_;
  const coding_cli& cli_;
  const cli_access& access_;
  const agent_call& call_;
  const std::stop_token& stop_;
  fs::path folder_;
  usage_meter spent_;
  patience patience_;
  cli_history history_;
  int failed_starts_ = 0;
};

class cli_agent : public agent {
public:
  cli_agent(agent_choice choice, std::unique_ptr<coding_cli> cli)
      : choice_(std::move(choice)), cli_(std::move(cli)) {}

  agent_reply answer(const agent_call& call, const std::stop_token& stop) override {
    claim_call(call, choice_.agent);
    return cli_call{choice_, *cli_, call, stop}.run();
  }

private:
  agent_choice choice_;
  std::unique_ptr<coding_cli> cli_;
};

} // namespace

std::unique_ptr<agent> make_cli_agent(const agent_choice& choice, std::unique_ptr<coding_cli> cli) {
  allowed_authorities(choice.allowed_hosts);
  return std::make_unique<cli_agent>(choice, std::move(cli));
}

} // namespace rgc
