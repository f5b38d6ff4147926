#pragma once

#include "actors/rules/run_state.hpp"
#include "store/journal.hpp"

namespace rgc {

/// The version of a run that a folder is, or is nearest to.
struct game_match {
  version_id version;
  int round = 0;
  /// Empty for the game that the user brought, until its round has ended.
  std::optional<rgc::verdict> verdict;
  bool is_best = false;
  /// Such as "changed: game.js". Empty if the folder is that version.
  std::vector<std::string> differences;
  /// Files that travel beside a version, such as its policy, and those that no version would hold.
  std::vector<std::string> not_compared;
};
RGC_FIELDS(game_match, version, round, verdict, is_best, differences, not_compared)

/// Compares content and not modes, which archives and web hosts drop. Gives nothing if the run has
/// no version yet.
std::optional<game_match> match_game(const journal& log, const fs::path& folder);

} // namespace rgc
