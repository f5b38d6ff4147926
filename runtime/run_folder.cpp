#include "runtime/run_folder.hpp"

#include "actors/roles/game_folder.hpp"
#include "engines/games/engine_support.hpp"
#include "messages/errors.hpp"
#include "runtime/settings/game_source.hpp"
#include "runtime/spool.hpp"

#include <thread>

namespace rgc {
namespace {

/// Whether the game's own rgc.toml, with its comments, still says all that the edition needs.
bool describes(const std::string& toml, const run_settings& wanted, json implied) {
  all_settings own;
  implied.merge_patch(game_tables(toml, "rgc.toml"));
  read_settings(implied, own);
  for (const auto& [named, job] :
       {std::pair{&game_settings::policy, "policy"}, {&game_settings::probe, "probe"}})
    if (const auto usual = usual_script_name(wanted.game.engine, job);
        (own.run.game.*named).empty() && wanted.game.*named == usual)
      own.run.game.*named = usual;
  return game_toml(own.run) == game_toml(wanted);
}

} // namespace

std::shared_ptr<journal> open_run(const std::string& folder, open_as mode) {
  if (!fs::is_directory(folder))
    throw input_error("there is no run at {}: no such folder", folder);
  if (!is_run_folder(folder))
    throw input_error("{} is not a run's folder; 'rgc run' names the one that it makes", folder);
  auto log = std::make_shared<journal>(folder, mode);
  if (log->head().events == 0)
    throw input_error("the run {0} has not begun. If it was stopped while it was being set up, "
                      "start it again with 'rgc run ... --dir {0}'",
                      folder);
  return log;
}

bool has_begun(const fs::path& folder) try {
  return is_run_folder(folder) && journal{folder, open_as::reader}.head().events > 0;
} catch (const user_facing_error&) {
  return true;
}

void take_spooled_preferences(const std::string& folder, journal& log) {
  drain_spool(folder, log.blobs(), [&](const event& fact) {
    if (!std::holds_alternative<run_ended>(fact))
      log.append(encode_event(fact));
    return true;
  });
}

void wait_on_owner(const std::string& folder, const journal& log,
                   const std::function<bool()>& done) {
  const auto until = deadline_in(std::chrono::minutes{1});
  while (!done() && log.owned_elsewhere()) {
    if (std::chrono::steady_clock::now() > until)
      throw host_fault(
          "the process that owns {} has not answered for a minute; the request stays in its spool",
          folder);
    std::this_thread::sleep_for(std::chrono::milliseconds{20});
  }
}

run_state state_at_round(const journal& log, const arguments& given) {
  return given.has("--round") ? state_after_round(log, given.count("--round")) : replay(log);
}

run_state state_after_round(const journal& log, int round) {
  auto state = replay(log, round);
  if (state.history.empty() || state.history.back().round != round)
    throw input_error("the run has no finished round {}; see 'rgc status'", round);
  return state;
}

edition playable_edition(const run_state& state) {
  if (!state.best && !state.start.game)
    throw input_error("the run has not made a playable version yet");
  return state.best.value_or(state.brought());
}

file_tree exported_files(const journal& log, const run_state& state) {
  const auto version = playable_edition(state);
  auto files = with_companions(shipped_tree(log.blobs(), state, version.version), log.blobs(),
                               state, version);
  const auto implied = settings_of_project([&](const char* name) {
    return files.contains(name) ? std::optional{log.blobs().get(files[name].blob)} : std::nullopt;
  });
  if (const auto& own = state.start.game_toml;
      own && describes(log.blobs().get(*own), settings_for(state, version), implied))
    files["rgc.toml"] = {*own};
  return files;
}

} // namespace rgc
