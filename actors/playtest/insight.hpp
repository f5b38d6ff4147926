// What play says about a game's design, beyond its statistics and findings.
#pragma once

#include "actors/playtest/rollouts.hpp"

namespace rgc {

struct control_share {
  std::string control;
  /// Of all presses.
  double share = 0;
};
RGC_FIELDS(control_share, control, share)

struct group_insight {
  /// The commonest first.
  std::vector<control_share> controls;
  /// How many episodes had each event.
  std::map<std::string, int> events;
};
RGC_FIELDS(group_insight, controls, events)

RGC_ENUM(skill_verdict, rewarded, punished, not_shown)

/// The strongest persona against the weakest, seed by seed.
struct skill_insight {
  skill_verdict verdict = skill_verdict::not_shown;
  persona stronger = persona::expert;
  persona weaker = persona::novice;
  int seeds = 0;
  int better = 0;
  int worse = 0;
};
RGC_FIELDS(skill_insight, verdict, stronger, weaker, seeds, better, worse)

/// A player who only repeats the policy's commonest action, against the policy.
struct dominance_insight {
  bool dominates = false;
  std::string control;
  int seeds = 0;
  /// Seeds on which repeating it did at least as well.
  int matched = 0;
};
RGC_FIELDS(dominance_insight, dominates, control, seeds, matched)

struct insight {
  std::map<std::string, group_insight> personas;
  /// Only where the policy has several.
  std::map<std::string, group_insight> profiles;
  /// Needs a policy and two personas.
  std::optional<skill_insight> skill;
  /// Needs a policy that gets somewhere.
  std::optional<dominance_insight> dominance;
  /// One for each area.
  std::vector<heat_map> heat_maps;
  std::optional<exploration> explorer;
  /// What the game asked for in vain.
  std::set<std::string> missing;
  /// Replays that have no pictures, because taking them killed the engine.
  int unfilmed = 0;
};
RGC_FIELDS(insight, personas, profiles, skill, dominance, heat_maps, explorer, missing, unfilmed)

/// Orders episodes by how well they went: a win, then progress, then score, and where a game has
/// none of these, how long the player lasted.
std::tuple<bool, double, double, double> standing_of(const episode_summary& summary);

/// Plays a few more episodes, to see whether one action is enough.
insight insight_into(const play_function& play, const rollouts& played);

} // namespace rgc
