#include "runtime/run_account.hpp"

#include "actors/rules/close_round.hpp"
#include "actors/rules/promotion.hpp"
#include "runtime/display/event_text.hpp"
#include "runtime/display/progress.hpp"
#include "runtime/display/terminal.hpp"

#include <ranges>

namespace rgc {
namespace {

/// Whether it is a fault of the game, whoever plays it.
bool breaks_the_game(finding_kind kind) {
  using enum finding_kind;
  return kind == crash || kind == hang || kind == soft_lock || kind == blank_screen;
}

standing standing_at_end(const run_state& state) {
  const auto& end = *state.ended;
  if (end.cause != end_cause::finished)
    return {end.cause == end_cause::failed ? "failed" : "stopped", end.reason};
  // The game that was brought is the best until another beats it, even if it never loads.
  if (!state.best || !state.best->measured || is_playable(state.best->measured->report))
    return {"done", end.reason};
  const auto& findings = state.best->measured->report.findings;
  const auto cause = findings.empty() ? ""
                                      : fmt::format(" ({}: {})", name_of(findings[0].kind),
                                                    one_line(findings[0].message, 200));
  return {"failed", fmt::format("the best version cannot be played{}, and {}", cause, end.reason)};
}

/// The round that made the best version, the round that made what it started from, and so on.
std::set<int> rounds_behind_best(const run_state& state) {
  if (!state.best)
    return {};
  if (state.round && state.round->kept && !state.round->displaced)
    return {state.round->number};
  std::set<int> picked;
  for (const auto& pick : state.people.picks)
    picked.insert(pick.round);
  std::set<int> rounds;
  std::optional version{state.best->version};
  for (const auto& record : std::views::reverse(state.history)) {
    const bool was_best = picked.contains(record.round) || record.verdict == verdict::baseline ||
                          (record.verdict == verdict::promoted && !record.reverted_to);
    if (was_best && record.candidate == version) {
      rounds.insert(record.round);
      version = record.incumbent;
    }
  }
  return rounds;
}

round_account account_of_round(const round_record& record, bool is_kept) {
  const auto label = name_of(record.verdict);
  round_account told{record.round, enum_named<round_fate>(label).value(),
                     label,        record.reason,
                     is_kept,      total_of(record.spent)};
  if (record.verdict == verdict::promoted && !is_kept) {
    told.fate = round_fate::undone;
    told.label = "promoted, then undone";
    if (!record.reverted_to)
      told.reason = "the run later went back on it; at the time, " + record.reason;
  }
  return told;
}

round_account account_of_open_round(const run_state& state, const standing& now, bool is_kept) {
  const auto& open = *state.round;
  round_account told{open.number, round_fate::open, "under way",
                     now.reason,  is_kept,          total_of(open.spent)};
  if (const auto own_name = fmt::format("round {}: ", open.number);
      told.reason.starts_with(own_name))
    told.reason.erase(0, own_name.size());
  if (now.is_at_work())
    return told;
  told.fate = round_fate::unfinished;
  told.label = "unfinished";
  if (awaits_approval(state))
    told.reason = "it waits for a person's approval";
  return told;
}

/// One side of one round's contest.
struct version_play {
  std::string side;
  const player_kit* kit = nullptr;
  const measurement* measured = nullptr;
  /// The other side's, if that was tried on this version too and played it no better.
  const player_kit* beaten_kit = nullptr;
};

/// Each time that a version was played, the latest first.
std::vector<version_play> plays_of(const run_story& story, const version_id& version) {
  std::vector<version_play> plays;
  for (const auto& [number, told] : std::views::reverse(story.rounds())) {
    const auto* held = measured_contest(told.details);
    if (held == nullptr || is_under_seal(story.state(), number))
      continue;
    const auto& chosen = held->policies;
    if (told.details.candidate.version == version)
      plays.push_back({fmt::format("{}-candidate", number),
                       chosen ? &chosen->candidate : &told.details.candidate.kit,
                       &held->rollouts->candidate});
    if (told.started_from && told.started_from->version == version && held->rollouts->opponent)
      plays.push_back({fmt::format("{}-incumbent", number),
                       chosen ? &chosen->opponent : &told.started_from->kit,
                       &*held->rollouts->opponent, chosen ? &chosen->candidate : nullptr});
  }
  return plays;
}

version_account account_of_version(const edition& played, int round,
                                   const std::vector<version_play>& plays, const char* name) {
  const auto same = std::ranges::find_if(plays, [&](const version_play& each) {
    return each.measured->episodes == played.measured->episodes && *each.kit == played.kit;
  });
  return {played, round, same == plays.end() ? name : same->side};
}

/// A better policy is not a better game, so the first version is shown as the best's policy found
/// it.
void add_first_version(run_account& account, const run_story& story, int round) {
  const auto& first = story.state().first.value();
  const auto& kit = account.after->played.kit;
  const auto plays = plays_of(story, first.version);
  account.before = account_of_version(first, round, plays, "first");
  if (first.kit == kit)
    return;
  const auto fair = std::ranges::find_if(plays, [&](const version_play& each) {
    return *each.kit == kit || (each.beaten_kit != nullptr && *each.beaten_kit == kit);
  });
  if (fair == plays.end())
    account.caveat =
        "The policy has changed too, so these figures compare more than the two games.";
  else
    account.before = {{.version = first.version, .kit = *fair->kit, .measured = *fair->measured},
                      round,
                      fair->side};
}

/// A rare crash is still in the game when later seeds happen to miss it.
std::vector<fault_account> faults_of(const version_account& best,
                                     const std::vector<version_play>& plays) {
  std::vector<fault_account> faults;
  std::set<finding_kind> kinds;
  const auto& latest = *best.played.measured;
  for (const auto& found : latest.report.findings)
    if (found.kind != finding_kind::target_missed) {
      faults.push_back({found, best.side, latest.evidence});
      kinds.insert(found.kind);
    }
  for (const auto& play : plays)
    for (const auto& found : play.measured->report.findings)
      if (breaks_the_game(found.kind) && kinds.insert(found.kind).second)
        faults.push_back({found, play.side, play.measured->evidence});
  return faults;
}

} // namespace

standing standing_of(const run_state& state, bool owned) {
  if (state.ended)
    return standing_at_end(state);
  if (!owned)
    return {"stopped", "its process ended without warning"};
  if (!state.waiting_for.empty())
    return {"waiting", state.waiting_for};
  const auto next = next_step(state);
  const auto* work = std::get_if<stage>(&next);
  return {"running", work != nullptr ? stage_text(state, *work) : "between steps"};
}

standing with_progress(standing now, const std::optional<work_progress>& progress) {
  if (now.state == "running" && progress && progress->episodes > 0) {
    now.reason += progress_text(*progress);
    now.progress = progress;
  }
  return now;
}

spending total_with_open_call(const run_state& state) {
  auto total = state.total_spent();
  if (state.round && state.round->call)
    total.usage += state.round->call->usage;
  return total;
}

std::vector<round_account> round_accounts(const run_state& state, const standing& now) {
  const auto kept = rounds_behind_best(state);
  std::vector<round_account> rounds;
  rounds.reserve(state.history.size() + 1);
  for (const auto& record : state.history)
    rounds.push_back(account_of_round(record, kept.contains(record.round)));
  if (state.round)
    rounds.push_back(account_of_open_round(state, now, kept.contains(state.round->number)));
  return rounds;
}

run_account account_of(const run_story& story, const std::string& folder) {
  const auto& state = story.state();
  const auto& log = story.log();
  run_account account{story.is_past() ? standing_of(state, true)
                                      : with_progress(standing_of(state, log.owned_elsewhere()),
                                                      read_progress(log.folder()))};
  if (account.now.state == "stopped" && !story.is_past())
    account.carry_on = fmt::format("{} resume {}", program_word(), shell_word(folder));
  account.rounds = round_accounts(state, account.now);
  for (const auto& pick : state.people.picks)
    account.picks.push_back(fmt::format("A person picked the version of round {}, after round {}.",
                                        pick.round, pick.after_round));
  if (!state.best)
    return account;
  auto kept = account.rounds | std::views::filter(&round_account::is_kept);
  const auto plays = plays_of(story, state.best->version);
  account.after =
      account_of_version(*state.best, kept.empty() ? 0 : kept.back().round, plays, "best");
  account.faults = faults_of(*account.after, plays);
  if (state.first->version == state.best->version) {
    account.before = account.after;
  } else {
    const auto first =
        std::ranges::find(account.rounds, round_fate::baseline, &round_account::fate);
    add_first_version(account, story, first == account.rounds.end() ? 0 : first->round);
  }
  return account;
}

int count_of(const std::vector<round_account>& rounds, round_fate fate) {
  return static_cast<int>(std::ranges::count(rounds, fate, &round_account::fate));
}

} // namespace rgc
