#pragma once

#include "actors/playtest/recurrence.hpp"

namespace rgc {

/// The request that plays a finding's episode.json or a trajectory again, if the text is either.
std::optional<episode_request> request_to_replay(std::string_view text);

/// The same episode, with its actions read as a policy's are. Throws `std::invalid_argument`.
std::string with_checked_actions(std::string_view text);

/// Nothing for a trajectory.
std::optional<saved_finding> finding_saved_in(std::string_view text);

} // namespace rgc
