#include "engines/games/html/game_site.hpp"

#include "engines/games/html/game_code.hpp"
#include "engines/games/html/web_path.hpp"
#include "engines/games/missing_files.hpp"
#include "messages/embedded.hpp"
#include "messages/errors.hpp"
#include "messages/private_files.hpp"
#include "messages/saved_text.hpp"
#include "messages/text.hpp"

namespace rgc {
namespace {

/// Its base64 form must fit in one DevTools message, of which Chromium takes 100 MiB.
constexpr std::size_t largest_served_file = std::size_t{72} << 20;
constexpr auto harness_page =
    R"(<!doctype html><link rel="icon" href="data:,"><script type="module" src="main.js"></script>)";

/// A charset in the header would overrule a page's own word, which its scripts and styles follow.
std::string_view stated_type(std::string_view type, const std::string& body) {
  constexpr std::size_t searched_by_browsers = 1024;
  const auto bare = type.substr(0, type.find(';'));
  if (bare == type ||
      (type == html_type && mentions_any(lower_case(body.substr(0, searched_by_browsers)),
                                         {"<meta charset", "html; charset="})))
    return bare;
  return is_utf8(body) ? type : bare;
}

web_response harness_file(std::string_view name) {
  if (name.empty())
    return {200, html_type, harness_page};
  const auto found = embedded_files().find(fmt::format("engines/games/html/page/{}", name));
  if (found == embedded_files().end())
    return {404};
  return {200, script_type, std::string{found->second}};
}

} // namespace

bool game_site::show(const game_setup& game) {
  bool stale = std::exchange(entry_, game.entry) != game.entry;
  folder_ = game.folder;
  overlay_.clear();
  for (const auto& [name, text] : game.overlay) {
    const auto path = fs::path{name}.lexically_normal();
    overlay_[path] = text;
    stale |= changing_.insert(path).second;
  }
  promises_hooks_ = game.probe && mentions_hooks(game.probe->source);
  lasting_code_has_hooks_ &= !stale;
  missing_.clear();
  return stale;
}

std::optional<web_response> game_site::respond(std::string_view url) {
  if (!url.starts_with(game_origin) || !url.substr(game_origin.size()).starts_with('/')) {
    note_missing(url);
    return std::nullopt;
  }
  const auto path = url.substr(0, url.find_first_of("?#")).substr(game_origin.size());
  if (path.starts_with(harness_path))
    return harness_file(path.substr(harness_path.size()));
  const auto file = requested_file(path);
  // The Python harness's copy of the bridge would replace the one that is already there.
  if (file.filename() == "game_agent_bridge.js")
    return web_response{200, script_type};
  auto body = read(file);
  // With no body, Chromium would show an error page of its own, which the harness cannot reach.
  if (!body)
    return web_response{404, html_type, "<p>Not found"};
  const auto type = web_media_type(file);
  // Not images: one that was kept is there at once, which a game could notice.
  const bool lasting = (type == script_type || type == style_type) && !changing_.contains(file);
  if (type == script_type || type == html_type) {
    (lasting ? lasting_code_has_hooks_ : promises_hooks_) |= mentions_hooks(*body);
    *body = type == html_type ? page_with_tracked_imports(*body) : with_tracked_imports(*body);
  }
  const auto stated = stated_type(type, *body);
  return web_response{200, stated, std::move(*body), lasting};
}

std::optional<std::string> game_site::read(const fs::path& relative) try {
  if (const auto found = overlay_.find(relative); found != overlay_.end())
    return found->second;
  std::error_code absent;
  // The second test is for a link with a harmless name.
  const bool is_private =
      has_private_part(relative) || has_private_part(fs::canonical(folder_ / relative, absent));
  auto body = is_private ? std::nullopt : read_beneath(folder_, relative, largest_served_file);
  if (!body && relative != "favicon.ico")
    note_missing(relative.string());
  return body;
} catch (const input_error&) {
  note_missing(fmt::format("{} (a browser can be given no file over {} MiB)", relative.string(),
                           largest_served_file >> 20));
  return std::nullopt;
}

void game_site::note_missing(std::string_view what) {
  add_missing(missing_, folder_, what);
}

} // namespace rgc
