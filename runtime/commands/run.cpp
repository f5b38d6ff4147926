#include "engines/agents/user_folders.hpp"
#include "messages/errors.hpp"
#include "runtime/drive_run.hpp"
#include "runtime/folder_checks.hpp"
#include "runtime/open_runs.hpp"
#include "runtime/run_options.hpp"
#include "runtime/web/beside_runs.hpp"

#include <fmt/chrono.h>

namespace rgc {
namespace {

fs::path new_run_folder(const game_source& source) {
  fs::path parent = "runs";
  if (source.folder && is_inside(parent, *source.folder))
    parent = user_folder("XDG_STATE_HOME", ".local/state") / "rgc/runs";
  if (source.folder && is_inside(parent, *source.folder))
    throw input_error(
        "the game's folder holds every usual place for a run; name another with --dir");
  fs::create_directories(parent);
  const auto name = fmt::format("{}-{:%Y%m%d-%H%M%S}",
                                source.folder ? source.folder->filename().string()
                                : source.task ? source.task->name()
                                              : "game",
                                fmt::localtime(std::time(nullptr)));
  auto folder = parent / name;
  for (int copy = 2; !fs::create_directory(folder); ++copy)
    folder = parent / fmt::format("{}-{}", name, copy);
  return folder;
}

exit_status start_run(const arguments& given) {
  const auto source = open_game(given);
  require_runnable(source);
  run_host host{source.settings.host, given};
  const auto folder = given.has("--dir") ? given.text("--dir") : new_run_folder(source).string();
  return with_dashboard(given, folder, [&] {
    const auto say = [&](const std::string& remark) { host.display.line(remark); };
    return drive_run(host, folder, begin_run(folder, source, say), given.has("--json"));
  });
}

} // namespace

command run_command() {
  auto parameters = new_run_options();
  parameters.insert(
      parameters.begin(),
      {{"[GAME]", "", "A game's folder, a brief file or a benchmark's task; it is never modified"},
       {"--dir", "RUN", "The run's folder (default: a new one under runs/)"}});
  return {"run", "Improve a game, or make one from a brief, round by round", parameters, start_run};
}

} // namespace rgc
