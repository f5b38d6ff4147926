// What play showed: one summary for each episode, and the statistics that derive from them.
#pragma once

#include "messages/target.hpp"

namespace rgc {

struct episode_summary {
  rgc::seed seed{};
  rgc::persona persona = persona::expert;
  std::string profile;
  rgc::outcome outcome = outcome::timeout;
  double game_seconds = 0;
  int actions = 0;
  std::string digest;
  std::optional<finding_kind> fault;
  /// From the last observation: score, progress and each number that a target names.
  std::map<std::string, double> numbers;
  /// In the order visited, so the last is where the episode ended.
  std::vector<std::string> areas;
  /// The area in which it was lost, where that is not the last one because a results screen
  /// followed.
  std::optional<std::string> lost_in;
  /// Whether each goal passed, for those whose situation arose.
  std::map<std::string, bool> goals;
};
RGC_FIELDS(episode_summary, seed, persona, profile, outcome, game_seconds, actions, digest, fault,
           numbers, areas, lost_in, goals)

using interval = std::array<double, 2>;

struct spread {
  double p10 = 0;
  double median = 0;
  double p90 = 0;
};
RGC_FIELDS(spread, p10, median, p90)

struct area_statistics {
  int reached = 0;
  int lost = 0;
  int stalled = 0;
};
RGC_FIELDS(area_statistics, reached, lost, stalled)

struct play_statistics {
  int episodes = 0;
  int distinct_episodes = 0;
  int wins = 0;
  double win_rate = 0;
  /// Wilson's, at 95%. Rules before 3 gave none where every episode was identical.
  std::optional<interval> win_rate_interval;
  std::map<std::string, int> outcomes;
  /// Of game_seconds and of each number in the summaries.
  std::map<std::string, spread> numbers;
  std::map<std::string, area_statistics> areas;
};
RGC_FIELDS(play_statistics, episodes, distinct_episodes, wins, win_rate, win_rate_interval,
           outcomes, numbers, areas)

RGC_ENUM(target_result, met, missed, inconclusive)

struct target_report {
  std::string name;
  interval band{};
  /// Empty if no episode had the number.
  std::optional<double> value;
  std::optional<interval> value_interval;
  target_result result = target_result::inconclusive;
};
RGC_FIELDS(target_report, name, band, value, value_interval, result)

RGC_ENUM(goal_result, passed, failed, not_reached, by_eye)

struct goal_report {
  std::string goal;
  int episodes_reached = 0;
  int episodes_passed = 0;
  goal_result result = goal_result::by_eye;
};
RGC_FIELDS(goal_report, goal, episodes_reached, episodes_passed, result)

struct finding {
  finding_kind kind = finding_kind::crash;
  std::string message;
  /// Of the first episode that showed it.
  rgc::seed seed{};
  rgc::persona persona = persona::expert;
  int episodes = 1;
  std::string stack;
};
RGC_FIELDS(finding, kind, message, seed, persona, episodes, stack)

struct play_report {
  std::map<std::string, play_statistics> personas;
  /// Only where the policy has several.
  std::map<std::string, play_statistics> profiles;
  std::vector<target_report> targets;
  std::vector<goal_report> goals;
  std::vector<finding> findings;
  rgc::shortcuts shortcuts;
  int replayed = 0;
  /// Episodes that were asked for and not played, because too many before them hung.
  int skipped = 0;

  const finding* first_finding(finding_kind kind) const;
  /// These two, like `personas`, leave out episodes that start in a scenario.
  int wins() const;
  int episodes() const;
  int episodes_with_scenarios() const;
  /// Episodes that ended in a crash, a hang, a soft lock or a policy error.
  int faulty_episodes() const;
  bool has_target(target_result result) const;
};
RGC_FIELDS(play_report, personas, profiles, targets, goals, findings, shortcuts, replayed, skipped)

/// What preflight learnt about playing one version.
struct fast_path {
  rgc::shortcuts shortcuts = all_shortcuts();
  /// Whether an episode hung or never loaded, which is slow to find out.
  bool stalls = false;
};
RGC_FIELDS(fast_path, shortcuts, stalls)

} // namespace rgc
