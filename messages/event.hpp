// The facts that a journal records. A run's state is a fold over them.
//
// An event with a member `asserts` comes from outside the run's own steps. It may stand anywhere,
// the run's clock ignores it, and the audit takes it on trust under those words.
#pragma once

#include "messages/answers.hpp"
#include "messages/benchmark_task.hpp"
#include "messages/people.hpp"
#include "messages/report.hpp"

namespace rgc {

struct run_started {
  static constexpr auto tag = "run_started";
  int format = 0;
  run_settings settings;
  /// Shows that this user chose these settings on this machine.
  std::string seal;
  /// The game that the user brought.
  std::optional<version_id> game;
  player_kit kit;
  std::optional<stored_script> preload;
  /// The game's own rgc.toml, with its comments.
  std::optional<blob_id> game_toml;
  /// The user's prompts, which take the place of built-in ones of the same name.
  std::optional<tree_id> prompts;
  std::optional<benchmark_task> task;
  /// The version of the rules that apply from here on. Format 1 leaves it out.
  int rules = 1;
  /// Files that git ignores and that the game needs to build or load. They lie under every version.
  std::optional<tree_id> supplies;
};
RGC_FIELDS(run_started, format, settings, seal, game, kit, preload, game_toml, prompts, task, rules,
           supplies)

struct run_resumed {
  static constexpr auto tag = "run_resumed";
  run_settings settings;
  std::string seal;
  int rules = 1;
};
RGC_FIELDS(run_resumed, settings, seal, rules)

/// The events before this one are another run's, up to the end of one of its rounds.
struct run_forked {
  static constexpr auto tag = "run_forked";
  static constexpr auto asserts = "forks";
  int round = 0;
};
RGC_FIELDS(run_forked, round)

/// From here on, the pictures in the evidence of this round and of earlier ones may be gone.
struct evidence_pruned {
  static constexpr auto tag = "evidence_pruned";
  static constexpr auto asserts = "prunings of old pictures";
  int through_round = 0;
};
RGC_FIELDS(evidence_pruned, through_round)

RGC_ENUM(end_cause, finished, asked, budget, host_fault, failed)

/// Every end can be resumed from.
struct run_ended {
  static constexpr auto tag = "run_ended";
  end_cause cause = end_cause::finished;
  std::string reason;
  /// What a call that is still open had used.
  rgc::usage open_usage;
};
RGC_FIELDS(run_ended, cause, reason, open_usage)

struct preference_stated {
  static constexpr auto tag = "preference_stated";
  static constexpr auto asserts = "stated preferences";
  /// Names the message, so that one delivered twice counts once.
  std::string id;
  std::string text;
};
RGC_FIELDS(preference_stated, id, text)

struct round_started {
  static constexpr auto tag = "round_started";
  int round = 0;
};
RGC_FIELDS(round_started, round)

RGC_ENUM(call_task, design, draft, integrate, repair, policy, repair_policy, rubric, review)

constexpr role role_of(call_task task) {
  using enum role;
  return std::array{designer, builder, builder, builder, player, player, reviewer, reviewer}
      [static_cast<std::size_t>(task)];
}

/// Recorded before anything can be spent on the call.
struct call_intended {
  static constexpr auto tag = "call_intended";
  std::string key;
  call_task task = call_task::design;
  /// For the first try at a repair: the veto that it is to lift. Formats before 4 leave it out.
  std::string cause;
};
RGC_FIELDS(call_intended, key, task, cause)

/// A call that a crash or a stop cut short is being made again from the start.
struct call_repeated {
  static constexpr auto tag = "call_repeated";
  std::string key;
};
RGC_FIELDS(call_repeated, key)

struct call_waiting {
  static constexpr auto tag = "call_waiting";
  /// Empty once the call works again.
  std::string cause;
};
RGC_FIELDS(call_waiting, cause)

struct call_received {
  static constexpr auto tag = "call_received";
  std::string key;
  std::string agent;
  rgc::usage usage;
  /// The call's folder as the agent found it, with the answer and without the workspace.
  tree_id files;
  call_product product;
};
RGC_FIELDS(call_received, key, agent, usage, files, product)

/// Recorded before anything can be spent on the plan's assets that have no receipt yet.
struct assets_intended {
  static constexpr auto tag = "assets_intended";
  std::vector<std::string> names;
};
RGC_FIELDS(assets_intended, names)

struct asset_received {
  static constexpr auto tag = "asset_received";
  asset_request request;
  std::string extension;
  /// Empty if it could not be made, and then `problem` says why.
  std::optional<blob_id> blob;
  std::string problem;
  rgc::usage usage;
};
RGC_FIELDS(asset_received, request, extension, blob, problem, usage)

/// The candidate was started and played briefly with no policy.
struct candidate_checked {
  static constexpr auto tag = "candidate_checked";
  /// Empty if it passed.
  std::string problem;
  /// Sample observations, pictures and what reproduces the problem.
  tree_id evidence;
};
RGC_FIELDS(candidate_checked, problem, evidence)

struct number_change {
  std::string name;
  double from = 0;
  double to = 0;
};
RGC_FIELDS(number_change, name, from, to)

/// With no best version yet, the candidate as measured becomes it before its numbers are searched.
struct candidate_kept {
  static constexpr auto tag = "candidate_kept";
  version_id version;
};
RGC_FIELDS(candidate_kept, version)

/// The tuner's search has played some trials, which a resume need not play again.
struct search_advanced {
  static constexpr auto tag = "search_advanced";
  /// A `search_step`.
  blob_id step;
};
RGC_FIELDS(search_advanced, step)

/// The tuner's search has ended.
struct candidate_balanced {
  static constexpr auto tag = "candidate_balanced";
  version_id version;
  std::vector<number_change> changes;
  /// Numbers that change nothing in play.
  std::vector<std::string> inert;
  int episodes = 0;
  /// Why the search could not be made, or fell short.
  std::string shortfall;
};
RGC_FIELDS(candidate_balanced, version, changes, inert, episodes, shortfall)

struct shortcuts_proven {
  static constexpr auto tag = "shortcuts_proven";
  fast_path candidate;
  fast_path opponent;
};
RGC_FIELDS(shortcuts_proven, candidate, opponent)

/// Both versions were played by both versions' policies, and each got the better one.
struct policies_chosen {
  static constexpr auto tag = "policies_chosen";
  player_kit candidate;
  player_kit opponent;
  /// Episode summaries: the candidate by each policy, then the opponent, inherited policy first.
  std::vector<blob_id> episodes;
  /// How many episodes each had after each batch. Formats before 4 leave out this and `proven`.
  std::vector<int> batches;
  /// What they were played with, which the rollouts take over.
  std::optional<shortcuts_proven> proven;
};
RGC_FIELDS(policies_chosen, candidate, opponent, episodes, batches, proven)

/// One version, played.
struct measurement {
  play_report report;
  /// A JSON list of episode summaries, from which the statistics derive.
  blob_id episodes;
  /// Pictures and timelines of the episodes that were replayed, and inputs that reproduce faults.
  tree_id evidence;
  /// Of one engine's time, rounded up to whole seconds. Zero if that is not known.
  int seconds_per_episode = 0;
};
RGC_FIELDS(measurement, report, episodes, evidence, seconds_per_episode)

/// How often one kind of fault struck the same seed and persona on either side.
struct fault_count {
  finding_kind kind = finding_kind::crash;
  int only_candidate = 0;
  int only_opponent = 0;
  int both = 0;
  /// In further episodes of the opponent, played because the fault looked new.
  int further_opponent = 0;
  /// In the candidate, beyond where the opponent's own faults let it get. These are not in
  /// `only_candidate`.
  int uncovered = 0;

