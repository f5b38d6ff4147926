#include "runtime/export/export_source.hpp"

#include "actors/files/version_files.hpp"
#include "actors/roles/run_plan.hpp"
#include "runtime/folder_checks.hpp"
#include "runtime/run_folder.hpp"

namespace rgc {

playtest_plan check_out_best(const journal& log, const run_state& state, const fs::path& folder) {
  const auto best = playable_edition(state);
  check_out(log.blobs(), files_of(log.blobs(), state, best.version).whole(), folder);
  auto plan = plan_with(state, log.blobs(), best.kit);
  plan.game.folder = folder;
  return plan;
}

void copy_game_files(const game_files& files, const fs::path& folder) {
  for (const auto& [name, file] : files.sorted.own_and_supplies()) {
    fs::create_directories((folder / name).parent_path());
    fs::copy_file(files.folder.root() / file.real_name, folder / name);
  }
}

void write_new_folder(const fs::path& named, const std::function<void(const fs::path&)>& write) {
  require_new_or_empty("--out", named);
  const auto out = end_of_links(named);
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
