#include "actors/rules/close_round.hpp"
#include "actors/rules/people.hpp"
#include "actors/rules/run_state.hpp"

#include <algorithm>

namespace rgc {
namespace {

/// Applies each kind of event, and each kind of answer, to a state.
struct folder {
  run_state& state;

  round_state& round() const { return state.round.value(); }
  contest& present_contest() const { return round().contests.back(); }

  void spend(const std::string& on, const usage& used, double seconds) const {
    const spending entry{used, 1, used.cost_usd ? 0 : 1, seconds};
    round().spent[on] += entry;
    state.spent[on] += entry;
  }

  open_call close_call(usage used) const {
    auto call = std::exchange(round().call, std::nullopt).value();
    state.waiting_for.clear();
    spend(name_of(role_of(call.task)), used, state.active_seconds - call.opened_at_seconds);
    return call;
  }

  /// Evidence about a candidate says nothing about it once it has changed.
  void replace_version(const version_id& version) const {
    if (version != round().candidate.version)
      round().check.reset();
    round().candidate.version = version;
    round().contests.assign(1, {});
  }

  void take_settings(const auto& fact) const {
    state.settings = fact.settings;
    state.seal = fact.seal;
    state.rules = fact.rules;
    state.settings_event = state.events;
  }

  void operator()(const run_started& fact) const {
    state.start = fact;
    take_settings(fact);
  }

  void operator()(const run_resumed& fact) const {
    if (state.ended && state.ended->cause == end_cause::finished)
      state.rejections_in_a_row = 0;
    take_settings(fact);
    state.ended.reset();
    state.waiting_for.clear();
    if (state.round)
      round().assets_intended = false;
  }

  void operator()(const run_forked& fact) const {
    state.ended = {end_cause::asked, fmt::format("it was forked after round {}", fact.round)};
  }

  void operator()(const evidence_pruned& fact) const {
    state.pruned_through_round =
        std::max(state.pruned_through_round, std::optional{fact.through_round});
  }

  void operator()(const run_ended& fact) const {
    state.ended = fact;
    state.waiting_for.clear();
    if (state.round && round().call && fact.cause == end_cause::budget)
      round().call->usage = fact.open_usage;
  }

  void operator()(const preference_stated& fact) const {
    if (std::ranges::count(state.stated_preferences, fact.id, &preference_stated::id) == 0)
      state.stated_preferences.push_back(fact);
  }

  void operator()(const version_picked& fact) const { hear(state, fact); }
  void operator()(const approval_given& fact) const { hear(state, fact); }
  void operator()(const person_voted& fact) const { hear(state, fact); }
  void operator()(const version_rated& fact) const { hear(state, fact); }
  void operator()(const person_played& fact) const { hear(state, fact); }

  void operator()(const round_started& fact) const {
    state.round =
        round_state{.number = fact.round, .candidate = state.best.value_or(state.brought())};
    round().candidate.measured.reset();
  }

  void operator()(const call_intended& fact) const {
    ++round().calls;
    round().call = open_call{fact.key, fact.task, state.active_seconds};
    if (!fact.cause.empty())
      round().repair_requests.push_back({role_of(fact.task), fact.cause});
  }

  void operator()(const call_repeated&) const {}
  void operator()(const call_waiting& fact) const { state.waiting_for = fact.cause; }

  void operator()(const call_received& fact) const {
    const auto call = close_call(fact.usage);
    const bool second_try = std::exchange(round().failed_try, std::nullopt).has_value();
    std::visit(overloaded{[&](const failure& failed) {
                            if (second_try)
                              give_up(call.task, failed.problem);
                            else
                              round().failed_try = failed;
                          },
                          [&](const auto& product) { receive(product, call.task); }},
               fact.product);
  }

  /// Carries on without an answer where the round can.
  void give_up(call_task task, const std::string& problem) const {
    const auto cause =
        fmt::format("the {} gave no usable answer: {}", name_of(role_of(task)), problem);
    if (task == call_task::integrate)
      round().integrated = true;
    else if (task == call_task::policy && round().candidate.kit.policy)
      round().policy_written = true;
    else if (task == call_task::repair || task == call_task::repair_policy)
      round().beyond_repair = true;
    else if (task == call_task::rubric)
      state.rubric.emplace();
    else if (task == call_task::review)
      present_contest().votes.push_back({.reasoning = cause});
    else
      round().abandoned = cause;
  }

  void receive(const rubric& answer, call_task) const { state.rubric = answer; }
  void receive(const vote& answer, call_task) const { present_contest().votes.push_back(answer); }

