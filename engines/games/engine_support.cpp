#include "engines/games/engine_support.hpp"

#include "engines/games/godot/godot_support.hpp"
#include "engines/games/html/html_support.hpp"

namespace rgc {

const engine_support& support_of(engine_kind kind) {
  static const std::map<engine_kind, engine_support> engines{
      {engine_kind::html, html_support()},
      {engine_kind::godot, godot_support()},
  };
  return engines.at(kind);
}

engine_kind engine_of_game(const std::function<bool(const char* name)>& has_file) {
  for (const auto kind : all_of_enum<engine_kind>())
    if (const auto& project = support_of(kind).project; project && has_file(project->file))
      return kind;
  return engine_kind::html;
}

} // namespace rgc
