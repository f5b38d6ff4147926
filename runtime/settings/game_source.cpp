#include "runtime/settings/game_source.hpp"

#include "engines/games/godot/project_file.hpp"
#include "messages/errors.hpp"
#include "messages/private_files.hpp"
#include "messages/text.hpp"

#include <boost/algorithm/string/replace.hpp>

namespace rgc {
namespace {

constexpr std::size_t largest_text_file = std::size_t{1} << 20;
constexpr std::size_t largest_script = std::size_t{16} << 20;

/// A file of the game; one that exists but leads out of the folder is an error.
std::optional<std::string> read_from_game(const fs::path& folder, const fs::path& name,
                                          std::size_t limit) {
  const auto path = folder / name;
  if (!fs::exists(path))
    return std::nullopt;
  const auto real = fs::canonical(path).lexically_relative(folder);
  auto content = has_private_part(real) ? std::nullopt : read_beneath(folder, real, limit);
  if (!content)
    throw input_error("{} must be a readable file inside the game's folder", path.string());
  return content;
}

/// Only the user's own settings can hold an absolute path.
script load_script(const fs::path& folder, const fs::path& named, const std::string& job) {
  if (named.is_absolute()) {
    const auto name = is_inside(named, folder)
                          ? fs::weakly_canonical(named).lexically_relative(folder)
                          : fs::path{job}.replace_extension(named.extension());
    return script{name, read_file(named)};
  }
  const auto name = named.lexically_normal();
  if (auto source = read_from_game(folder, name, largest_script))
    return script{name, std::move(*source)};
  throw input_error("the {} {} does not exist, here or in {}", job, named.string(),
                    folder.string());
}

/// A Godot game's own scripts may have these names, so one counts only if it has `method`.
std::optional<script> usual_script(const fs::path& folder, const std::string& name,
                                   std::string_view method) {
  auto source = read_from_game(folder, name, largest_script);
  if (!source || (name.ends_with(".gd") && !mentions_any(*source, {method})))
    return std::nullopt;
  return script{name, std::move(*source)};
}

void load_scripts(game_source& source) {
  const auto& folder = *source.folder;
  const auto& game = source.settings.run.game;
  source.policy = game.policy.empty()
                      ? usual_script(folder, usual_script_name(game.engine, "policy"), "func act")
                      : load_script(folder, game.policy, "policy");
  if (!source.policy)
    source.policy = usual_script(folder, "policy.py", "");
  source.probe = game.probe.empty() ? usual_script(folder, usual_script_name(game.engine, "probe"),
                                                   "func agent_observe")
                                    : load_script(folder, game.probe, "probe");
  if (!game.preload.empty())
    source.preload = load_script(folder, game.preload, "preload");
  const bool is_godot = game.engine == engine_kind::godot;
  if (source.policy && source.policy->name.ends_with(is_godot ? ".js" : ".gd"))
    throw input_error("{} cannot play this engine's games; write a {} or a policy.py",
                      source.policy->name, usual_script_name(game.engine, "policy"));
  if (is_godot && source.probe && !source.probe->name.ends_with(".gd"))
    throw input_error("the probe of a Godot game is a .gd file, and {} is not", source.probe->name);
}

void require_page(const fs::path& folder, game_settings& game) {
  const auto real = fs::canonical(folder);
  if (!fs::exists(real / game.entry) && fs::exists(game.entry) && is_inside(game.entry, folder))
    game.entry = fs::canonical(game.entry);
  game.entry = (real / game.entry).lexically_normal().lexically_relative(real);
  if ((game.build.empty() && !fs::is_regular_file(folder / game.entry)) ||
      !is_inside(folder / game.entry, folder))
    throw input_error("{} has no {} and no {}; if the game starts at another page, name it in "
                      "game.entry",
                      folder.string(), game.entry, godot_project_file);
}

void require_project(const fs::path& folder, const std::optional<std::string>& project) {
  if (!project)
    throw input_error("{} has no {}, and so is no Godot project", folder.string(),
                      godot_project_file);
  if (const auto problem = project_problem(*project))
    throw input_error("{} {}", (folder / godot_project_file).string(), *problem);
}

void require_no_browser_settings(const game_settings& game) {
  if (!game.build.empty() || !game.preload.empty() || game.entry != game_settings{}.entry)
    throw input_error("game.build, game.preload and game.entry are for browser games; a Godot "
                      "project starts at its main scene");
}

void open_folder(const arguments& given, const fs::path& folder, game_source& source) {
  source.folder = fs::canonical(folder);
  source.toml = read_from_game(*source.folder, "rgc.toml", largest_text_file);
  const auto project = read_from_game(*source.folder, godot_project_file, largest_script);
  auto tables = project ? settings_of_project(*project) : json::object();
  if (source.toml)
    tables.merge_patch(game_tables(*source.toml, folder / "rgc.toml"));
  source.settings = settings_from(given, tables);
  if (auto& game = source.settings.run.game; game.engine == engine_kind::godot)
    require_project(folder, project);
  else
    require_page(folder, game);
  load_scripts(source);
}

void open_task(const arguments& given, const fs::path& folder, game_source& source) {
  source.task = read_task(folder);
  source.settings = settings_from(given, source.task->tables);
  if (source.settings.run.game.engine != source.task->tables["game"]["engine"].get<engine_kind>())
    throw input_error("the task {} sets its own engine; leave out --engine", folder.string());
  prepare_assets(*source.task, source.settings.run.assets);
}

} // namespace

std::string read_brief(const fs::path& file) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (file.extension() == ".html" || file.filename() == "rgc.toml" ||
      file.filename() == godot_project_file)
    throw input_error("{} is part of a game; name the game's folder instead", file.string());
  if (fs::is_regular_file(file) && fs::file_size(file) > largest_text_file)
    throw input_error("the brief {} is larger than 1 MiB", file.string());
  auto text = read_file(file);
  if (text.find('\0') != std::string::npos || json::parse(json_text(text)) != text)
    throw input_error("the brief {} is not UTF-8 text; save it as UTF-8", file.string());
  boost::replace_all(text, "\r\n", "\n");
  std::ranges::replace(text, '\r', '\n');
  return std::string{
      trimmed(text.substr(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0))};
}

game_source open_game(const arguments& given) {
  const fs::path named = given.text("GAME");
  game_source source;
  if (!given.has("GAME"))
    source.settings = settings_from(given);
  else if (benchmark_of_task(named))
    open_task(given, named, source);
  else if (fs::is_directory(named))
    open_folder(given, named, source);
  else if (fs::exists(named))
    source.settings = settings_from(given, {{"brief", read_brief(named)}});
  else
    throw input_error("there is no game folder or brief file at {}", named.string());
  if (source.settings.run.game.engine == engine_kind::godot)
    require_no_browser_settings(source.settings.run.game);
  return source;
}

json settings_of_project(std::string_view project) {
  return {{"game", {{"engine", engine_kind::godot}, {"viewport", project_window(project)}}}};
}

bool is_inside(const fs::path& path, const fs::path& folder) {
  const auto relative =
      fs::weakly_canonical(fs::absolute(path)).lexically_relative(fs::canonical(folder));
  return !relative.empty() && *relative.begin() != "..";
}

} // namespace rgc
