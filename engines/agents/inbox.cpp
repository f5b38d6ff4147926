// In the call's memory, `waiting.json` says what is asked, and the run holds a lock on it while it
// listens. A submitter creates `submitted` and keeps it open; the run unlinks it and writes its
// verdict into it, which the submitter can read even after the call's folders are gone. For a run
// that is not going, `submitted` stays until it is resumed.
#include "engines/agents/inbox.hpp"

#include "engines/agents/call_files.hpp"
#include "engines/agents/provider/patience.hpp"
#include "messages/text.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <fstream>

namespace rgc {
namespace {

constexpr auto waiting_file = "waiting.json";
constexpr auto submitted_file = "submitted";
constexpr auto accepted_file = "accepted.json";
constexpr std::chrono::milliseconds inbox_poll{100};
/// A call that has waited long looks less often, so that many can wait at little cost.
constexpr std::chrono::seconds slowest_inbox_poll{2};

constexpr auto inbox_instructions = R"(# How to answer this call

1. Do what prompt.md asks. Change no file outside workspace/.
2. Write answer.json in this folder. It must conform to schema.json.
3. When all your work is done, run `rgc answer RUN`, where RUN is the run's folder. That hands in the
   answer and the workspace as they then are. If it objects, mend them and run it again.
)";

/// Reaches an open file even if it has no name any more.
fs::path path_through(const descriptor& file) {
  return fmt::format("/proc/self/fd/{}", file.number());
}

bool run_listens(const fs::path& memory) {
  const int opened = ::open((memory / waiting_file).c_str(), O_RDONLY | O_CLOEXEC);
  return opened >= 0 && ::flock(descriptor{opened, waiting_file}.number(), LOCK_SH | LOCK_NB) != 0;
}

class inbox_agent : public agent {
public:
  agent_reply answer(const agent_call& call, const std::stop_token& stop) override {
    claim_call(call, "inbox");
    if (auto saved = read_record(call.memory / accepted_file);
        !saved.is_null() && !call.objection(saved))
      return {.answer = std::make_optional(std::move(saved)),
              .usage = read_usage_file(call.folder)};
    fs::remove(call.memory / accepted_file);
    write_file(call.folder / "how-to-answer.md", inbox_instructions);
    auto reply = take_submission(call);
    if (reply.answer)
      return reply;
    const auto listening = announce(call);
    call.waiting(fmt::format(
        "`rgc answer`, for the call in {}{}", call.folder.string(),
        reply.problem.empty() ? "" : ", whose kept answer was not accepted: " + reply.problem));
    // The one wait with no bound: a person may take days, and a stop ends it.
    for (fractional_seconds pause = inbox_poll; !reply.answer; reply = take_submission(call)) {
      sleep_for(pause, stop);
      pause = std::min<fractional_seconds>(pause * 1.1, slowest_inbox_poll);
    }
    return reply;
  }

private:
  /// Gives neither an answer nor a problem if nothing has been handed in.
  static agent_reply take_submission(const agent_call& call) {
    const auto submitted = call.memory / submitted_file;
    if (!fs::exists(submitted))
      return {};
    const auto verdict = open_for_append(submitted);
    auto reply = judge_answer_file(call);
    if (reply.answer) {
      // Once the submitter has its verdict, no status may say that the call is waiting.
      call.waiting("");
      write_file(call.memory / accepted_file, json_text(*reply.answer));
      reply.usage = read_usage_file(call.folder);
    }
    fs::remove(submitted);
    const auto state = reply.answer ? submission_state::accepted : submission_state::objected;
    std::ofstream{path_through(verdict)} << json_text(submission{state, reply.problem});
    return reply;
  }

  /// Locks the file before it appears, so that nobody finds a call whose run seems to be down.
  static descriptor announce(const agent_call& call) {
    const auto draft = call.memory / "announcing.json";
    write_file(draft, json_text({{"role", call.role}, {"task", call.task}}));
    auto lock = open_for_append(draft);
    ::flock(lock.number(), LOCK_EX);
    fs::rename(draft, call.memory / waiting_file);
    return lock;
  }
};

/// Nothing if the run is not going, or stops before it has judged.
std::optional<submission> verdict_of_run(const fs::path& memory) {
  if (!run_listens(memory))
    return std::nullopt;
  const auto verdict = open_for_append(memory / submitted_file);
  const auto until = deadline_in(std::chrono::minutes{2});
  for (;; sleep_for(inbox_poll, {})) {
    const bool hopeful = run_listens(memory) && std::chrono::steady_clock::now() < until;
    if (const auto said = parse_untrusted(read_file(path_through(verdict))); said.is_object())
      return said.get<submission>();
    if (!hopeful)
      return std::nullopt;
  }
}

} // namespace

std::unique_ptr<agent> make_inbox_agent(const agent_choice&) {
  return std::make_unique<inbox_agent>();
}

std::vector<waiting_call> inbox_calls(const fs::path& calls) {
  std::vector<waiting_call> found;
  std::error_code no_calls_yet;
  for (const auto& entry : fs::directory_iterator{calls, no_calls_yet}) {
    const auto memory = entry.path() / "memory";
    const auto about = read_record(memory / waiting_file);
    if (const auto who = enum_named<role>(text_at(about, "role"));
        who && !fs::exists(memory / accepted_file))
      found.push_back({entry.path().filename(), entry.path() / "call", *who, text_at(about, "task"),
                       fs::exists(memory / submitted_file) && !run_listens(memory)});
  }
  std::ranges::sort(found, {}, &waiting_call::key);
  return found;
}

std::vector<waiting_call> waiting_calls(const fs::path& calls) {
  auto found = inbox_calls(calls);
  std::erase_if(found, [](const waiting_call& each) { return each.answered; });
  return found;
}

submission submit_answer(const waiting_call& call,
                         const std::function<std::optional<std::string>()>& objection) {
  const auto memory = call.folder.parent_path() / "memory";
  if (auto verdict = verdict_of_run(memory))
    return std::move(*verdict);
  fs::remove(memory / submitted_file);
  if (auto found = objection())
    return {submission_state::objected, std::move(*found)};
  open_for_append(memory / submitted_file);
  return {submission_state::queued, ""};
}

} // namespace rgc
