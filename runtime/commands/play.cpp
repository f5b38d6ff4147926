#include "engines/games/engine_support.hpp"
#include "runtime/display/terminal.hpp"
#include "runtime/run_folder.hpp"
#include "runtime/settings/setting_sources.hpp"
#include "runtime/stop_signal.hpp"
#include "runtime/web/dashboard.hpp"
#include "runtime/web/game_window.hpp"
#include "runtime/web/replies.hpp"
#include "runtime/web/served_game.hpp"

namespace rgc {
namespace {

exit_status play_game(const arguments& given) {
  const int port = port_in(given);
  const auto log = open_run(given.text("RUN"), open_as::reader);
  const auto state = state_at_round(*log, given);
  const auto version = playable_edition(state);
  catch_stop_signals();
  if (support_of(state.settings.game.engine).play_in_window != nullptr) {
    const game_window window{log->blobs(), state, version, settings_from(given).host.engines};
    while (window.is_open() && !stop_was_signalled())
      std::this_thread::sleep_for(std::chrono::milliseconds{100});
    return exit_status::done;
  }
  auto game = std::make_shared<served_game>(log->blobs(), state, version);
  const game_server served{std::move(game), listen_on_loopback(port), {"127.0.0.1", "127.0.0.1"}};
  fmt::print("Open {} in a browser. Ctrl-C stops serving it.\n", printable(served.url()));
  std::fflush(stdout);
  wait_for_stop_signal();
  return exit_status::done;
}

} // namespace

command play_command() {
  return {"play",
          "Play a run's best version, in your browser or in a Godot window",
          {run_parameter, round_option, port_option, config_option, set_option},
          play_game};
}

} // namespace rgc
