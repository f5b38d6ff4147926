#include "actors/archive/forking.hpp"
#include "messages/errors.hpp"
#include "runtime/command.hpp"
#include "runtime/display/run_status.hpp"
#include "runtime/folder_checks.hpp"
#include "runtime/run_folder.hpp"

namespace rgc {
namespace {

exit_status fork_at_round(const arguments& given) {
  if (!given.has("--round") || given.text("--dir").empty())
    throw input_error("say where to branch and where to, with --round N --dir NEW");
  const auto source = open_run(given.text("RUN"), open_as::reader);
  const auto state = state_at_round(*source, given);
  const auto folder = given.text("--dir");
  require_new_or_empty("--dir", folder);
  fs::create_directories(folder);
  // HEAD is what makes a folder a run, so it moves in last, and half a fork is never taken for one.
  {
    const scratch_folder unfinished{folder};
    {
      journal fork{unfinished.path(), open_as::owner};
      fork_run(*source, state, fork);
    }
    for (const auto* name : {"journal", "HEAD"})
      fs::rename(unfinished.path() / name, fs::path{folder} / name);
  }
  print_status(folder, run_story{open_run(folder, open_as::reader)}, given.has("--json"));
  return exit_status::done;
}

} // namespace

command fork_command() {
  return {"fork",
          "Start a new run from where one stood after a round",
          {run_parameter,
           {"--round", "N", "The last round that the two share"},
           {"--dir", "NEW", "A new or empty folder"},
           json_flag},
          fork_at_round};
}

} // namespace rgc
