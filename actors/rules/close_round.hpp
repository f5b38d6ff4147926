#pragma once

#include "actors/rules/run_state.hpp"

namespace rgc {

/// The last contest against the incumbent that was measured, or null.
const contest* measured_contest(const round_state& round);

/// The open round as it closes: a first version loses numbers that brought it a veto.
round_state as_decided(const run_state& state);

/// The part of the fold that turns the open round into history, a best version and open issues.
void close_round(run_state& state, const round_decided& decision);

} // namespace rgc
