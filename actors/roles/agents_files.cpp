#include "actors/roles/agents_files.hpp"

#include "actors/files/file_sorting.hpp"
#include "engines/games/game_build.hpp"

namespace rgc {

agents_files store_workspace(const step_context& context, const fs::path& folder,
                             const file_tree& lent) {
  constexpr std::uintmax_t largest_unnamed_file = 8 << 20;
  sorting_task task{.game = context.state.settings.game, .stray_bytes = largest_unnamed_file};
  for (const auto& [name, entry] : lent)
    task.git.tracked.insert(name);
  if (const auto& own = context.state.start.game_toml)
    task.further_names = context.shop.blobs.get(*own);
  // What a Builder built may be older than its last edit.
  if (!task.game.build.empty())
    for (const auto output : build_outputs)
      task.git.excludes += fmt::format("/{}/\n", output);
  folder_source source{folder};
  const auto sorted = sort_files(source, task);
  return {context.shop.copies.snapshot(source, sorted.own_and_supplies()),
          some_names(sorted.left_out)};
}

} // namespace rgc
