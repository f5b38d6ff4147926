#include "engines/games/godot/project_file.hpp"

#include "messages/text.hpp"

#include <algorithm>

namespace rgc {

std::optional<std::string> project_setting(std::string_view project, std::string_view path) {
  std::optional<std::string> value;
  std::string section;
  for (const auto untrimmed : split_lines(project)) {
    const auto line = trimmed(untrimmed);
    const auto equals = line.find('=');
    if (line.starts_with('[') && line.ends_with(']'))
      section = std::string{line.substr(1, line.size() - 2)} + "/";
    else if (equals != line.npos && section + std::string{trimmed(line.substr(0, equals))} == path)
      value = trimmed(line.substr(equals + 1, line.find(" ;", equals) - equals - 1));
  }
  return value;
}

std::optional<std::string> project_problem(std::string_view project) {
  constexpr int format_of_godot_4 = 5;
  if (project.starts_with("\xEF\xBB\xBF"))
    return "starts with a byte order mark, which Godot misreads. Save it as UTF-8 without one";
  if (project.find('\0') != project.npos)
    return "is not UTF-8 text. Save it as UTF-8";
  const auto format = number_in(project_setting(project, "config_version").value_or(""));
  if (format && *format < format_of_godot_4)
    return "is a Godot 3 project, and rgc plays Godot 4. Convert a copy first: godot "
           "--convert-3to4";
  if (project_setting(project, "application/config/features").value_or("").find("\"C#\"") !=
      std::string::npos)
    return "is a C# project, and rgc plays GDScript projects only";
  if (project_setting(project, "application/run/main_scene").value_or("\"\"") == "\"\"")
    return "names no main scene. Set run/main_scene under [application]";
  return std::nullopt;
}

std::array<unsigned, 2> project_window(std::string_view project) {
  const auto side = [&](const std::string& name, double usual) {
    constexpr double shortest = 64;
    constexpr double longest = 4096;
    for (const auto& key : {"window_" + name + "_override", "viewport_" + name})
      if (const auto length =
              number_in(project_setting(project, "display/window/size/" + key).value_or(""));
          length > 0)
        return static_cast<unsigned>(std::clamp(*length, shortest, longest));
    return static_cast<unsigned>(usual);
  };
  return {side("width", 1152), side("height", 648)};
}

} // namespace rgc
