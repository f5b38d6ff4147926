#pragma once

#include "messages/action.hpp"

namespace rgc {

/// As in JavaScript, where a policy writes `pointer: aiming && {x, y}`.
bool is_truthy(const json& value);

/// Brings what is asked for into the one form that is played and recorded. Throws a
/// `std::invalid_argument` that says what is wrong with it.
action action_from(const json& asked);

/// The same for a policy's action, which throws an `episode_fault` instead.
action checked_action(const json& asked);

/// The observation's `actions`. A game may label them, or mean something else by the word, and
/// neither is a player's fault. Those that name no duration get `usual_ms`.
std::vector<action> offered_actions(const json& state, double usual_ms = action{}.duration_ms);

} // namespace rgc
