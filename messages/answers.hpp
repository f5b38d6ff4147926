// What a call can produce. schemas/ defines the part of each that an agent writes.
#pragma once

#include "messages/goal.hpp"
#include "messages/settings.hpp"

namespace rgc {

struct stored_script {
  std::string name;
  blob_id blob;

  bool operator==(const stored_script&) const = default;
};
RGC_FIELDS(stored_script, name, blob)

/// What plays a version: a policy, and the probe whose observations it reads.
struct player_kit {
  std::optional<stored_script> policy;
  std::optional<stored_script> probe;
  std::vector<std::string> profiles{"default"};

  bool operator==(const player_kit&) const = default;
};
RGC_FIELDS(player_kit, policy, probe, profiles)

struct criterion {
  std::string dimension;
  std::string what_good_looks_like;
  int weight = 1;
};
RGC_FIELDS(criterion, dimension, what_good_looks_like, weight)

struct rubric {
  static constexpr auto tag = "rubric";
  std::string genre;
  std::string intended_player;
  std::vector<criterion> criteria;
};
RGC_FIELDS(rubric, genre, intended_player, criteria)

struct plan {
  static constexpr auto tag = "plan";
  std::string hypothesis;
  std::vector<std::string> changes;
  std::vector<std::string> keep;
  std::vector<goal> goals;
  std::vector<std::string> retire_goals;
  std::vector<std::string> addresses_issues;
  std::vector<asset_request> assets;
  /// Bands for the tuner's search to reach.
  std::vector<target> balance;

  bool needs_draft() const { return balance.empty() || !changes.empty() || !assets.empty(); }
};
RGC_FIELDS(plan, hypothesis, changes, keep, goals, retire_goals, addresses_issues, assets, balance)

struct build {
  static constexpr auto tag = "build";
  version_id version;
  /// The Builder's own account: a claim, never evidence.
  std::string summary;
  std::string notes_for_player;
  /// Numbers that it has newly made tunable.
  tuning_settings tuning;
  /// A few names of what it left in its workspace and the version does not hold, or nothing.
  std::string left_out;
};
RGC_FIELDS(build, version, summary, notes_for_player, tuning, left_out)

struct written_policy {
  static constexpr auto tag = "policy";
  player_kit kit;
  std::vector<goal_test> tests;
  std::string notes;
};
RGC_FIELDS(written_policy, kit, tests, notes)

RGC_ENUM(winner, A, B, tie, undecidable)
RGC_ENUM(bundle_side, A, B, both)

struct issue {
  bundle_side seen_in = bundle_side::both;
  std::string problem;
  std::string likely_cause;
  std::string effect_on_play;
  std::string revision_goal;
  std::string follow_up;
};
RGC_FIELDS(issue, seen_in, problem, likely_cause, effect_on_play, revision_goal, follow_up)

struct vote {
  static constexpr auto tag = "vote";
  /// The label that the candidate had, which the Reviewer never learns.
  bundle_side candidate_label = bundle_side::A;
  rgc::winner winner = winner::undecidable;
  std::string reasoning;
  std::vector<std::string> cited_in_a;
  std::vector<std::string> cited_in_b;
  std::vector<issue> issues;
  std::vector<std::string> inferred_preferences;

  bool prefers(bundle_side label) const { return name_of(winner) == name_of(label); }
  bool prefers_candidate() const { return prefers(candidate_label); }
  bool prefers_opponent() const {
    return prefers(candidate_label == bundle_side::A ? bundle_side::B : bundle_side::A);
  }
};
RGC_FIELDS(vote, candidate_label, winner, reasoning, cited_in_a, cited_in_b, issues,
           inferred_preferences)

/// A call that gave no usable answer.
struct failure {
  static constexpr auto tag = "failure";
  std::string problem;
  /// What it left, from which the next try starts.
  std::optional<tree_id> workspace;
};
RGC_FIELDS(failure, problem, workspace)

using call_product = std::variant<failure, rubric, plan, build, written_policy, vote>;

} // namespace rgc
