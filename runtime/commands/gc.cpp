#include "actors/archive/pruning.hpp"
#include "runtime/command.hpp"
#include "runtime/display/terminal.hpp"
#include "runtime/run_folder.hpp"

namespace rgc {
namespace {

exit_status collect_garbage(const arguments& given) {
  const int kept_rounds = given.count("--keep", 1);
  const bool only_asking = given.has("--dry-run");
  const auto log = open_run(given.text("RUN"), only_asking ? open_as::reader : open_as::owner);
  const auto plan = plan_pruning(*log, kept_rounds);
  if (!only_asking)
    prune(*log, plan);
  if (given.has("--json"))
    print_json({{"through_round", plan.through_round < 0 ? json{} : json(plan.through_round)},
                {"pictures", plan.pictures.size()},
                {"unnamed_blobs", plan.unnamed.size()},
                {"bytes", plan.bytes},
                {"dry_run", only_asking},
                {"head", log->head().hash}});
  else if (plan.bytes == 0)
    fmt::print("There is nothing to drop.\n");
  else
    fmt::print("{} {} MB: {} pictures of old rounds, and {} blobs that no event names.\n",
               only_asking ? "Would drop" : "Dropped",
               number_text(static_cast<double>(plan.bytes) / 1e6), plan.pictures.size(),
               plan.unnamed.size());
  return exit_status::done;
}

} // namespace

command gc_command() {
  return {"gc",
          "Free space: drop the pictures of a stopped run's old rounds",
          {run_parameter,
           {"--keep", "N", "How many of the last rounds keep their pictures (default: 1)"},
           {"--dry-run", "", "Only say what would go"},
           json_flag},
          collect_garbage};
}

} // namespace rgc
