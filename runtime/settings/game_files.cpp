#include "runtime/settings/game_files.hpp"

#include "actors/files/folder_survey.hpp"
#include "messages/saved_text.hpp"

namespace rgc {

std::string left_out_text(const std::vector<std::string>& names) {
  return "Left out, as secret or ignored by git: " + some_names(names);
}

game_files::game_files(const game_source& game) : folder(game.folder.value()) {
  const auto& settings = game.settings.run;
  sorting_task task{settings.game, surroundings_of(folder.root()), game.toml.value_or("")};
  task.git.tracked.insert(settings.tuning.file.begin(), settings.tuning.file.end());
  for (const auto& companion : {game.policy, game.probe, game.preload})
    if (companion)
      task.git.tracked.insert(companion->name);
  sorted = sort_files(folder, task);
  // PowerShell saves it so, and git then ignores nothing.
  for (const auto& [name, file] : sorted.own)
    if (fs::path{name}.filename() == ".gitignore")
      refuse_utf16(folder.read(file), (folder.root() / name).native());
}

std::vector<std::string> game_files::remarks() const {
  std::vector<std::string> used;
  for (const auto& [name, file] : sorted.supplies)
    if (auto shown = is_in_packages(name) ? "node_modules/" : name;
        used.empty() || used.back() != shown)
      used.push_back(std::move(shown));
  std::vector<std::string> lines;
  if (!sorted.left_out.empty())
    lines.push_back(left_out_text(sorted.left_out));
  if (!used.empty())
    lines.push_back("Ignored by git, but used, since the game needs them: " + some_names(used));
  return lines;
}

} // namespace rgc
