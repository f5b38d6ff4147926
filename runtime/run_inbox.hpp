// A run's `inbox` call, as both `rgc answer` and the dashboard find and answer it.
#pragma once

#include "engines/agents/inbox.hpp"

namespace rgc {

/// The call for which the run has taken no answer yet, though one may be kept for it.
std::optional<waiting_call> inbox_call_of(const fs::path& run);

/// Hands in the call's answer.json, which is judged alike whether or not the run is going.
submission hand_in_answer(const fs::path& run, const waiting_call& call);

} // namespace rgc
