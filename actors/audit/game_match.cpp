#include "actors/audit/game_match.hpp"

#include "actors/files/file_sorting.hpp"
#include "actors/files/folder_survey.hpp"
#include "actors/journal_fold.hpp"
#include "actors/roles/game_folder.hpp"

namespace rgc {
namespace {

std::vector<std::string> differences_between(const file_tree& shipped, const file_tree& version) {
  std::vector<std::string> differences;
  for (const auto& [name, entry] : shipped)
    if (const auto found = version.find(name); found == version.end())
      differences.push_back("added: " + name);
    else if (found->second.blob != entry.blob)
      differences.push_back("changed: " + name);
  for (const auto& [name, entry] : version)
    if (!shipped.contains(name))
      differences.push_back("missing: " + name);
  return differences;
}

/// Each round's version, with the kit that an export would put beside it.
std::vector<std::pair<game_match, player_kit>> versions_of(const journal& log, run_state& state) {
  std::vector<std::pair<game_match, player_kit>> versions;
  for_each_event(log, [&](const journal_record& record, const event& fact) {
    const auto* decision = std::get_if<round_decided>(&fact);
    const auto kit = decision != nullptr ? state.round.value().candidate.kit : player_kit{};
    fold(state, fact, record.time());
    if (decision == nullptr || !state.history.back().candidate)
      return;
    const auto& version = *state.history.back().candidate;
    versions.emplace_back(game_match{version, state.rounds_done(), decision->verdict},
                          state.best && state.best->version == version ? state.best->kit : kit);
  });
  if (versions.empty() && state.start.game)
    versions.emplace_back(game_match{*state.start.game}, state.start.kit);
  return versions;
}

} // namespace

std::optional<game_match> match_game(const journal& log, const fs::path& folder) {
  folder_source source{folder};
  run_state state;
  std::optional<game_match> nearest;
  const auto distance = [](const game_match& match) {
    return std::tuple{match.differences.size(), !match.is_best, match.verdict == verdict::rejected};
  };
  auto versions = versions_of(log, state);
  // Stored versions say which files count, so that no .gitignore that came with the folder hides
  // one.
  sorting_task task{state.settings.game};
  for (const auto& [match, kit] : versions)
    for (const auto& [name, entry] : shipped_tree(log.blobs(), state, match.version))
      task.git.tracked.insert(name);
  auto sorted = sort_files(source, task);
  if (!state.settings.game.build.empty())
    std::erase_if(sorted.supplies, [](const auto& file) { return is_in_packages(file.first); });
  const auto shipped = hashes_of(source, sorted.own_and_supplies());
  for (auto& [match, kit] : versions) {
    const auto files = without_companions(shipped, kit, state.start.preload);
    match.not_compared = sorted.left_out;
    match.is_best = state.best && state.best->version == match.version;
    match.differences = differences_between(files, shipped_tree(log.blobs(), state, match.version));
    for (const auto& [name, entry] : shipped)
      if (!files.contains(name))
        match.not_compared.push_back(name);
    if (!nearest || distance(match) < distance(*nearest))
      nearest = std::move(match);
  }
  return nearest;
}

} // namespace rgc
