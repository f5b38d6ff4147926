#pragma once

#include "messages/goal.hpp"
#include "messages/report.hpp"

#include <functional>

namespace rgc {

/// Plays jobs side by side, and gives each one's episodes. A job may end early, after a hang.
/// Several threads may call it at once.
using play_function = std::function<std::vector<std::vector<episode>>(std::vector<play_job>)>;

struct outing;

/// What to play, and what to look for.
struct playtest_plan {
  game_setup game;
  std::vector<persona> personas{persona::expert};
  std::vector<std::string> profiles{"default"};
  seed first_seed{1};
  int max_frames = 60 * frames_per_second;
  int stretch_frames = 0;
  /// The limit of an episode that starts in a scenario. With none, as in runs begun before rules 3,
  /// a scenario has the same limits and the same share of the seeds as any profile.
  std::optional<int> scenario_frames;
  std::vector<target> targets;
  std::vector<goal_test> goals;
  /// Whether the game is known to have a win, from a target or from another version.
  bool winnable = false;
  /// As in runs under rules before 3; see `report_on`.
  bool trusts_identical = false;
  /// Whether someone will look: then the typical, best and worst episodes are filmed.
  bool exhibits = false;
  /// Recorded inputs that the explorer is shown before it plays.
  std::vector<episode_request> known_routes;
};

/// Which episode of a plan: everything else about it follows from these two.
struct episode_slot {
  rgc::seed seed{};
  rgc::persona persona = persona::expert;
};

/// It follows from the game's seed and the persona, so that whatever replays them starts where
/// they did.
std::string scenario_for(const playtest_plan& plan, episode_slot game);

/// The slots of `count` episodes for each persona, from the plan's `first`-th seed on.
std::vector<episode_slot> slots_of(const playtest_plan& plan, int first, int count);

/// With no policy, it plays what the explorer would before it has seen anything.
episode_request request_for(const playtest_plan& plan, episode_slot slot);

episode_request request_for(const playtest_plan& plan, const outing& planned, persona who);

/// A request to play recorded inputs, with no policy.
episode_request replay_request(const playtest_plan& plan, episode_slot game, input_record inputs);

/// A request in which nobody touches anything, on the first seed from this one with no scenario.
episode_request idle_request(const playtest_plan& plan, seed episode);

/// The same request, ending with the opening at the latest.
episode_request cut_to_opening(episode_request request);

/// The name of an observation's `area`, which is empty if it has none.
std::string area_name(const json& area);

episode_summary summarise(const playtest_plan& plan, episode_slot slot, const episode& played);

/// A job that plays one request on a fresh page.
play_job job_for(const game_setup& game, shortcuts taken, episode_request request);

/// Plays each request on a fresh page of its own.
std::vector<episode> play_each(const play_function& play, const game_setup& game, shortcuts taken,
                               std::vector<episode_request> requests);

} // namespace rgc
