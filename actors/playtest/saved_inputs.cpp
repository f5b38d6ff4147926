#include "actors/playtest/saved_inputs.hpp"

#include "actors/playtest/input_sequence.hpp"
#include "engines/games/godot/checked_action.hpp"
#include "messages/text.hpp"

#include <algorithm>

namespace rgc {
namespace {

/// A trajectory has what is needed on its first line.
json saved_episode_in(std::string_view text) {
  auto saved = parse_untrusted(text);
  return saved.is_discarded() ? parse_untrusted(text.substr(0, text.find('\n'))) : std::move(saved);
}

} // namespace

std::optional<episode_request> request_to_replay(std::string_view text) try {
  const auto saved = saved_episode_in(text);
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

std::string with_checked_actions(std::string_view text) {
  auto saved = saved_episode_in(text);
  if (list_at(saved, "inputs.actions").empty())
    return std::string{text};
  for (auto& each : saved["inputs"]["actions"])
    each = action_from(each);
  return json_text(saved);
}

std::optional<saved_finding> finding_saved_in(std::string_view text) {
  const auto saved = saved_episode_in(text);
  const auto kind = enum_named<finding_kind>(text_at(saved, "kind"));
  if (!kind)
    return std::nullopt;
  const auto who = enum_named<persona>(text_at(saved, "persona")).value_or(persona::expert);
  return saved_finding{{.kind = *kind, .message = text_at(saved, "message"), .persona = who},
                       value_at(saved, "final_state")};
}

} // namespace rgc
