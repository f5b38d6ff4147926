#pragma once

#include "actors/rules/run_state.hpp"

namespace rgc {

/// Why a candidate cannot be promoted, whatever a Reviewer thinks.
struct veto {
  /// Begins with the kind of finding, where there is one.
  std::string reason;
  /// Whether a weak or faulty policy could be the cause.
  enum class suspect { game, either, policy } blame = suspect::game;
};

/// The first veto that the open round's facts support.
std::optional<veto> find_veto(const run_state& state);

/// Whether only the candidate showed this fault, and too rarely for that alone to be significant.
bool looks_new(const fault_count& count);

/// Whether a goal that the incumbent passes no longer does, and in significantly fewer episodes.
bool loses_goal(const play_report& candidate, const goal_report& before);

} // namespace rgc
