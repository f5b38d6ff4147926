// An input is a line from a game's sandbox.
#include "actors/playtest/input_sequence.hpp"
#include "actors/playtest/play_tally.hpp"
#include "actors/playtest/playtest_plan.hpp"
#include "actors/rules/play_statistics.hpp"
#include "engines/games/bitmap.hpp"
#include "engines/games/instance_messages.hpp"
#include "engines/games/message_pipe.hpp"
#include "messages/text.hpp"
#include "tests/fuzz/fuzz_target.hpp"

namespace rgc::testing {
namespace {

std::vector<std::string> rpc_samples() {
  const episode played{
      .outcome = outcome::lost,
      .frames = 30,
      .actions = 3,
      .final_state = {{"area", "cave"}, {"position", {3, 4}}, {"score", 2}, {"progress", 0.5}},
      .inputs = {{{.keys = {"a"}}, {.pointer = pointer_input{0.5, 0.5}}, {}},
                 {{0, 0}, {2, 1}, {0, 2}, {1, 2}}},
      .events = {{7, "coin"}},
      .samples = {{0, {"cave", 0}}, {8, {"hall", 2}}},
      .pictures = {{30}},
      .missing = {"art.png"}};
  auto crashed = played;
  crashed.fault = fault{.message = "it threw"};
  const auto png = to_base64(encode_png({2, 2, std::vector<bitmap::pixel>(4)}));
  std::vector<std::string> lines;
  for (const auto& message : std::vector<rpc::instance_message>{
           rpc::ready{"1"}, rpc::alive{}, rpc::ask_policy{"{}", true}, rpc::failed{"no"},
           rpc::played{played, {png}, true}, rpc::played{crashed, {png}}})
    lines.push_back(json_text(message));
  return lines;
}

bool take_rpc_line(std::string_view line) try {
  auto message = decode_instance_message(line);
  auto* report = std::get_if<rpc::played>(&message);
  if (report == nullptr)
    return true;
  const playtest_plan plan{.game = {.policy = script{}},
                           .targets = {{"expert.score.median", 0, 9}},
                           .goals = {{"goal",
                                      expectation::always,
                                      {{"coin", comparison_op::emitted}},
                                      {{"score", comparison_op::rose}},
                                      1}}};
  const auto played = checked_episode(std::move(*report), request_for(plan, episode_slot{}));
  const auto summary = summarise(plan, {}, played);
  play_tally{}.add(summary, played);
  tidied(played.inputs);
  for (const auto& each : played.pictures)
    decode_png(each.png);
  // Whatever is measured goes into an event, which must come back.
  const event fact = rollouts_measured{{report_on({summary, summary}, plan.targets, plan.goals)}};
  decode_stored_event(json_text(encode_event(fact)));
  return true;
} catch (const peer_failure&) {
  return false;
}

} // namespace

fuzz_target rpc_line_target() {
  return {rpc_samples, take_rpc_line};
}

} // namespace rgc::testing
