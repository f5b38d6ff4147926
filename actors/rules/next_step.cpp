#include "actors/rules/next_step.hpp"

#include "actors/rules/promotion.hpp"
#include "actors/rules/veto.hpp"

#include <algorithm>

namespace rgc {
namespace {

step call_for(const run_state& state, call_task task, std::string cause = {}) {
  if (auto spent = budget_end(state))
    return *spent;
  const auto& round = *state.round;
  return call_intended{fmt::format("r{}-{}-{}", round.number, round.calls + 1, name_of(task)), task,
                       std::move(cause)};
}

bool meets_targets(const std::optional<edition>& version) {
  if (!version || !version->measured)
    return false;
  const auto& report = version->measured->report;
  return !report.targets.empty() && !report.has_target(target_result::missed) &&
         !report.has_target(target_result::inconclusive);
}

step between_rounds(const run_state& state) {
  const auto& settings = state.settings;
  const auto finish = [&](const std::string& reason) {
    return state.best
               ? run_ended{end_cause::finished, reason}
               : run_ended{end_cause::failed, reason + ", and no round made a playable game"};
  };
  if (state.history.empty() && state.start.game)
    return round_started{0};
  if (is_tuner(settings.agents.designer) && meets_targets(state.best))
    return finish("every target is met, on seeds that the search never saw");
  if (settings.rounds && state.rounds_done() >= *settings.rounds)
    return finish(fmt::format("round {} was the last", state.rounds_done()));
  if (settings.budget.rejections > 0 && state.rejections_in_a_row >= settings.budget.rejections)
    return finish(fmt::format("{} rounds in a row promoted nothing", state.rejections_in_a_row));
  if (auto spent = budget_end(state))
    return *spent;
  return round_started{state.rounds_done() + 1};
}

/// The steps from a plan to a candidate with its assets in place.
std::optional<step> building_step(const run_state& state) {
  const auto& round = *state.round;
  // The Designer aims at the rubric, so it comes first.
  if (!state.rubric)
    return call_for(state, call_task::rubric);
  if (!round.plan)
    return call_for(state, call_task::design);
  if (!round.build && (round.plan->needs_draft() || !state.best))
    return call_for(state, call_task::draft);
  if (const auto pending = pending_assets(round); !pending.empty()) {
    if (round.assets_intended)
      return stage::assets;
    if (auto spent = budget_end(state))
      return *spent;
    assets_intended intent;
    std::ranges::transform(pending, std::back_inserter(intent.names), &asset_request::name);
    return intent;
  }
  if (!round.integrated &&
      std::ranges::any_of(round.assets, [](const auto& made) { return made.blob.has_value(); }))
    return call_for(state, call_task::integrate);
  return std::nullopt;
}

step repair_or_reject(const run_state& state, const veto& vetoed) {
  const auto& round = *state.round;
  const bool ask_player = !is_tuner(state.settings.agents.player) &&
                          (vetoed.blame == veto::suspect::policy ||
                           (vetoed.blame == veto::suspect::either && round.policy_repairs == 0));
  const bool ask_builder =
      !is_tuner(state.settings.agents.builder) && vetoed.blame != veto::suspect::policy;
  // A review that has been paid for is not thrown away for a repair.
  const bool reviewed = round.contests.size() > 1;
  if (round.beyond_repair || reviewed || round.kept ||
      round.repairs >= state.settings.method.repairs || !(ask_player || ask_builder))
    return decide(state);
  return call_for(state, ask_player ? call_task::repair_policy : call_task::repair,
                  state.rules >= 3 && !round.failed_try ? vetoed.reason : "");
}

/// The steps that measure the candidate beside the present opponent.
std::optional<step> measuring_step(const run_state& state) {
  const auto& present = state.round->contests.back();
  const auto* opponent = state.opponent();
  if (!present.policies && opponent != nullptr && opponent->kit != state.round->candidate.kit &&
      state.settings.method.cross_play)
    return stage::choose_policies;
  if (!present.shortcuts)
    return stage::preflight;
  if (!present.rollouts)
    return stage::rollouts;
  return std::nullopt;
}

/// The steps from a built candidate to its verdict.
step judging_step(const run_state& state) {
  const auto& round = *state.round;
  const bool wants_balance = !round.plan->balance.empty() && !round.balanced;
  // A search takes minutes, and a stop during it must leave something to play.
  const bool keeps_first = wants_balance && !state.best && state.rules >= 3;
  if (wants_balance && round.kept)
    return stage::balance;
  if (const auto vetoed = find_veto(state)) {
    auto next = repair_or_reject(state, *vetoed);
    const bool is_decided = std::get_if<round_decided>(std::get_if<event>(&next)) != nullptr;
    if (keeps_first && is_decided && is_playable(round))
      return candidate_kept{round.candidate.version};
    return next;
  }
  if (!round.check && (round.build || !wants_balance))
    return stage::check;
  if (round.build && !round.policy_written)
    return call_for(state, call_task::policy);
  if (keeps_first)
    return measuring_step(state).value_or(candidate_kept{round.candidate.version});
  if (wants_balance)
    return stage::balance;
  if (auto measuring = measuring_step(state))
    return *measuring;
  if (!state.incumbent())
    return decide(state);
  if (std::ssize(round.contests.back().votes) < state.settings.review.orders)
    return call_for(state, call_task::review);
  if (const auto further = further_review(state))
    return *further;
  return decide(state);
}

step round_step(const run_state& state) {
  const auto& round = *state.round;
  if (round.call)
    return stage::call;
  if (round.number == 0)
    return measuring_step(state).value_or(decide(state));
  if (!round.abandoned.empty())
    return decide(state);
  if (auto building = building_step(state))
    return *building;
  return judging_step(state);
}

bool needs_approval(const run_state& state, const step& next) {
  const auto* decision = std::get_if<round_decided>(std::get_if<event>(&next));
  return state.settings.review.approval && !state.round->approved && decision != nullptr &&
         decision->verdict == verdict::promoted && !decision->reverted_to;
}

} // namespace

step next_step(const run_state& state) {
  if (!state.round)
    return between_rounds(state);
  auto next = round_step(state);
  // A run asks only when no work is under way, so nothing is begun, or begun again, for a round
  // that is lost.
  if (state.round->displaced && (state.rules >= 3 || std::holds_alternative<event>(next)))
    return decide(state);
  if (!needs_approval(state, next))
    return next;
  if (!state.waiting_for.empty())
    return stage::approval;
  return call_waiting{fmt::format("a person's approval: 'rgc pick RUN {}', with --reject to refuse",
                                  state.round->number)};
}

std::optional<stage> work_in_hand(const run_state& state) {
  if (!state.round)
    return std::nullopt;
  const auto next = round_step(state);
  return std::holds_alternative<stage>(next) ? std::optional{std::get<stage>(next)} : std::nullopt;
}

std::optional<round_decided> verdict_of_person(const run_state& state) {
  if (!state.round || !(state.round->approved || state.round->displaced))
    return std::nullopt;
  const auto next = next_step(state);
  const auto* decision = std::get_if<round_decided>(std::get_if<event>(&next));
  return decision != nullptr ? std::optional{*decision} : std::nullopt;
}

bool awaits_approval(const run_state& state) {
  return state.round && state.settings.review.approval && needs_approval(state, round_step(state));
}

budget_settings budget_left(const run_state& state) {
  auto left = state.settings.budget;
  const auto used = state.total_spent().usage;
  if (left.hours)
    *left.hours -= state.active_seconds / 3600;
  if (left.cost_usd)
    *left.cost_usd -= used.cost_usd.value_or(0);
  if (left.tokens)
    *left.tokens -= used.input_tokens.value_or(0) + used.output_tokens.value_or(0);
  return left;
}

std::optional<run_ended> budget_end(const run_state& state) {
  const auto& budget = state.settings.budget;
  const auto left = budget_left(state);
  if (left.hours && *left.hours <= 0)
    return run_ended{end_cause::finished, fmt::format("its {} hours are up", *budget.hours)};
  if (left.cost_usd && *left.cost_usd <= 0)
    return run_ended{
        end_cause::budget,
        fmt::format("its budget of ${} is spent; raise it with --cost-usd", *budget.cost_usd)};
  if (left.tokens && *left.tokens <= 0)
    return run_ended{
        end_cause::budget,
        fmt::format("its budget of {} tokens is spent; raise budget.tokens", *budget.tokens)};
  return std::nullopt;
}

std::vector<asset_request> pending_assets(const round_state& round) {
  auto pending = round.plan.value().assets;
  for (const auto& made : round.assets)
    std::erase_if(pending,
                  [&](const asset_request& each) { return each.name == made.request.name; });
  return pending;
}

seed first_seed_for(const run_state& state, stage purpose) {
  constexpr std::uint32_t lowest = 1'000'000'000;
  constexpr std::uint32_t range_of_stage = 160'000'000;
  constexpr std::uint32_t block = 1'000'000;
  const auto& round = state.round.value();
  const auto attempt = fmt::format("{} {} {} {}", state.settings.seed, round.number, round.repairs,
                                   round.contests.size());
  const auto offset =
      std::stoul(sha256(attempt).substr(0, 12), nullptr, 16) % (range_of_stage - block);
  return seed{lowest + static_cast<std::uint32_t>(purpose) * range_of_stage +
              static_cast<std::uint32_t>(offset)};
}

bundle_side label_of_candidate(const run_state& state) {
  const auto draw =
      number_of(first_seed_for(state, stage::call)) + state.round->contests.back().votes.size();
  return draw % 2 == 0 ? bundle_side::A : bundle_side::B;
}

} // namespace rgc
