#include "messages/errors.hpp"
#include "runtime/batch/batch_status.hpp"
#include "runtime/command.hpp"
#include "runtime/display/run_status.hpp"
#include "runtime/run_folder.hpp"

namespace rgc {
namespace {

exit_status show_status(const arguments& given) {
  if (is_batch_folder(given.text("RUN"))) {
    if (given.has("--at"))
      throw input_error("--at counts the events of one run; name a run inside the batch");
    print_batch_status(given.text("RUN"), given.has("--json"));
    return exit_status::done;
  }
  const auto log = open_run(given.text("RUN"), open_as::reader);
  const auto last = given.has("--at") ? log->entry(given.count("--at")).seq : log->head().events;
  print_status(given.text("RUN"), run_story{log, last}, given.has("--json"));
  return exit_status::done;
}

} // namespace

command status_command() {
  return {"status",
          "Show where a run stands",
          {run_or_batch_parameter,
           {"--at", "SEQ", "Where it stood after this event of 'rgc log'"},
           json_flag},
          show_status};
}

} // namespace rgc
