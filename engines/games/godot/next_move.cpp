#include "engines/games/godot/next_move.hpp"

#include "engines/games/godot/checked_action.hpp"
#include "engines/games/godot/early_end.hpp"

#include <algorithm>

namespace rgc {
namespace {

bool changes_input(const action& step, const std::vector<std::string>& held) {
  return !step.tap.empty() || step.pointer || step.wheel || !step.text.empty() ||
         !std::ranges::is_permutation(step.keys, held);
}

/// What an action does, whatever it takes to do it.
action gist_of(action step) {
  step.keys.insert(step.keys.end(), step.tap.begin(), step.tap.end());
  std::ranges::sort(step.keys);
  step.tap.clear();
  step.duration_ms = 0;
  return step;
}

int entry_of(const std::vector<int>& repeating, std::size_t index) {
  return repeating.empty() ? 0 : repeating[index % repeating.size()];
}

} // namespace

next_move recorded_moves::next(const json& state) {
  if (played_ == inputs_.steps.size())
    return {};
  const auto [delay, index] = inputs_.steps[played_++];
  if (index < 0) {
    const auto offers = offered_actions(state);
    return {delay,
            offers.empty() ? action{} : offers[static_cast<std::size_t>(~index) % offers.size()]};
  }
  if (!checked_.contains(index))
    checked_[index] = checked_action(inputs_.actions.at(static_cast<std::size_t>(index)));
  return {delay, checked_[index]};
}

next_move flawed_moves::next(const json& decision, const json& state) {
  const auto& asked = value_at(decision, "action");
  const bool is_done = is_truthy(value_at(decision, "done"));
  if (!is_truthy(asked) && is_done)
    return {};
  if (!is_truthy(asked))
    throw policy_fault("act() must return {action: {keys: [...], duration_ms: 100}} or {done: "
                       "true}, and returned " +
                       json_text(decision).substr(0, 200));
  int delay = 0;
  auto step = checked_action(asked);
  if (changes_input(step, held_)) {
    delay = entry_of(flaws_.delays, changes_);
    if (const int slip = entry_of(flaws_.slips, changes_++); slip != 0)
      step = slip_from(step, std::abs(slip), state);
  }
  held_ = step.keys;
  return {delay, std::move(step), is_done};
}

action flawed_moves::slip_from(const action& meant, int slip, const json& state) const {
  auto others = offered_actions(state, meant.duration_ms);
  std::erase_if(others,
                [gist = gist_of(meant)](const action& other) { return gist_of(other) == gist; });
  if (others.empty())
    return {.keys = held_, .duration_ms = meant.duration_ms};
  return others[static_cast<std::size_t>(slip) % others.size()];
}

} // namespace rgc
