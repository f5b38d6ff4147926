// Windows and macOS find hero.png when asked for Hero.PNG. Linux, web servers and Godot's exported
// packs do not.
#pragma once

#include "messages/episode.hpp"

#include <set>

namespace rgc {

/// The paths that an episode's game failed to load, as far as the episode tells.
std::set<std::string> failed_references(const episode& played);

/// If a file of the game differs from `reference` in case alone, a sentence that names both.
std::optional<std::string> wrong_case_in(const game_setup& game, const std::string& reference);

} // namespace rgc
