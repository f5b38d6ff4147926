#include "actors/audit/step_check.hpp"

#include "actors/audit/agreement.hpp"
#include "actors/rules/next_step.hpp"
#include "actors/rules/resumption.hpp"

namespace rgc {
namespace {

struct stage_result {
  stage of = stage::call;
  /// What the audit has to take on trust in it.
  std::string_view asserts;
};

/// The events that a role's work leads to, by type.
const std::map<std::string_view, stage_result> stage_results{
    {call_received::tag, {stage::call, "agents' answers, with their tokens and costs"}},
    {call_repeated::tag, {stage::call, "repeats of calls"}},
    {asset_received::tag, {stage::assets, "assets, with their costs"}},
    {candidate_checked::tag, {stage::check, claim::checks}},
    {search_advanced::tag, {stage::balance, "trials of the tuner"}},
    {candidate_balanced::tag, {stage::balance, "searches of the tuner"}},
    {policies_chosen::tag, {stage::choose_policies, claim::policy_trials}},
    {shortcuts_proven::tag, {stage::preflight, "proofs of shortcuts"}},
    {rollouts_measured::tag, {stage::rollouts, claim::rollouts}}};

std::string_view product_of(call_task task) {
  switch (role_of(task)) {
  case role::designer:
    return plan::tag;
  case role::builder:
    return build::tag;
  case role::player:
    return written_policy::tag;
  case role::reviewer:
    break;
  }
  return task == call_task::rubric ? rubric::tag : vote::tag;
}

void check_receipt(const run_state& state, const call_received& receipt) {
  const auto& call = state.round->call.value();
  require_alike("key", receipt.key, call.key, "the open call is");
  require_alike("agent", receipt.agent, state.settings.agents.of(role_of(call.task)).agent,
                "the settings name");
  const std::string_view product =
      std::visit([](const auto& held) { return held.tag; }, receipt.product);
  if (product != failure::tag && product != product_of(call.task))
    throw disagreement("a {} is no answer to a call for a {}", product, product_of(call.task));
  if (const auto* ballot = std::get_if<vote>(&receipt.product))
    require_alike("candidate_label", ballot->candidate_label, label_of_candidate(state),
                  "the run's seed gives");
}

void check_outside_event(const run_state& state, const event& fact) {
  const auto require_finished = [&](int round) {
    if (state.history.empty() || round > state.rounds_done())
      throw disagreement("round {} had not ended", round);
  };
  if (const auto* pruned = std::get_if<evidence_pruned>(&fact))
    require_finished(pruned->through_round);
  if (const auto* forked = std::get_if<run_forked>(&fact))
    require_finished(forked->round);
}

/// A stop can come at any time. A run finishes only by its rules, or when its hours are up.
bool is_stop(const run_state& state, const event& fact) {
  const auto* end = std::get_if<run_ended>(&fact);
  return end != nullptr && (end->cause != end_cause::finished || state.settings.budget.hours);
}

disagreement out_of_turn(const step& due, const event& fact) {
  const auto* wanted = std::get_if<event>(&due);
  if (wanted == nullptr)
    return disagreement("the rules call for the stage {} here", name_of(std::get<stage>(due)));
  if (wanted->index() != fact.index())
    return disagreement("the rules call for {} here", json_text(encode_event(*wanted)));
  auto recorded = encode_event(fact);
  const auto derived = encode_event(*wanted);
  // Another verdict has another reason too, and the verdict is what matters.
  if (const auto* decision = std::get_if<round_decided>(wanted);
      decision != nullptr && recorded["verdict"] != derived["verdict"])
    return disagreement("the verdict is recorded as {}, but the rules give {}: {}",
                        name_of(std::get<round_decided>(fact).verdict), name_of(decision->verdict),
                        decision->reason);
  return disagreement("{}", first_difference("", recorded, derived, "the rules give"));
}

void check_own_step(const run_state& state, const event& fact, claim_tally& tally) {
  const bool follows_person =
      std::holds_alternative<round_decided>(fact) && verdict_of_person(state);
  if (state.ended && !is_stop(state, fact) && !follows_person)
    throw disagreement("the run had ended, and was not resumed");
  const auto due = next_step(state);
  if (const auto* wanted = std::get_if<event>(&due); wanted != nullptr && alike(fact, *wanted)) {
    ++tally.rederived[std::holds_alternative<round_decided>(fact) ? "verdicts" : "steps"];
    return;
  }
  if (is_stop(state, fact)) {
    ++tally.asserted["stops"];
    return;
  }
  const auto result = stage_results.find(type_of(fact));
  if (result == stage_results.end() || result->second.of != work_in_hand(state))
    throw out_of_turn(due, fact);
  if (const auto* receipt = std::get_if<call_received>(&fact))
    check_receipt(state, *receipt);
  ++tally.rederived["steps"];
  ++tally.asserted[result->second.asserts];
}

} // namespace

void check_step(const run_state& state, const event& fact, claim_tally& tally) {
  if ((state.events == 0) != std::holds_alternative<run_started>(fact))
    throw disagreement("a run starts once, with its first event");
  const auto* resumed = std::get_if<run_resumed>(&fact);
  if (resumed != nullptr)
    if (const auto name = fixed_setting_changed(state.settings, resumed->settings))
      throw disagreement("it changes the setting {}, which is fixed when a run starts", *name);
  if (state.events == 0 || resumed != nullptr) {
    ++tally.asserted["choices of settings"];
  } else if (const auto asserts = assertion_of(fact); !asserts.empty()) {
    check_outside_event(state, fact);
    ++tally.asserted[asserts];
  } else if (std::holds_alternative<call_waiting>(fact) && state.round) {
    ++tally.asserted["waits"];
  } else {
    check_own_step(state, fact, tally);
  }
}

} // namespace rgc
