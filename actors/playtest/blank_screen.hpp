#pragma once

#include "actors/playtest/shorten.hpp"

namespace rgc {

/// A screen of one flat colour after these inputs, which neither time nor any input brings back. A
/// fade or a dark cut scene passes.
symptom blank_screen_symptom(const input_record& played);

/// The inputs that lead to a blank screen which lasts, if one of a replay's pictures shows one.
std::optional<input_record> inputs_to_blank_screen(const play_function& play,
                                                   const rollouts& played, episode_slot game,
                                                   const episode& filmed);

} // namespace rgc
