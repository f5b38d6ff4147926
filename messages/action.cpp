#include "messages/action.hpp"

#include <algorithm>
#include <cmath>

namespace rgc {

int frames_of(const action& step) {
  constexpr double longest = 24.0 * 3600 * frames_per_second;
  return static_cast<int>(
      std::clamp(std::round(step.duration_ms * frames_per_second / 1000), 1.0, longest));
}

const action& action_at(const input_record& inputs, std::size_t step) {
  return inputs.actions.at(static_cast<std::size_t>(inputs.steps.at(step).second));
}

std::vector<int> step_ends(const input_record& inputs) {
  std::vector<int> ends;
  ends.reserve(inputs.steps.size());
  for (int frame = 0; ends.size() < inputs.steps.size();) {
    const int delay = std::min(inputs.steps[ends.size()].first, latest_counted_frame);
    frame =
        std::min(frame + delay + frames_of(action_at(inputs, ends.size())), latest_counted_frame);
    ends.push_back(frame);
  }
  return ends;
}

} // namespace rgc
