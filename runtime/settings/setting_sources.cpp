#include "runtime/settings/setting_sources.hpp"

#include "engines/agents/user_folders.hpp"
#include "messages/errors.hpp"
#include "messages/text.hpp"
#include "runtime/settings/toml_text.hpp"
#include "runtime/settings/user_files.hpp"

#include <algorithm>

namespace rgc {
namespace {

constexpr std::array settings_of_game_paths{"game.entry", "game.policy", "game.probe",
                                            "game.preload", "tuning.file"};

void require_readable(const json& tables) {
  all_settings scratch;
  read_settings(tables, scratch);
  for (const auto* setting : settings_of_game_paths)
    for (const auto& path : value_at(tables, setting))
      if (mentions_any(path.get<std::string>(), {"\\"}))
        throw input_error("in {}, write / for \\", setting);
}

void require_fit_for_game(const json& tables) {
  require_readable(tables);
  for (const auto& [key, value] : tables.items())
    if (key != "brief" && key != "game" && key != "tuning" && key != "targets")
      throw input_error(
          "a game's folder may set only brief, [game], [tuning] and [targets]; put {} "
          "in {} or in a file named by --config",
          key, user_config_file().string());
  for (const auto* setting : settings_of_game_paths)
    for (const auto& path : value_at(tables, setting))
      if (const auto normal = fs::path{path.get<std::string>()}.lexically_normal();
          normal.is_absolute() || (!normal.empty() && *normal.begin() == ".."))
        throw input_error("{} must be a relative path inside the game's folder, not {}", setting,
                          normal.string());
}

/// Makes paths absolute, since they are relative to where they were written and a run may be
/// resumed from anywhere. A game's script that is not found there is looked for in the game.
void anchor_paths(json& tables, const fs::path& base) {
  const auto anchor = [&](const std::string& pointer, std::string_view prefix, auto applies) {
    const json::json_pointer at{pointer};
    if (!tables.contains(at) || !tables[at].is_string())
      return;
    const auto text = tables[at].get<std::string>();
    if (text.size() > prefix.size() && text.starts_with(prefix) &&
        applies(text.substr(prefix.size())))
      tables[at] = std::string{prefix} +
                   fs::absolute(base / text.substr(prefix.size())).lexically_normal().string();
  };
  const auto always = [](const std::string&) { return true; };
  const auto exists = [&](const std::string& path) { return fs::exists(base / path); };
  const auto is_path = [&](const std::string& program) {
    return program.find('/') != std::string::npos || fs::is_regular_file(base / program);
  };
  for (const auto* script : {"/game/policy", "/game/probe", "/game/preload"})
    anchor(script, "", exists);
  for (const auto* folder : {"/prompts", "/assets/library"})
    anchor(folder, "", always);
  for (const auto* program : {"/assets/command", "/engines/browser", "/engines/godot"})
    anchor(program, "", is_path);
  for (const std::string who : {"default", "designer", "builder", "player", "reviewer"}) {
    anchor("/agents/" + who + "/agent", "command:", is_path);
    anchor("/agents/" + who + "/program", "", is_path);
    anchor("/agents/" + who + "/login", "", always);
  }
}

json file_tables(const fs::path& file) {
  auto tables = parse_toml(read_named_file(file, largest_text_file), file, require_readable);
  anchor_paths(tables, file.parent_path());
  return tables;
}

json tables_setting(const std::string& key, const json& value) {
  auto tables = parse_toml(key + " = 0", "--set " + key);
  auto* leaf = &tables;
  while (leaf->is_object() && !leaf->empty())
    leaf = &leaf->front();
  *leaf = value;
  return tables;
}

/// A value is read as TOML where it can be, so that --set agents.default.model=x needs no quotes.
json assignment_tables(const std::string& key, const std::string& value) try {
  return parse_toml(key + " = " + value, "--set");
} catch (const input_error&) {
  return tables_setting(key, value);
}

/// Lays `over` on `under`, key by key.
void merge_tables(json& under, const json& over) {
  for (const auto& [who, choice] : value_at(over, "agents").items())
    if (replaces_agent(choice, text_at(under, "agents." + who + ".agent")))
      under["agents"].erase(who);
  under.merge_patch(over);
}

json user_tables() {
  std::error_code unreachable;
  return fs::exists(user_config_file(), unreachable) ? file_tables(user_config_file())
                                                     : json::object();
}

json config_tables(const arguments& given) {
  return given.has("--config") ? file_tables(given.text("--config")) : json::object();
}

json with_options(json tables, const arguments& given) {
  auto options = json::object();
  for (const auto& assignment : given.all("--set")) {
    const auto equals = assignment.find('=');
    if (equals == std::string::npos)
      throw input_error("--set takes KEY=VALUE, not '{}'", assignment);
    merge_tables(options,
                 assignment_tables(assignment.substr(0, equals), assignment.substr(equals + 1)));
  }
  for (const auto& [setting, value, is_text] : given.overrides) {
    // TOML has no .5 or 03.
    const auto number = number_in(value);
    options.merge_patch(is_text       ? tables_setting(setting, value)
                        : number >= 0 ? tables_setting(setting, *number)
                                      : assignment_tables(setting, value));
  }
  anchor_paths(options, fs::current_path());
  merge_tables(tables, options);
  return tables;
}

} // namespace

fs::path user_config_file() {
  return user_folder("XDG_CONFIG_HOME", ".config") / "rgc/config.toml";
}

json game_tables(std::string_view text, const fs::path& file) {
  return parse_toml(text, file, require_fit_for_game);
}

json command_line_tables(const arguments& given) {
  return with_options(config_tables(given), given);
}

all_settings settings_from(const arguments& given, const json& from_game) {
  auto tables = user_tables();
  merge_tables(tables, from_game);
  auto config = config_tables(given);
  // A file's own list of numbers or targets is meant whole.
  for (const auto* part : {"tuning", "targets"})
    if (config.contains(part))
      tables.erase(part);
  merge_tables(tables, with_options(std::move(config), given));
  all_settings settings;
  read_settings(tables, settings);
  return settings;
}

} // namespace rgc
