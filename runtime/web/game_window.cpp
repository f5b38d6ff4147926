#include "runtime/web/game_window.hpp"

#include "actors/files/version_files.hpp"
#include "actors/roles/run_plan.hpp"
#include "engines/games/engine_support.hpp"
#include "store/file_tree.hpp"

namespace rgc {

game_window::game_window(const blob_store& blobs, const run_state& state, const edition& version,
                         const engine_options& options) {
  check_out(blobs, played_tree(blobs, state, version.version), project_.path());
  auto game = plan_with(state, blobs, version.kit).game;
  game.folder = project_.path();
  std::packaged_task<void(std::stop_token)> play{[game, options](const std::stop_token& stop) {
    support_of(game.engine).play_in_window(game, options, stop);
  }};
  closed_ = play.get_future();
  player_ = std::jthread{std::move(play)};
}

bool game_window::is_open() const {
  if (closed_.wait_for(std::chrono::seconds{0}) != std::future_status::ready)
    return true;
  closed_.get();
  return false;
}

} // namespace rgc
