#pragma once

#include "actors/playtest/explorer/explorer.hpp"
#include "actors/playtest/play_tally.hpp"
#include "actors/playtest/playtest_plan.hpp"
#include "actors/playtest/record_store.hpp"

namespace rgc {

struct played_episode {
  episode_summary summary;
  /// The summary's, unless the explorer went back to an earlier episode's game.
  seed game_seed{};
  std::optional<rgc::fault> fault;
  bool observable = true;
  std::size_t record_number = 0;

  episode_slot slot() const { return {summary.seed, summary.persona}; }
  episode_slot game_slot() const { return {game_seed, summary.persona}; }
};

/// The episodes of one version, which can be added to.
struct rollouts {
  playtest_plan plan;
  fast_path path;
  /// False if no preflight has tried `path`. The replays afterwards then do its work.
  bool is_proven = true;
  std::vector<played_episode> episodes;
  /// How many were asked for, for each persona.
  int count = 0;
  play_tally tally;
  /// Who plays, where there is no policy.
  std::optional<rgc::explorer> explorer;
  record_store records;
  /// When set, it is given each episode as it comes in, with its states.
  std::function<void(const rollouts&, const played_episode&, const episode&)> on_episode;
  std::int64_t frames = 0;
  /// Of the episodes that start in no scenario, unless all do.
  std::vector<double> engine_seconds;

  /// Plays further seeds until there are `total` for each persona. Once several episodes have hung
  /// or failed to load, the rest are left out, since each would take seconds to say the same. If it
  /// is interrupted, it keeps those that were played.
  void extend_to(const play_function& play, int total);

  /// Forgets every episode.
  void start_again(fast_path safer);

  std::vector<episode_summary> summaries() const;
  /// What one whole episode typically takes one engine.
  double seconds_per_episode() const;

  /// Without its samples.
  episode record_of(const played_episode& played) const { return records.at(played.record_number); }

  /// Plays recorded inputs on the fast path, a few to a page. A result is empty where an episode
  /// before it on its page hung.
  std::vector<std::optional<episode>> play_inputs(const play_function& play,
                                                  std::vector<episode_request> requests,
                                                  std::size_t to_a_page = 2) const;
};

} // namespace rgc
