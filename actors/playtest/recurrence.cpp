#include "actors/playtest/recurrence.hpp"

#include "actors/playtest/blank_screen.hpp"
#include "actors/playtest/input_sequence.hpp"
#include "actors/playtest/landmarks.hpp"
#include "actors/playtest/preflight.hpp"
#include "actors/playtest/soft_lock.hpp"
#include "actors/playtest/wrong_case.hpp"

namespace rgc {
namespace {

constexpr shortcuts only_muted{.muted_drawing = true};

bool follows_inputs(const play_function& play, const playtest_plan& plan,
                    const episode_request& request, const symptom& sought) {
  auto trial = trial_request(plan, {request.seed}, request.inputs.value(), sought);
  trial.scenario = request.scenario;
  return sought.shown_by(play_each(play, plan.game, only_muted, {trial}).front(),
                         frames_in(request.inputs.value()));
}

/// Recorded inputs leave the policy out, so it plays the episode itself.
bool policy_fails(const play_function& play, const playtest_plan& plan, episode_slot slot) {
  if (!plan.game.policy)
    return false;
  const auto own = play_each(play, plan.game, only_muted, {request_for(plan, slot)}).front();
  if (own.fault)
    return own.fault->kind == finding_kind::policy_error;
  const auto request = replay_request(plan, slot, own.inputs);
  return !reproduces(own, play_each(play, plan.game, {}, {request}).front());
}

bool plays_differently(const play_function& play, const playtest_plan& plan,
                       const episode_request& request, const episode& shown) {
  // A game may differ only now and then.
  constexpr int most_pairs = 4;
  for (int pair = 0; pair < most_pairs; ++pair)
    for (const auto& other : play_each(play, plan.game, {}, {request, request}))
      if (!reproduces(shown, other))
        return true;
  return false;
}

} // namespace

bool recurs(const play_function& play, const playtest_plan& plan, const saved_finding& found,
            const episode_request& request, const episode& shown) {
  switch (found.what.kind) {
  case finding_kind::crash:
  case finding_kind::hang:
    return shown.fault && shown.fault->kind == found.what.kind;
  case finding_kind::soft_lock:
    return follows_inputs(play, plan, request, standstill_symptom(request.inputs.value()));
  case finding_kind::blank_screen:
    return follows_inputs(play, plan, request, blank_screen_symptom(request.inputs.value()));
  case finding_kind::wins_idle:
    return shown.outcome == outcome::won;
  case finding_kind::never_won:
  case finding_kind::target_missed:
    return same_landmarks(shown.final_state, found.final_state) &&
           value_at(shown.final_state, "outcome") == value_at(found.final_state, "outcome");
  case finding_kind::not_reproducible:
    return plays_differently(play, plan, request, shown);
  case finding_kind::policy_error:
    return policy_fails(play, plan, {request.seed, found.what.persona});
  case finding_kind::wrong_case:
    return std::ranges::any_of(failed_references(shown), [&](const std::string& path) {
      return wrong_case_in(plan.game, path) == found.what.message;
    });
  }
  return false;
}

} // namespace rgc
