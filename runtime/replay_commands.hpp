#pragma once

#include "actors/playtest/playtest.hpp"
#include "runtime/command.hpp"

namespace rgc {

/// For each finding of `rgc playtest`, the shell command that shows it again. With no --out, the
/// inputs that it reads are saved in the user's cache.
std::vector<std::string> replay_commands(const arguments& given, const playtest_result& result);

} // namespace rgc
