#include "runtime/settings/game_source.hpp"

#include "engines/games/engine_support.hpp"
#include "messages/errors.hpp"
#include "messages/nearest_name.hpp"
#include "messages/saved_text.hpp"
#include "messages/text.hpp"
#include "runtime/folder_checks.hpp"
#include "runtime/settings/game_scripts.hpp"
#include "runtime/settings/user_files.hpp"

namespace rgc {
namespace {

std::vector<std::string> names_in_folder(const fs::path& folder) {
  std::vector<std::string> names;
  std::error_code absent;
  for (const auto& entry : fs::directory_iterator(folder, absent))
    names.push_back(entry.path().filename());
  std::ranges::sort(names);
  return names;
}

void require_page(const fs::path& folder, game_settings& game) {
  const auto real = fs::canonical(folder);
  if (!fs::exists(real / game.entry) && fs::exists(game.entry) && is_inside(game.entry, folder))
    game.entry = fs::canonical(game.entry);
  game.entry = (real / game.entry).lexically_normal().lexically_relative(real);
  if ((game.build.empty() && !fs::is_regular_file(folder / game.entry)) ||
      !is_inside(folder / game.entry, folder))
    throw input_error("{} has no {} and no {}; if the game starts at another page, name it in "
                      "game.entry{}",
                      folder.string(), game.entry, support_of(engine_kind::godot).project->file,
                      suggestion(game.entry, names_in_folder(folder)));
}

void require_project(const fs::path& folder, const engine_support& engine) {
  const auto& format = engine.project.value();
  const auto project = read_from_game(fs::canonical(folder), format.file, largest_script);
  if (!project)
    throw input_error("{} has no {}, and so is no {} project", folder.string(), format.file,
                      engine.title);
  refuse_utf16(*project, (folder / format.file).native());
  if (const auto problem = format.problem(*project))
    throw input_error("{} {}", (folder / format.file).string(), *problem);
}

void require_no_browser_settings(const game_settings& game) {
  if (!game.build.empty() || !game.preload.empty() || game.entry != game_settings{}.entry)
    throw input_error("game.build, game.preload and game.entry are for browser games; a {} "
                      "project starts at its main scene",
                      support_of(game.engine).title);
}

/// Windows ignores case, and its editor adds an extension that it then hides.
void require_no_misnamed_toml(const fs::path& folder) {
  for (const auto& name : names_in_folder(folder))
    if (const auto lower = lower_case(name); lower == "rgc.toml" || lower == "rgc.toml.txt")
      throw input_error("{} would be ignored; rename it to rgc.toml", (folder / name).string());
}

std::string read_brief(const fs::path& file) {
  if (file.extension() == ".html" || file.filename() == "rgc.toml" ||
      engine_of_game([&](const char* name) { return file.filename() == name; }) !=
          engine_kind::html)
    throw input_error("{} is part of a game; name the game's folder instead", file.string());
  return std::string{trimmed(read_text_file(file))};
}

void open_folder(const arguments& given, const fs::path& folder, game_source& source) {
  source.folder = fs::canonical(folder);
  source.toml = read_from_game(*source.folder, "rgc.toml", largest_text_file);
  auto tables = settings_of_project(
      [&](const char* name) { return read_from_game(*source.folder, name, largest_script); });
  if (source.toml)
    tables.merge_patch(game_tables(*source.toml, folder / "rgc.toml"));
  else
    require_no_misnamed_toml(folder);
  source.settings = settings_from(given, tables);
  if (auto& game = source.settings.run.game; game.engine == engine_kind::html)
    require_page(folder, game);
  else
    require_project(folder, support_of(game.engine));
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
  if (source.settings.run.game.engine != engine_kind::html)
    require_no_browser_settings(source.settings.run.game);
  return source;
}

json settings_of_project(const std::function<std::optional<std::string>(const char* name)>& read) {
  const auto engine = engine_of_game([&](const char* name) { return read(name).has_value(); });
  const auto& format = support_of(engine).project;
  if (!format)
    return json::object();
  return {{"game", {{"engine", engine}, {"viewport", format->window(read(format->file).value())}}}};
}

} // namespace rgc
