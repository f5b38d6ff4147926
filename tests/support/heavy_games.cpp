#include "tests/support/heavy_games.hpp"

#include "engines/sandbox/files.hpp"

namespace rgc::test {

game_setup heavy_game(engine_kind engine, const bilingual& when_drawn) {
  auto game = fixture_game(engine == engine_kind::godot ? "campaign" : "shadows", engine);
  game.viewport = {160, 90};
  if (engine == engine_kind::godot) {
    game.overlay["options.gd"] =
        "static func when_drawn(state: Dictionary) -> void:\n\t" + when_drawn.gdscript + "\n";
    return game;
  }
  game.overlay["options.js"] = "export function whenDrawn(state) { " + when_drawn.javascript + " }";
  for (const std::string name : {"three.module.js", "three.core.js"})
    game.overlay[name] = package_file("three/build/" + name);
  return game;
}

std::string package_file(const std::string& path) {
  return read_file(fs::path{RGC_SOURCE} / "tests/node_modules" / path);
}

} // namespace rgc::test
