#include "runtime/web/run_search.hpp"

#include "messages/errors.hpp"
#include "runtime/batch/batch_status.hpp"

namespace rgc {
namespace {

constexpr int deepest_run = 3;
constexpr std::size_t most_entries_scanned = 20'000;

struct run_search {
  found_runs found;
  std::size_t entries_left = most_entries_scanned;

  void look_in(const fs::path& folder, int depth) {
    if (holds_run(folder)) {
      found.runs.push_back(folder);
      return;
    }
    if (depth == deepest_run)
      return;
    look_in_batch(folder);
    std::error_code unreadable;
    for (const auto& entry : fs::directory_iterator{folder, unreadable}) {
      if (entries_left == 0)
        return;
      --entries_left;
      const auto name = entry.path().filename().string();
      if (!entry.is_symlink(unreadable) && entry.is_directory(unreadable) &&
          !name.starts_with('.') && name != "node_modules")
        look_in(entry.path(), depth + 1);
    }
  }

  void look_in_batch(const fs::path& folder) try {
    if (!is_batch_folder(folder))
      return;
    const bool owned = batch_is_owned(folder);
    for (const auto& game : read_batch(folder).games)
      if (!game.problem.empty() && !holds_run(folder / game.name))
        found.games_without_run[folder / game.name] = standing_without_run(game, owned);
  } catch (const input_error& damage) {
    found.games_without_run[folder] = {"unreadable", damage.what()};
  } catch (const std::system_error&) {
    // Like a run, a batch in a folder that this user may not read is not found.
    return;
  }

  static bool holds_run(const fs::path& folder) {
    std::error_code unreadable;
    return fs::exists(folder / "HEAD", unreadable) && is_run_folder(folder);
  }
};

} // namespace

found_runs search_for_runs(const fs::path& root) {
  run_search search;
  search.look_in(root, 0);
  return std::move(search.found);
}

} // namespace rgc
