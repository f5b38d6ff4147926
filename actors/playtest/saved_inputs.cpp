#include "actors/playtest/saved_inputs.hpp"

#include "actors/playtest/input_sequence.hpp"
#include "messages/text.hpp"

#include <algorithm>

namespace rgc {

std::optional<episode_request> request_to_replay(std::string_view text) try {
  auto saved = parse_untrusted(text);
  if (saved.is_discarded())
    saved = parse_untrusted(text.substr(0, text.find('\n')));
  episode_request request{.seed = saved.at("seed").get<seed>(),
                          .scenario = saved.value("scenario", ""),
                          .inputs = saved.at("inputs").get<input_record>()};
  if (number_of(request.seed) > largest_seed ||
      std::ranges::any_of(request.inputs->steps, [](auto step) { return step.first < 0; }))
    return std::nullopt;
  const int whole = std::max(1, frames_in(*request.inputs));
  // A fault can strike as the last step begins, before any frame of it.
  request.max_frames = std::clamp(saved.value("frames", whole), 1, whole);
  return request;
} catch (const std::exception&) {
  return std::nullopt;
}

} // namespace rgc