  void receive(const plan& answer, call_task) const {
    auto& candidate = round().candidate;
    const auto retired = [&](const std::string& id) {
      return std::ranges::count(answer.retire_goals, id) > 0;
    };
    std::erase_if(candidate.goals, [&](const goal& each) { return retired(each.id); });
    std::erase_if(candidate.tests, [&](const goal_test& each) { return retired(each.goal); });
    candidate.goals.insert(candidate.goals.end(), answer.goals.begin(), answer.goals.end());
    round().plan = answer;
  }

  void receive(const build& answer, call_task task) const {
    replace_version(answer.version);
    auto& tuning = round().candidate.tuning;
    for (const auto& file : answer.tuning.file)
      if (std::ranges::count(tuning.file, file) == 0)
        tuning.file.push_back(file);
    // A range that the user declared is a setting, which no agent changes.
    for (const auto& [name, range] : answer.tuning.range)
      if (!state.settings.tuning.range.contains(name))
        tuning.range[name] = range;
    // Integration and repairs add to the draft's account of the work.
    auto& account = round().build ? *round().build : round().build.emplace();
    account.version = answer.version;
    for (const auto part : {&build::summary, &build::notes_for_player})
      if ((account.*part).find(answer.*part) == std::string::npos)
        account.*part += ((account.*part).empty() ? "" : "\n\n") + answer.*part;
    round().integrated |= task == call_task::integrate;
    round().repairs += task == call_task::repair ? 1 : 0;
  }

  void receive(const written_policy& answer, call_task task) const {
    auto& candidate = round().candidate;
    candidate.kit = answer.kit;
    for (const auto& test : answer.tests) {
      std::erase_if(candidate.tests, [&](const goal_test& each) { return each.goal == test.goal; });
      candidate.tests.push_back(test);
    }
    round().policy_written = true;
    round().player_notes = answer.notes;
    round().contests.assign(1, {});
    if (task == call_task::repair_policy) {
      ++round().repairs;
      ++round().policy_repairs;
    }
  }

  void operator()(const assets_intended&) const { round().assets_intended = true; }

  void operator()(const asset_received& fact) const {
    round().assets.push_back(fact);
    spend("assets", fact.usage, 0);
    if (fact.blob)
      state.asset_cache.emplace(asset_cache_key(fact.request), fact);
  }

  void operator()(const candidate_checked& fact) const { round().check = fact; }

  void operator()(const candidate_kept&) const {
    auto& kept = round().kept.emplace(round().candidate);
    kept.measured = present_contest().rollouts.value().candidate;
    round().contests_of_kept = round().contests;
    state.first = state.best = kept;
  }

  void operator()(const search_advanced& fact) const { round().search_steps.push_back(fact.step); }

  void operator()(const candidate_balanced& fact) const {
    if (!round().kept || fact.version != round().candidate.version)
      replace_version(fact.version);
    round().balanced = fact;
    round().search_steps.clear();
  }

  void operator()(const policies_chosen& fact) const {
    present_contest().policies = fact;
    present_contest().shortcuts = fact.proven;
  }

  void operator()(const shortcuts_proven& fact) const { present_contest().shortcuts = fact; }
  void operator()(const rollouts_measured& fact) const { present_contest().rollouts = fact; }

  void operator()(const review_extended& fact) const {
    const auto& last = present_contest();
    round().contests.push_back(fact.against_anchor ? contest{true}
                                                   : contest{false, last.policies, last.shortcuts});
  }

  void operator()(const round_decided& fact) const {
    // A call that a pick left unanswered has still been paid for.
    if (round().call)
      close_call(round().call->usage);
    if (round().kept && !round().displaced) {
      round() = as_decided(state);
      state.first = state.best = std::nullopt;
    }
    // The round is closed against the version that it faced, and then the pick stands again.
    auto picked = round().displaced ? std::exchange(state.best, round().displaced) : std::nullopt;
    close_round(state, fact);
    if (picked)
      enthrone(state, std::move(*picked));
  }
};

/// Where an event does not say for how long its writer had worked, the wall clock must do. An event
/// from outside may then come days after a crash, and so does not show that the run was at work.
void advance_clock(run_state& state, const event& fact, const event_time& time) {
  const bool is_step = assertion_of(fact).empty() ||
                       (state.rules < 2 && std::holds_alternative<preference_stated>(fact));
  const bool was_running =
      state.last_time_ms != 0 && !state.ended && !std::holds_alternative<run_resumed>(fact);
  const auto worked = time.worked_ms.value_or(is_step ? time.time_ms - state.last_time_ms : 0);
  if (was_running && worked > 0)
    state.active_seconds += static_cast<double>(worked) / 1000;
  if (is_step)
    state.last_time_ms = time.time_ms;
}

} // namespace

void fold(run_state& state, const event& fact, const event_time& time) {
  ++state.events;
  advance_clock(state, fact, time);
  std::visit(folder{state}, fact);
}

} // namespace rgc
