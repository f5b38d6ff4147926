// All that is known about a run: the fold of its events.
#pragma once

#include "messages/event.hpp"
#include "messages/work_time.hpp"

#include <deque>
#include <set>

namespace rgc {

/// A version, with what is stored beside it.
struct edition {
  version_id version;
  player_kit kit;
  std::vector<goal> goals;
  std::vector<goal_test> tests;
  tuning_settings tuning;
  /// The latest, with this kit.
  std::optional<measurement> measured;
};

/// The candidate's measurement and review against one opponent, on one set of seeds.
struct contest {
  bool against_anchor = false;
  std::optional<policies_chosen> policies;
  std::optional<shortcuts_proven> shortcuts;
  std::optional<rollouts_measured> rollouts;
  std::vector<vote> votes;
};

struct spending {
  rgc::usage usage;
  int calls = 0;
  /// Calls whose cost is not known, and so is not in `usage`.
  int unpriced_calls = 0;
  double seconds = 0;

  spending& operator+=(const spending& other);
};
RGC_FIELDS(spending, usage, calls, unpriced_calls, seconds)

/// By role, and for "assets".
using spending_table = std::map<std::string, spending>;

spending total_of(const spending_table& parts);

struct open_call {
  std::string key;
  call_task task = call_task::design;
  double opened_at_seconds = 0;
  rgc::usage usage;
};

struct repair_request {
  role asked = role::builder;
  std::string cause;
};
RGC_FIELDS(repair_request, asked, cause)

struct round_state {
  int number = 0;
  std::optional<rgc::plan> plan;
  /// Starts as the best version.
  edition candidate;
  std::optional<rgc::build> build;
  bool assets_intended = false;
  std::vector<asset_received> assets;
  bool integrated = false;
  std::optional<candidate_checked> check;
  bool policy_written = false;
  std::string player_notes;
  /// The first playable version, which is the best while its numbers are searched and measured.
  std::optional<edition> kept;
  std::vector<contest> contests_of_kept;
  /// Of a search that has not ended.
  std::vector<blob_id> search_steps;
  std::optional<candidate_balanced> balanced;
  std::vector<contest> contests{1};
  int repairs = 0;
  int policy_repairs = 0;
  std::vector<repair_request> repair_requests;
  /// Set when an agent gave no usable answer to a repair.
  bool beyond_repair = false;
  /// Why the round cannot go on, if an agent gave no usable answer to a call that it needs.
  std::string abandoned;
  int calls = 0;
  std::optional<open_call> call;
  /// The first try at the present task, if it failed.
  std::optional<failure> failed_try;
  spending_table spent;
  /// A person's answer, where promotions wait for one.
  std::optional<bool> approved;
  /// The version that the round started from, once a person has picked another. The round is then
  /// abandoned, once any work that is under way has ended.
  std::optional<edition> displaced;
};

struct pick_record {
  int round = 0;
  version_id version;
  int after_round = 0;
};
RGC_FIELDS(pick_record, round, version, after_round)

/// What people have added, oldest first.
struct people_record {
  std::vector<pick_record> picks;
  std::vector<person_voted> votes;
  std::vector<version_rated> ratings;
  std::vector<person_played> plays;
  std::set<std::string> heard;
};

struct tracked_issue {
  std::string id;
  version_id seen_in;
  rgc::issue issue;
};

/// What is kept of every round.
struct round_record {
  int round = 0;
  std::optional<version_id> incumbent;
  std::optional<version_id> candidate;
  rgc::verdict verdict = verdict::abandoned;
  std::string reason;
  std::optional<version_id> reverted_to;
  std::string hypothesis;
  std::vector<number_change> changes;
  std::vector<std::string> inert;
  std::vector<std::string> fixed_issues;
  spending_table spent;
};
RGC_FIELDS(round_record, round, incumbent, candidate, verdict, reason, reverted_to, hypothesis,
           changes, inert, fixed_issues, spent)

/// What is kept of the last few rounds, for feedback.
struct recent_round {
  round_record record;
  round_state details;
  std::vector<tracked_issue> issues;
};

struct run_state {
  /// How many events have been folded, and which of them gave the settings and their seal.
  std::uint64_t events = 0;
  std::uint64_t settings_event = 0;
  /// The version of the rules in force. A rule that has changed asks this.
  int rules = 1;
  run_started start;
  /// As last changed by a resume.
  run_settings settings;
  std::string seal;
  std::optional<run_ended> ended;
  std::optional<int> pruned_through_round;
  std::string waiting_for;

  std::optional<edition> first;
  std::optional<edition> best;
  /// The version that the next check for drift faces, and the promotions since it was the best.
  std::optional<edition> anchor;
  int promotions_since_anchor = 0;
  int rejections_in_a_row = 0;

  std::optional<round_state> round;
  std::vector<round_record> history;
  std::deque<recent_round> recent;
  std::optional<rgc::rubric> rubric;
  std::vector<preference_stated> stated_preferences;
  std::deque<std::string> inferred_preferences;
  people_record people;
  std::vector<tracked_issue> open_issues;
  /// Assets that were made, by the JSON text of their request's kind and description.
  std::map<std::string, asset_received> asset_cache;

  spending_table spent;
  /// Time for which some process was working on the run.
  double active_seconds = 0;
  /// By the wall clock, of the run's last step.
  std::int64_t last_time_ms = 0;

  /// The game as the user brought it. With only a brief, its version is empty.
  edition brought() const;
  /// The version that the open round started from, which is the best unless a person has picked.
  const std::optional<edition>& incumbent() const;
  /// What the present contest is against, or null if there is no best version yet.
  const edition* opponent() const;
  int rounds_done() const { return history.empty() ? 0 : history.back().round; }
  spending total_spent() const;
};

std::string asset_cache_key(const asset_request& request);

void fold(run_state& state, const event& fact, const event_time& time);

} // namespace rgc
