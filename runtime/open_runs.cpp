#include "runtime/open_runs.hpp"

#include "actors/roles/game_folder.hpp"
#include "actors/rules/promotion.hpp"
#include "actors/rules/resumption.hpp"
#include "messages/embedded.hpp"
#include "messages/errors.hpp"
#include "messages/text.hpp"
#include "runtime/folder_checks.hpp"
#include "runtime/run_folder.hpp"
#include "runtime/settings/agent_checks.hpp"
#include "runtime/settings/game_files.hpp"
#include "runtime/settings/seal.hpp"

namespace rgc {
namespace {

constexpr int default_rounds = 3;

void require_known_prompts(const fs::path& folder) {
  if (!fs::is_directory(folder))
    throw input_error("the setting prompts names {}, which is not a folder", folder.string());
  for (const auto& entry : fs::directory_iterator(folder))
    if (entry.path().extension() == ".md" &&
        !embedded_files().contains("config/prompts/" + entry.path().filename().string()))
      throw input_error("{} overrides no prompt; docs/prompts.md lists their names",
                        entry.path().string());
}

run_started first_event(const game_source& source, const blob_store& blobs,
                        const news_listener& say) {
  const auto store = [&](const std::optional<script>& given) {
    return given ? std::optional{stored_script{given->name, blobs.put(given->source)}}
                 : std::nullopt;
  };
  run_started start{.format = run_format, .settings = source.settings.run};
  if (!start.settings.rounds && !start.settings.budget.hours)
    start.settings.rounds = default_rounds;
  start.rules = rules_version;
  start.seal = seal_of(start.settings);
  start.kit = {store(source.policy), store(source.probe), start.settings.game.profiles};
  start.preload = store(source.preload);
  file_tree supplies;
  if (source.folder) {
    const game_files files{source};
    const auto stored = [&](const file_listing& listed) {
      return without_companions(snapshot(blobs, files.folder, listed), start.kit, start.preload);
    };
    start.game = put_tree(blobs, stored(files.sorted.own));
    supplies = stored(files.sorted.supplies);
    std::ranges::for_each(files.remarks(), say);
  }
  start.supplies = put_tree(blobs, supplies);
  if (source.task)
    start.task = stored_task(*source.task, blobs);
  if (source.toml)
    start.game_toml = blobs.put(*source.toml);
  if (!start.settings.prompts.empty())
    start.prompts = put_tree(blobs, snapshot(blobs, start.settings.prompts));
  return start;
}

/// The run's settings with the changes that the command line asks for.
all_settings resumed_settings(const std::string& folder, const arguments& given,
                              const run_state& state, bool sealed) {
  const auto asked = command_line_tables(given);
  all_settings settings{state.settings, settings_from(given).host};
  if (!sealed) {
    if (!asked.contains("agents"))
      throw input_error(
          "{} was not started by this user on this machine, so its agents are not trusted. "
          "Name them again, as in 'rgc resume {} --agent NAME'",
          folder, folder);
    const auto own = settings_from(given).run;
    settings.run.agents = own.agents;
    settings.run.assets = own.assets;
    if (own.budget.cost_usd)
      settings.run.budget.cost_usd = own.budget.cost_usd;
  }
  read_settings(asked, settings);
  if (const auto name = fixed_setting_changed(state.settings, settings.run))
    throw input_error("the setting {} is fixed when a run starts; a resume can change rounds, "
                      "budget, agents and assets",
                      *name);
  if (asked.contains(json::json_pointer{"/budget/hours"}) && !asked.contains("rounds") &&
      state.settings.rounds <= state.rounds_done())
    settings.run.rounds.reset();
  return settings;
}

} // namespace

void require_runnable(const game_source& source) {
  const auto& settings = source.settings.run;
  if (!source.folder && trimmed(settings.brief).empty())
    throw input_error(
        "there is nothing to start from: name a game's folder or a brief file, or give --brief");
  require_usable_agents(settings, {source.folder.has_value(), source.policy.has_value()});
  if (source.folder)
    std::ignore = tunable_text{settings.tuning, [&](const std::string& file) {
                                 return read_beneath(*source.folder, file, largest_blob);
                               }};
  if (source.folder) {
    const game_files files{source};
    files.folder.require_storable(files.sorted.own_and_supplies());
  }
  if (!settings.prompts.empty())
    require_known_prompts(settings.prompts);
}

void require_outside_game(const fs::path& folder, const game_source& source) {
  if (source.task)
    require_outside("--dir", folder, "task", source.task->path);
  if (source.folder)
    require_outside("--dir", folder, "game", *source.folder);
}

std::shared_ptr<journal> begin_run(const std::string& folder, const game_source& source,
                                   const news_listener& say) {
  require_outside_game(folder, source);
  if (!is_run_folder(folder))
    require_new_or_empty("--dir", folder);
  fs::create_directories(folder);
  auto log = std::make_shared<journal>(folder, open_as::owner);
  if (log->head().events > 0)
    throw input_error(
        "{0} already holds a run; carry it on with 'rgc resume {0}', or name another --dir",
        folder);
  log->append(encode_event(first_event(source, log->blobs(), say)));
  return log;
}

std::shared_ptr<journal> reopen_run(const std::string& folder, const arguments& given,
                                    bool cost_is_capped) {
  auto log = open_run(folder, open_as::owner);
  take_spooled_preferences(folder, *log);
  const auto state = replay(*log);
  const bool finished = state.ended && state.ended->cause == end_cause::finished;
  const bool sealed = is_sealed(*log, state);
  const auto settings = resumed_settings(folder, given, state, sealed);
  if (!finished || json(settings.run) != json(state.settings)) {
    const auto version = state.best.value_or(state.brought());
    auto checked = settings.run;
    checked.tuning = version.tuning;
    if (cost_is_capped)
      checked.budget.cost_usd = 0;
    require_usable_agents(checked, {!version.version.hex.empty(), version.kit.policy.has_value()});
    // What a stranger's agent left half done is not carried on.
    if (!sealed)
      remove_tree(fs::path{folder} / "calls");
    log->append(encode_event(run_resumed{settings.run, seal_of(settings.run), rules_version}));
  }
  return log;
}

} // namespace rgc
