#include "runtime/batch/batch_status.hpp"
#include "runtime/command.hpp"
#include "runtime/display/run_status.hpp"
#include "runtime/run_folder.hpp"
#include "runtime/steering.hpp"

namespace rgc {
namespace {

exit_status stop_run(const arguments& given) {
  const auto folder = given.text("RUN");
  if (is_batch_folder(folder)) {
    stop_batch(folder);
    print_batch_status(folder, given.has("--json"));
    return exit_status::done;
  }
  stop_owner(*open_run(folder, open_as::reader), "'rgc stop' asked it to");
  print_status(folder, run_story{open_run(folder, open_as::reader)}, given.has("--json"));
  return exit_status::done;
}

} // namespace

command stop_command() {
  return {"stop",
          "Stop a run or a batch cleanly, so that it can be resumed",
          {run_or_batch_parameter, json_flag},
          stop_run};
}

} // namespace rgc
