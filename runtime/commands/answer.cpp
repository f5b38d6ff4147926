#include "engines/agents/call_files.hpp"
#include "messages/errors.hpp"
#include "runtime/command.hpp"
#include "runtime/display/terminal.hpp"
#include "runtime/run_folder.hpp"
#include "runtime/run_inbox.hpp"
#include "runtime/settings/user_files.hpp"

#include <thread>

namespace rgc {
namespace {

void show_waiting(const arguments& given, const std::optional<waiting_call>& call) {
  const auto run = shell_word(given.text("RUN"));
  json list = json::array();
  if (call && !call->answered)
    list.push_back({{"key", call->key},
                    {"role", call->role},
                    {"task", call->task},
                    {"folder", call->folder.string()}});
  if (given.has("--json"))
    print_json({{"state", list.empty() ? "none" : "waiting"}, {"calls", list}});
  else if (!call)
    fmt::print("No call is waiting; see 'rgc status {}'.\n", run);
  else if (call->answered)
    fmt::print("No call is waiting: the last answer is kept for 'rgc resume {}'.\n", run);
  else
    fmt::print("The {} is asked for: {}\nRead {}/prompt.md, write answer.json beside it, and then "
               "run 'rgc answer {}'.\n",
               name_of(call->role), printable(call->task), printable(call->folder.string()), run);
}

exit_status answer_call(const arguments& given) {
  const auto run = given.text("RUN");
  const auto log = open_run(run, open_as::reader);
  auto call = inbox_call_of(run);
  while (given.has("--wait") && (!call || call->answered) && log->owned_elsewhere()) {
    std::this_thread::sleep_for(std::chrono::milliseconds{200});
    call = inbox_call_of(run);
  }
  if (given.has("--file")) {
    if (!call)
      throw input_error("no call of {} is waiting for an answer", run);
    write_file(call->folder / answer_file, read_text_file(given.text("--file"), largest_answer));
  } else if (!call || given.has("--wait") || !fs::exists(call->folder / answer_file)) {
    // Whoever waits is only looking, and the answer.json that is there may be somebody's draft.
    show_waiting(given, call);
    return exit_status::done;
  }
  const auto result = hand_in_answer(run, *call);
  if (given.has("--json"))
    print_json(result);
  if (result.state == submission_state::objected)
    throw input_error("the answer was not accepted, and the call is still waiting: {}",
                      result.objection);
  if (!given.has("--json"))
    fmt::print("{}\n", result.state == submission_state::accepted
                           ? "Accepted."
                           : "Kept for when the run is resumed.");
  return exit_status::done;
}

} // namespace

command answer_command() {
  return {"answer",
          "Show the inbox call that is waiting, or hand in its answer.json",
          {run_parameter,
           {"--file", "FILE", "Take the answer from this file"},
           {"--wait", "",
            "Wait until a call comes or the run ends, and show it; hand in only a --file"},
           json_flag},
          answer_call};
}

} // namespace rgc
