#pragma once

#include "actors/playtest/playtest_plan.hpp"
#include "actors/rules/run_state.hpp"

namespace rgc {

/// The episode in what the recorder reported, with a sample of the whole observation after each
/// step. The game could have written any of it, so this throws `input_error` unless it makes sense.
episode recorded_episode(const json& reported);

/// An episode that a person played, as an event, and the trajectory that this names. The same
/// episode always gives the same id, so a page may send it again when it has had no answer.
std::pair<person_played, std::string> play_event(const run_state& state, const version_id& version,
                                                 seed chance, const episode& played);

} // namespace rgc
