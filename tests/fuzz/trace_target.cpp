// An input is read as a saved episode, and as what the recorder of a person's play reports.
#include "actors/playtest/input_sequence.hpp"
#include "actors/playtest/saved_inputs.hpp"
#include "actors/playtest/trajectories.hpp"
#include "messages/errors.hpp"
#include "messages/text.hpp"
#include "runtime/web/human_play.hpp"
#include "tests/fuzz/fuzz_target.hpp"

namespace rgc::testing {
namespace {

std::vector<std::string> trace_samples() {
  return {
      R"({"seed":7,"frames":20,"inputs":{"actions":[{"keys":["a"],"duration_ms":100},{"duration_ms":50},{"pointer":{"x":0.5,"y":0.5,"button":"left","phase":"down"},"wheel":{"x":0,"y":9}}],"steps":[[0,0],[3,1],[1,1],[0,2]]}}
{"type":"step","frame":6})",
      R"({"digest":"d","first_state":{},"final_state":{"outcome":"won"},"steps":[{"action":{"keys":["a"],"duration_ms":100},"state":{"progress":0.5},"events":["coin"]},{"action":{"tap":["b"],"duration_ms":20},"state":{}}]})"};
}

bool take_saved_episode(std::string_view text) {
  const auto request = request_to_replay(text);
  if (!request)
    return false;
  const auto& inputs = request->inputs.value();
  require(request->max_frames >= 1 && request->max_frames <= std::max(1, frames_in(inputs)),
          "a replay ends within its inputs");
  require(number_of(request->seed) <= largest_seed, "a seed fits an int32");
  for (const auto& each : tidied(inputs).actions)
    control_name(each);
  return true;
}

bool take_recording(std::string_view text) try {
  const auto played = recorded_episode(parse_untrusted(text));
  const auto lines = trajectory_lines({{"seed", 1}}, played);
  require(request_to_replay(lines).has_value(), "a person's play can be replayed");
  return true;
} catch (const input_error&) {
  return false;
}

} // namespace

fuzz_target trace_target() {
  return {trace_samples, [](std::string_view text) {
            const bool is_saved_episode = take_saved_episode(text);
            return take_recording(text) || is_saved_episode;
          }};
}

} // namespace rgc::testing
