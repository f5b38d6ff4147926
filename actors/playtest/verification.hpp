// Replays a sample of the episodes, to see that shortcuts and policies have changed no result.
#pragma once

#include "actors/playtest/exhibits.hpp"
#include "actors/playtest/reproduction.hpp"

namespace rgc {

struct verification {
  std::vector<exhibit> exhibits;
  /// One for each exhibit.
  std::vector<episode> films;
  /// The first episode that its replay contradicts.
  const played_episode* contradicted = nullptr;
  /// Two further replays of that one, with no shortcuts and with their states.
  std::vector<episode> clean_replays;
  /// Whether all of its replays with no shortcuts agree with each other.
  bool replays_agree = true;
};

verification verify(const play_function& play, const rollouts& played);

/// The shortcuts to play everything again with, if some of those that were taken changed a result.
std::optional<fast_path> safer_path(const play_function& play, const rollouts& played,
                                    const verification& checked);

/// The finding for a contradiction that no shortcut explains.
sighting sighting_of_contradiction(const play_function& play, const rollouts& played,
                                   const verification& checked);

} // namespace rgc
