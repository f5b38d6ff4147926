#include "runtime/web/served_game.hpp"

#include "actors/files/version_files.hpp"
#include "actors/roles/run_plan.hpp"
#include "engines/games/game_build.hpp"
#include "engines/games/html/web_path.hpp"
#include "messages/errors.hpp"
#include "messages/text.hpp"
#include "runtime/web/joined_modules.hpp"
#include "runtime/web/request_parts.hpp"

namespace rgc {
namespace {

constexpr std::string_view recorder_path = "/.rgc/recorder.js";
constexpr auto game_policy =
    "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; form-action 'none'; "
    "sandbox allow-scripts allow-same-origin allow-pointer-lock allow-modals";

/// After the doctype, since anything before that would put the page into quirks mode.
void add_recorder(std::string& page) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  constexpr std::size_t start_of_page = 4096;
  const auto doctype = lower_case(page.substr(0, start_of_page)).find("<!doctype");
  const auto at = doctype != std::string::npos        ? page.find('>', doctype) + 1
                  : page.starts_with(byte_order_mark) ? byte_order_mark.size()
                                                      : 0;
  page.insert(at, fmt::format(R"(<script src="{}"></script>)", recorder_path));
}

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
  const auto file = requested_file(path);
  const auto found = files_.find(file);
  http_response response{200, {{"content-type", std::string{web_media_type(file)}}}};
  // A service worker could make up pages that no policy confines.
  if (request.method != "GET" || request.headers.contains("service-worker"))
    response.status = 403;
  else if (path == recorder_path)
    response.body = recorder_;
  else if (found == files_.end())
    response.status = 404;
  else
    response.body = blobs_.get(found->second.blob);
  if (response.ok() && !recorder_.empty() && web_media_type(file) == html_type)
    add_recorder(response.body);
  response.headers.insert(
      {{"content-security-policy",
        fmt::format("{}; frame-ancestors 'self' {}", game_policy, dashboard_)},
       // Where the browser knows it, this also closes WebRTC and DNS prefetching.
       {"connection-allowlist", "(response-origin)"},
       {"x-dns-prefetch-control", "off"},
       {"cross-origin-resource-policy", "same-origin"},
       {"cache-control", "no-store"}});
  return response;
}

std::string served_game::entry() const {
  return game_.entry == "index.html" ? "/" : "/" + game_.entry;
}

game_server::game_server(std::shared_ptr<const served_game> game, descriptor listener,
                         const std::string& host, const std::string& visitor)
    : authority_(fmt::format("{}:{}", host, port_of(listener))),
      url_("http://" + authority_ + game->entry()),
      server_(
          std::move(listener),
          [this, game = std::move(game), visitor](const http_request& request,
                                                  http_connection& client) {
            // Another name for this address would be another site's way in, by DNS rebinding.
            const bool expected =
                header_of(request, "host") == authority_ && client.peer() == visitor;
            client.respond(expected ? game->respond(request) : http_response{403});
          },
          browser_limits) {}

} // namespace rgc
