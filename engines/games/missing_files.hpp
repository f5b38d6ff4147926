// What a game asks for in vain.
#pragma once

#include "engines/sandbox/files.hpp"

#include <set>

namespace rgc {

/// The file under `root` that only a system which ignores case would open. Links to folders are not
/// followed, since they may lead out of the game.
std::optional<fs::path> file_in_any_case(const fs::path& root, const fs::path& reference);

/// Adds an address, or a path in `root`, to a list that stays short. One in the wrong case is added
/// even to a full list, since it makes a finding.
void add_missing(std::set<std::string>& missing, const fs::path& root, std::string_view what);

} // namespace rgc
