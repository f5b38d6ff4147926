#include "runtime/batch/batch_options.hpp"
#include "runtime/batch/drive_batch.hpp"
#include "runtime/folder_checks.hpp"
#include "runtime/open_runs.hpp"
#include "runtime/run_folder.hpp"
#include "runtime/run_options.hpp"
#include "runtime/web/beside_runs.hpp"

namespace rgc {
namespace {

struct named_game {
  batch_game entry;
  bool begun = false;
  /// Absent if it has begun, or has a problem.
  std::optional<game_source> source;
};

/// A folder's name, or a brief file's without its extension.
batch_game entry_for(const fs::path& game) {
  auto path = fs::absolute(game).lexically_normal();
  if (!path.has_filename())
    path = path.parent_path();
  const std::string name = fs::is_regular_file(path) ? path.stem() : path.filename();
  if (!is_usable_run_name(name))
    throw input_error("a batch cannot hold a run called '{}'; rename {}", name, game.string());
  return {name, path, not_set_up};
}

batch_record record_in(const fs::path& folder) {
  if (is_batch_folder(folder))
    return read_batch(folder);
  const auto is_own_file = [](const fs::directory_entry& entry) {
    const auto name = entry.path().filename();
    return name == "batch.lock" || name == "batch.new";
  };
  if (!fs::is_directory(folder) ||
      !std::ranges::all_of(fs::directory_iterator{folder}, is_own_file))
    require_new_or_empty("--dir", folder);
  return {};
}

void open_named_game(named_game& game, arguments given, const batch_record& record) {
  std::optional<game_source> source;
  try {
    given.values["GAME"] = {game.entry.source};
    auto checked = source.emplace(open_game(given));
    if (record.budget.cost_usd)
      checked.settings.run.budget.cost_usd = record.budget.cost_usd;
    require_runnable(checked);
  } catch (const std::runtime_error& error) {
    game.entry.problem = error.what();
    return;
  }
  require_outside_game(given.text("--dir"), *source);
  game.source = std::move(source);
}

/// Adds the games to the record, or finds them there.
std::vector<named_game> enter_games(const arguments& given, batch_record& record) {
  std::vector<named_game> games;
  std::set<std::string> names;
  for (const auto& path : given.all("GAME")) {
    named_game game{entry_for(path)};
    const auto& name = game.entry.name;
    const auto known = std::ranges::find(record.games, name, &batch_game::name);
    game.begun = has_begun(fs::path{given.text("--dir")} / name);
    if (!names.insert(name).second ||
        (game.begun && known != record.games.end() && known->source != game.entry.source))
      throw input_error("{} and {} would both be run as '{}'; rename one, or link to it by another "
                        "name",
                        known->source, game.entry.source, name);
    if (game.begun)
      game.entry.problem.clear();
    else
      open_named_game(game, given, record);
    (known == record.games.end() ? record.games.emplace_back() : *known) = game.entry;
    games.push_back(std::move(game));
  }
  return games;
}

exit_status start_batch(const arguments& given) {
  if (!given.has("--dir"))
    throw input_error("'rgc batch' needs --dir DIR, the folder that will hold the runs");
  const auto folder = given.text("--dir");
  auto record = with_limits(record_in(folder), given);
  const auto games = enter_games(given, record);
  if (std::ranges::none_of(games, [](const named_game& game) { return game.source.has_value(); })) {
    const auto unusable = std::ranges::find(games, false, &named_game::begun);
    if (unusable != games.end())
      throw input_error("{}: {}", unusable->entry.name, unusable->entry.problem);
    throw input_error(
        "{0} already holds these runs; carry them on with 'rgc resume {0}', or name another --dir",
        folder);
  }
  batch_driver driver{folder, record, given};
  for (const auto& game : games) {
    if (game.source)
      driver.begin(game.entry.name, *game.source);
    else
      driver.resume(game.entry.name, {});
  }
  return driver.carry_on();
}

} // namespace

command batch_command() {
  std::vector<parameter> parameters{
      {"GAME", "", "Games' folders or brief files; --cost-usd and the like are for each", "", true},
      {"--dir", "DIR", "Holds a run for each GAME, under its name"}};
  for (const auto& options : {batch_options(), new_run_options()})
    std::ranges::copy(options, std::back_inserter(parameters));
  return {"batch", "Run many games at once, on one pool and one budget", parameters,
          [](const arguments& given) {
            return with_dashboard(given, given.text("--dir"), [&] { return start_batch(given); });
          }};
}

} // namespace rgc
