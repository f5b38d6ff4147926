// In the call's memory, `waiting.json` exists until there is an answer, and the run holds a lock on
// it while it listens. A submitter creates `submitted` and keeps it open; the run unlinks it and
// writes its verdict into it, which the submitter can read even after the call's folders are gone.
#include "engines/agents/inbox.hpp"

#include "engines/agents/call_files.hpp"
#include "engines/agents/provider/patience.hpp"
#include "messages/schema.hpp"
#include "messages/text.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <fstream>

namespace rgc {
namespace {

constexpr auto waiting_file = "waiting.json";
constexpr auto submitted_file = "submitted";
constexpr std::chrono::milliseconds inbox_poll{100};
/// A call that has waited long looks less often, so that many can wait at little cost.
constexpr std::chrono::seconds slowest_inbox_poll{2};

constexpr auto inbox_instructions = R"(# How to answer this call

1. Do what prompt.md asks. Change no file outside workspace/.
2. Write answer.json in this folder. It must conform to schema.json.
3. Run `rgc answer RUN`, where RUN is the run's folder. If it objects, mend the answer and run it again.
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
    const auto accepted = call.memory / "accepted.json";
    if (auto saved = read_record(accepted); !saved.is_null() && !call.objection(saved))
      return {.answer = std::make_optional(std::move(saved)),
              .usage = read_usage_file(call.folder)};
    write_file(call.folder / "how-to-answer.md", inbox_instructions);
    const auto listening = announce(call);
    call.waiting(fmt::format("`rgc answer`, for the call in {}", call.folder.string()));
    // The one wait with no bound: a person may take days, and a stop ends it.
    fractional_seconds pause = inbox_poll;
    for (const auto submitted = call.memory / submitted_file;; sleep_for(pause, stop)) {
      pause = std::min<fractional_seconds>(pause * 1.1, slowest_inbox_poll);
      if (!fs::exists(submitted))
        continue;
      const auto verdict = open_for_append(submitted);
      fs::remove(submitted);
      auto reply = judge_answer_file(call);
      if (reply.answer)
        write_file(accepted, json_text(*reply.answer));
      const auto state = reply.answer ? submission_state::accepted : submission_state::objected;
      std::ofstream{path_through(verdict)} << json_text(submission{state, reply.problem});
      if (reply.answer) {
        fs::remove(call.memory / waiting_file);
        call.waiting("");
        reply.usage = read_usage_file(call.folder);
        return reply;
      }
    }
  }

private:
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

submission queue_answer(const waiting_call& call, const fs::path& memory) {
  const auto schema = json::parse(read_file(call.folder / "schema.json"));
  const auto reply =
      judge_answer_file({.folder = call.folder, .objection = [&](const json& answer) {
                           return schema_violation(schema, answer);
                         }});
  if (!reply.answer) {
    fs::remove(memory / submitted_file);
    return {submission_state::objected, reply.problem};
  }
  open_for_append(memory / submitted_file);
  return {submission_state::queued, ""};
}

} // namespace

std::unique_ptr<agent> make_inbox_agent(const agent_choice&) {
  return std::make_unique<inbox_agent>();
}

std::vector<waiting_call> waiting_calls(const fs::path& calls) {
  std::vector<waiting_call> found;
  std::error_code no_calls_yet;
  for (const auto& entry : fs::directory_iterator{calls, no_calls_yet}) {
    const auto memory = entry.path() / "memory";
    const auto about = read_record(memory / waiting_file);
    if (const auto who = enum_named<role>(text_at(about, "role"));
        who && !fs::exists(memory / "accepted.json"))
      found.push_back(
          {entry.path().filename(), entry.path() / "call", *who, text_at(about, "task")});
  }
  std::ranges::sort(found, {}, &waiting_call::key);
  return found;
}

submission submit_answer(const waiting_call& call, const std::stop_token& stop) {
  const auto memory = call.folder.parent_path() / "memory";
  const auto verdict = open_for_append(memory / submitted_file);
  const auto until = deadline_in(std::chrono::minutes{2});
  for (;; sleep_for(inbox_poll, stop)) {
    const bool hopeful = run_listens(memory) && std::chrono::steady_clock::now() < until;
    if (const auto said = parse_untrusted(read_file(path_through(verdict))); said.is_object())
      return said.get<submission>();
    if (!hopeful)
      return queue_answer(call, memory);
  }
}

} // namespace rgc
