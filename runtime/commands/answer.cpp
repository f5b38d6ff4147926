#include "engines/agents/call_files.hpp"
#include "engines/agents/inbox.hpp"
#include "messages/errors.hpp"
#include "runtime/command.hpp"
#include "runtime/display/terminal.hpp"
#include "runtime/run_folder.hpp"
#include "runtime/settings/user_files.hpp"

#include <thread>

namespace rgc {
namespace {

void show_waiting(const arguments& given, const std::vector<waiting_call>& calls) {
  json list = json::array();
  for (const auto& each : calls)
    list.push_back({{"key", each.key},
                    {"role", each.role},
                    {"task", each.task},
                    {"folder", each.folder.string()}});
  if (given.has("--json"))
    print_json({{"state", calls.empty() ? "none" : "waiting"}, {"calls", list}});
  else if (calls.empty())
    fmt::print("No call is waiting; see 'rgc status {}'.\n", shell_word(given.text("RUN")));
  else
    fmt::print("The {} is asked for: {}\nRead {}/prompt.md, write answer.json beside it, and run "
               "this command again.\n",
               name_of(calls[0].role), printable(calls[0].task),
               printable(calls[0].folder.string()));
}

exit_status answer_call(const arguments& given) {
  const auto log = open_run(given.text("RUN"), open_as::reader);
  const auto folder = fs::absolute(given.text("RUN")) / "calls";
  auto calls = waiting_calls(folder);
  while (given.has("--wait") && calls.empty() && log->owned_elsewhere()) {
    std::this_thread::sleep_for(std::chrono::milliseconds{200});
    calls = waiting_calls(folder);
  }
  if (given.has("--file")) {
    if (calls.empty())
      throw input_error("no call of {} is waiting for an answer", given.text("RUN"));
    write_file(calls[0].folder / "answer.json",
               read_text_file(given.text("--file"), largest_answer));
  }
  if (calls.empty() || !fs::exists(calls[0].folder / "answer.json")) {
    show_waiting(given, calls);
    return exit_status::done;
  }
  const auto result = submit_answer(calls[0]);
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
           {"--wait", "", "First wait until a call comes or the run ends"},
           json_flag},
          answer_call};
}

} // namespace rgc
