#include "runtime/web/served_game.hpp"

#include "actors/files/version_files.hpp"
#include "actors/roles/run_plan.hpp"
#include "engines/games/game_build.hpp"
#include "engines/games/html/web_path.hpp"
#include "messages/errors.hpp"
#include "runtime/web/game_confinement.hpp"
#include "runtime/web/joined_modules.hpp"
#include "runtime/web/request_parts.hpp"

namespace rgc {
namespace {

constexpr std::string_view recorder_path = "/.rgc/recorder.js";

} // namespace

served_game::served_game(const blob_store& blobs, const run_state& state, const edition& version)
    : blobs_(blobs), game_(plan_with(state, blobs, version.kit).game),
      files_(files_of(blobs, state, version.version).whole()) {
  // A page may load these itself, though they are stored beside its version.
  for (const auto& script : {version.kit.policy, version.kit.probe, state.start.preload})
    if (script)
      files_[script->name] = {script->blob};
  if (game_.build.empty())
    return;
  const scratch_folder sources;
  check_out(blobs, files_, sources.path());
  game_.folder = sources.path();
  const game_build built{game_, {}};
  if (built.problem())
    throw input_error("{}", *built.problem());
  files_ = snapshot(blobs, built.output());
}

void served_game::record_for(const std::string& dashboard, seed chance) {
  dashboard_ = dashboard;
  const json setup{{"dashboard", dashboard},
                   {"seed", chance},
                   {"preload", game_.preload},
                   {"probe", game_.probe}};
  recorder_ = fmt::format("{{\nconst recorderSetup = {};\n{}}}\n", json_text(setup),
                          joined_modules("runtime/web/recorder/main.js"));
}

http_response served_game::respond(const http_request& request) const {
  const auto path = path_of(request);
  // A service worker could make up pages that no policy confines.
  if (request.method != "GET" || request.headers.contains("service-worker"))
    return confined_file(403, "text/plain", "");
  if (path == recorder_path)
    return confined_file(200, script_type, recorder_);
  if (path == blank_page_path)
    return confined_page("<!doctype html>", "", dashboard_);
  const auto file = requested_file(path);
  const auto found = files_.find(file);
  if (found == files_.end())
    return confined_file(404, "text/plain", "");
  const auto type = web_media_type(file);
  // A page that a script fetches is data.
  if (type != html_type || header_of(request, "sec-fetch-dest") == "empty")
    return confined_file(200, type, blobs_.get(found->second.blob));
  return confined_page(
      blobs_.get(found->second.blob),
      recorder_.empty() ? "" : fmt::format(R"(<script src="{}"></script>)", recorder_path),
      dashboard_);
}

std::string served_game::entry() const {
  return game_.entry == "index.html" ? "/" : "/" + game_.entry;
}

game_server::game_server(std::shared_ptr<const served_game> game, descriptor listener,
                         const visitor& player)
    : url_(fmt::format("http://{}:{}{}", player.host(), port_of(listener), game->entry())),
      server_(
          std::move(listener),
          [game = std::move(game), player](const http_request& request, http_connection& client) {
            const visitor who{header_of(request, "host"), client.peer()};
            // Another name for this address would be another site's way in, by DNS rebinding. The
            // port is not compared, since a tunnel may change it.
            const bool is_own_name =
                player.is_local() ? who.is_local() : who.host() == player.host();
            client.respond(is_own_name && who.address == player.address ? game->respond(request)
                                                                        : http_response{403});
          },
          browser_limits) {}

} // namespace rgc
