// Settings, with their defaults. Fields are named as users write them; docs/settings.md says what
// each one does.
#pragma once

#include "messages/asset.hpp"
#include "messages/target.hpp"

namespace rgc {

struct game_settings {
  engine_kind engine = engine_kind::html;
  std::string build;
  std::string entry = "index.html";
  std::string policy;
  std::string probe;
  std::string preload;
  std::vector<std::string> profiles{"default"};
  std::array<int, 2> viewport{960, 540};
  double max_seconds = 60;
  std::vector<action> start;
};
RGC_FIELDS(game_settings, engine, build, entry, policy, probe, preload, profiles, viewport,
           max_seconds, start)

struct number_range {
  double min = 0;
  double max = 0;
  bool whole = false;
};
RGC_FIELDS(number_range, min, max, whole)

/// Throws `input_error` unless there is more than one value in the range.
void require_valid(const std::string& name, const number_range& range);

struct tuning_settings {
  std::vector<std::string> file;
  std::map<std::string, number_range> range;
};
RGC_FIELDS(tuning_settings, file, range)

/// What is played where the user has set no count, if the time allows.
inline constexpr int usual_episodes = 100;
inline constexpr int usual_search_trials = 60;

struct play_settings {
  std::vector<persona> personas;
  double minutes = 4.5;
  std::optional<int> episodes;
  int max_episodes = 1600;
  int stretch = 20;
  double scenario_seconds = 30;
  std::optional<int> search_trials;
};
RGC_FIELDS(play_settings, personas, minutes, episodes, max_episodes, stretch, scenario_seconds,
           search_trials)

struct budget_settings {
  std::optional<double> cost_usd;
  std::optional<std::int64_t> tokens;
  std::optional<double> hours;
  int rejections = 5;
};
RGC_FIELDS(budget_settings, cost_usd, tokens, hours, rejections)

struct role_agents {
  agent_choice designer;
  agent_choice builder;
  agent_choice player;
  agent_choice reviewer;

  const agent_choice& of(role who) const {
    return *std::array{&designer, &builder, &player, &reviewer}[static_cast<std::size_t>(who)];
  }
};
RGC_FIELDS(role_agents, designer, builder, player, reviewer)

struct review_settings {
  int pairs = 1;
  int orders = 2;
  int drift_interval = 5;
  bool approval = false;
};
RGC_FIELDS(review_settings, pairs, orders, drift_interval, approval)

struct method_settings {
  int feedback_rounds = 5;
  int repairs = 2;
  bool inheritance = true;
  bool cross_play = true;
  bool vetoes = true;
};
RGC_FIELDS(method_settings, feedback_rounds, repairs, inheritance, cross_play, vetoes)

/// All that decides a run. It is journalled, and nothing that an agent writes changes it.
struct run_settings {
  std::string brief;
  game_settings game;
  tuning_settings tuning;
  std::vector<target> targets;
  std::optional<int> rounds;
  std::uint32_t seed = 1;
  std::string prompts;
  play_settings play;
  budget_settings budget;
  role_agents agents;
  asset_settings assets;
  review_settings review;
  method_settings method;
};
RGC_FIELDS(run_settings, brief, game, tuning, targets, rounds, seed, prompts, play, budget, agents,
           assets, review, method)

inline bool is_tuner(const agent_choice& choice) {
  return choice.agent == "tuner";
}

/// The text of an rgc.toml that holds the four parts which a game's folder may hold.
std::string game_toml(const run_settings& settings);

} // namespace rgc
