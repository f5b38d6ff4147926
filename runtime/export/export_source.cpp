#include "runtime/export/export_source.hpp"

#include "actors/roles/run_plan.hpp"
#include "runtime/folder_checks.hpp"
#include "runtime/run_folder.hpp"

namespace rgc {

playtest_plan check_out_best(const journal& log, const run_state& state, const fs::path& folder) {
  const auto best = playable_edition(state);
  check_out(log.blobs(), get_tree(log.blobs(), best.version), folder);
  auto plan = plan_with(state, log.blobs(), best.kit);
  plan.game.folder = folder;
  return plan;
}

void write_new_folder(const fs::path& out, const std::function<void(const fs::path&)>& write) {
  require_new_or_empty("--out", out);
  // An empty folder that exists may be a mount point, or someone's current folder, so it stays.
  const bool is_new = fs::create_directories(out);
  try {
    write(fs::absolute(out));
  } catch (...) {
    for (const auto& entry : fs::directory_iterator(out))
      remove_tree(entry);
    if (is_new)
      fs::remove(out);
    throw;
  }
}

} // namespace rgc
