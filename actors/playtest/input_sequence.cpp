#include "actors/playtest/input_sequence.hpp"

#include <fmt/ranges.h>

#include <map>

namespace rgc {

action wait_for(int frames) {
  return {.duration_ms = frames * 1000.0 / frames_per_second};
}

bool is_wait(const action& step) {
  return step.keys.empty() && step.tap.empty() && !step.pointer && !step.wheel && step.text.empty();
}

std::string control_name(const action& step) {
  auto parts = step.keys;
  parts.insert(parts.end(), step.tap.begin(), step.tap.end());
  if (const auto& at = step.pointer)
    parts.push_back(fmt::format(
        "{}{} {:.1f},{:.1f}", at->button == pointer_button::right ? "right " : "",
        at->button == pointer_button::none ? "move" : name_of(at->phase), at->x, at->y));
  if (step.wheel)
    parts.emplace_back("wheel");
  if (!step.text.empty())
    parts.emplace_back("text");
  return parts.empty() ? "wait" : fmt::to_string(fmt::join(parts, "+"));
}

int frames_in(const input_record& inputs) {
  return inputs.steps.empty() ? 0 : step_ends(inputs).back();
}

void append(input_record& inputs, action step) {
  inputs.steps.emplace_back(0, static_cast<int>(inputs.actions.size()));
  inputs.actions.push_back(std::move(step));
}

void append(input_record& inputs, const input_record& more) {
  const auto offset = static_cast<int>(inputs.actions.size());
  inputs.actions.insert(inputs.actions.end(), more.actions.begin(), more.actions.end());
  for (const auto& [delay, index] : more.steps)
    inputs.steps.emplace_back(delay, index + offset);
}

input_record untouched(input_record inputs) {
  for (auto& each : inputs.actions)
    each = {.duration_ms = each.duration_ms};
  return inputs;
}

input_record tidied(const input_record& inputs) {
  input_record tidy;
  std::map<int, int> renumbered;
  for (std::size_t step = 0; step < inputs.steps.size(); ++step) {
    const auto [delay, index] = inputs.steps[step];
    const auto& next = action_at(inputs, step);
    if (!is_wait(next)) {
      const auto [place, is_new] = renumbered.emplace(index, static_cast<int>(tidy.actions.size()));
      if (is_new)
        tidy.actions.push_back(next);
      tidy.steps.emplace_back(delay, place->second);
    } else if (step > 0 && is_wait(action_at(inputs, step - 1))) {
      tidy.actions.back() = wait_for(frames_of(tidy.actions.back()) +
                                     std::min(delay, latest_counted_frame) + frames_of(next));
    } else {
      append(tidy, next);
      tidy.steps.back().first = delay;
    }
  }
  return tidy;
}

} // namespace rgc
