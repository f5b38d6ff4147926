#include "engines/games/html/html_support.hpp"

#include "engines/games/game_build.hpp"
#include "engines/games/html/browser_program.hpp"
#include "engines/games/html/html_player.hpp"

#include <deque>

namespace rgc {
namespace {

engine_program browser_for_sandbox(const engine_options& options, const std::stop_token&) {
  engine_program browser{find_browser(options.browser)};
  if (const auto folder = browser.path.parent_path(); !folder.string().starts_with("/usr/"))
    browser.shown = mount{folder, folder};
  return browser;
}

game_preparer game_builder(const engine_options&) {
  // A search comes back to the same few values, so their builds are kept.
  constexpr std::size_t builds_kept = 4;
  return [kept = std::deque<std::shared_ptr<const game_build>>{}](
             game_setup& game, const std::stop_token& stop) mutable -> std::optional<std::string> {
    if (game.build.empty())
      return std::nullopt;
    const auto built = shared_build(game, stop);
    std::erase(kept, built);
    kept.push_back(built);
    if (kept.size() > builds_kept)
      kept.pop_front();
    game.folder = built->output();
    game.overlay.clear();
    game.build.clear();
    return built->problem();
  };
}

} // namespace

engine_support html_support() {
  return {.title = "browser",
          .script_extension = ".js",
          .smallest_game = {{"index.html", "<p>rgc"}},
          // A page compiles the game anew, and starts cold.
          .smallest_job = 4,
          .require_program = browser_for_sandbox,
          .make_preparer = game_builder,
          .make_player = make_html_player};
}

} // namespace rgc
