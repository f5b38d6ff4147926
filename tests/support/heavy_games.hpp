// Small games of the heavy kinds. Each takes 80 s to win, in eight levels.
#pragma once

#include "tests/support/sample_games.hpp"

namespace rgc::test {

/// three.js with shadows and post-processing, or a Godot campaign that `_draw` draws. `when_drawn`
/// runs in its drawing code, with the game's `state`.
game_setup heavy_game(engine_kind engine, const bilingual& when_drawn = {"", "pass"});

/// A file of tests/node_modules.
std::string package_file(const std::string& path);

} // namespace rgc::test
