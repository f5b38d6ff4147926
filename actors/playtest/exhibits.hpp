// The episodes that are replayed cleanly, and the evidence files made from them.
#pragma once

#include "actors/playtest/rollouts.hpp"

namespace rgc {

/// File contents, by relative path.
using evidence_files = std::map<std::string, std::string>;

struct exhibit {
  /// `shown`: filmed for a person or a Reviewer. `fault`: the first episode of a finding. `audit`:
  /// one of the 1% that only check the rest. `opening`: the same, of a long episode's start.
  enum class purpose { shown, fault, audit, opening } why = purpose::audit;
  /// The folder of a shown episode's files.
  std::string name;
  /// Into the rollouts' episodes.
  std::size_t index = 0;
  /// Whether it is replayed with no shortcuts. Otherwise it has the rollouts', on a fresh page.
  bool is_faithful = true;
};

/// A replay that draws other frames than the episode did shows whether drawing changes the game.
inline constexpr int other_rendering_offset = 13;

std::vector<exhibit> choose_exhibits(const rollouts& played);

/// The request that repeats an exhibit and takes its pictures.
episode_request filming_request(const rollouts& played, const exhibit& chosen);

/// Every shown episode gets the same files: four frames, one strip and a timeline.
evidence_files files_of(const rollouts& played, const exhibit& chosen, const episode& filmed);

} // namespace rgc