  int in_candidate() const { return only_candidate + both + uncovered; }
};
RGC_FIELDS(fault_count, kind, only_candidate, only_opponent, both, further_opponent, uncovered)

/// The two sides' episodes, paired by seed and persona. One is broken if it ends in a crash, a hang
/// or a soft lock.
struct fault_weighing {
  int pairs = 0;
  /// Pairs in which these sides broke.
  int only_candidate = 0;
  int only_opponent = 0;
  int both = 0;
  /// Pairs in which the candidate got further, and less far.
  int ahead = 0;
  int behind = 0;
  /// Pairs in which both broke, the candidate much sooner.
  int sooner = 0;
  /// Targets that the opponent can meet, and the candidate miss, only because the opponent breaks.
  std::vector<std::string> excused_targets;

  int in_candidate() const { return only_candidate + both; }
  int in_opponent() const { return only_opponent + both; }
};
RGC_FIELDS(fault_weighing, pairs, only_candidate, only_opponent, both, ahead, behind, sooner,
           excused_targets)

/// A goal that the opponent passes and the candidate does not, with an episode that shows it.
struct lost_goal {
  std::string goal;
  rgc::seed seed{};
  rgc::persona persona = persona::expert;
  /// What the test asked for, and the values that it found.
  std::string account;
  /// Whether it fails only beyond where the opponent breaks.
  bool uncovered = false;
};
RGC_FIELDS(lost_goal, goal, seed, persona, account, uncovered)

/// Both sides were played on the same fresh seeds.
struct rollouts_measured {
  static constexpr auto tag = "rollouts_measured";
  measurement candidate;
  std::optional<measurement> opponent;
  std::vector<fault_count> faults;
  std::optional<blob_id> further_episodes;
  /// How many episodes each persona had after each batch, and the same for the further episodes.
  /// Time decides these, unless the user set a count.
  std::vector<int> batches;
  std::vector<int> further_batches;
  /// Rules before 3 leave out these three. There is no weighing if neither side broke.
  std::optional<fault_weighing> weighing;
  std::vector<lost_goal> lost_goals;
  /// Findings about the candidate as a whole that lie beyond where the opponent breaks.
  std::vector<finding_kind> uncovered_findings;
};
RGC_FIELDS(rollouts_measured, candidate, opponent, faults, further_episodes, batches,
           further_batches, weighing, lost_goals, uncovered_findings)

/// The candidate won its review, and faces another on fresh seeds.
struct review_extended {
  static constexpr auto tag = "review_extended";
  /// Whether the opponent is the version of several promotions ago, instead of the incumbent.
  bool against_anchor = false;
};
RGC_FIELDS(review_extended, against_anchor)

RGC_ENUM(verdict, baseline, promoted, rejected, abandoned)

struct round_decided {
  static constexpr auto tag = "round_decided";
  /// The version of the rules that decided it.
  int rules = 0;
  rgc::verdict verdict = verdict::abandoned;
  std::string reason;
  /// Set if the promoted candidate lost to the version of several promotions ago.
  std::optional<version_id> reverted_to;
};
RGC_FIELDS(round_decided, rules, verdict, reason, reverted_to)

/// A person made the candidate of a finished round the best version. The state forgets old rounds,
/// so this repeats what was stored beside that candidate.
struct version_picked {
  static constexpr auto tag = "version_picked";
  static constexpr auto asserts = "a person's picks";
  std::string id;
  int round = 0;
  version_id version;
  player_kit kit;
  std::vector<goal> goals;
  std::vector<goal_test> tests;
  tuning_settings tuning;
  measurement measured;
};
RGC_FIELDS(version_picked, id, round, version, kit, goals, tests, tuning, measured)

using event =
    std::variant<run_started, run_resumed, run_forked, evidence_pruned, run_ended,
                 preference_stated, round_started, call_intended, call_repeated, call_waiting,
                 call_received, assets_intended, asset_received, candidate_checked, candidate_kept,
                 search_advanced, candidate_balanced, policies_chosen, shortcuts_proven,
                 rollouts_measured, review_extended, round_decided, version_picked, approval_given,
                 person_voted, version_rated, person_played>;

json encode_event(const event& fact);
event decode_event(const json& fields);

/// Takes the text of an event as a journal holds it.
event decode_stored_event(std::string_view text);

std::string_view type_of(const event& fact);

/// The event's `asserts`, or nothing if it is one of the run's own steps.
std::string_view assertion_of(const event& fact);

/// Joins lambdas into one visitor of a variant.
template <class... Handlers>
struct overloaded : Handlers... {
  using Handlers::operator()...;
};
template <class... Handlers>
overloaded(Handlers...) -> overloaded<Handlers...>;

} // namespace rgc
