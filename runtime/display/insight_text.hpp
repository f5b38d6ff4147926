#pragma once

#include "actors/playtest/insight.hpp"

namespace rgc {

/// What a playtest's insight says, as text for people.
std::string insight_text(const insight& seen);

/// A sequence of inputs on one line, such as "wait 2.0 s, ArrowLeft ×3, Space". Of a longer one
/// than `most_parts`, the end is given.
std::string inputs_text(const input_record& inputs, std::size_t most_parts);

} // namespace rgc
