#pragma once

#include "messages/episode.hpp"

namespace rgc {

/// The call that threw, or nothing if the fault has no stack. A message may hold numbers that
/// differ from play to play, but this does not.
std::string place_of(const fault& cause);

/// The message, and below it the first few calls with their files and lines.
std::string message_with_calls(const fault& cause);

} // namespace rgc
