#include "runtime/web/game_confinement.hpp"

#include "engines/games/html/web_path.hpp"
#include "messages/embedded.hpp"
#include "messages/text.hpp"
#include "runtime/web/joined_modules.hpp"

#include <boost/algorithm/string.hpp>

namespace rgc {
namespace {

http_response with_policy(int status, std::string_view media_type, std::string body,
                          std::string_view policy) {
  return {status,
          {{"content-type", std::string{media_type}},
           {"content-security-policy",
            fmt::format("default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; "
                        "frame-src 'self'; object-src 'none'; form-action 'none'; {}",
                        policy)},
           // Where the browser knows it, this also closes WebRTC and DNS prefetching.
           {"connection-allowlist", "(response-origin)"},
           {"x-dns-prefetch-control", "off"},
           {"cross-origin-resource-policy", "same-origin"},
           {"cache-control", "no-store"}},
          std::move(body)};
}

/// Empty if it has none, and so is meant for quirks mode.
std::string doctype_of(const std::string& page) {
  constexpr std::size_t start_of_page = 4096;
  const auto start = lower_case(page.substr(0, start_of_page)).find("<!doctype");
  const auto end = page.find('>', start);
  return end == std::string::npos ? "" : page.substr(start, end + 1 - start);
}

/// Makes it the tag of an unknown element. A script reads the same text as before.
void disarm_tag(std::string& page, const std::string& tag) {
  boost::find_format_all(page, boost::first_finder(tag, boost::is_iequal{}), [](const auto& found) {
    return fmt::format(R"({}\u{:04x})", std::string{found.begin(), found.end() - 1},
                       int{found.back()});
  });
}

/// Leaves no element that has a window of its own. guard/markup.js does so for later markup.
void replace_frames(std::string& page) {
  for (const std::string start : {"<", "</"}) {
    boost::ireplace_all(page, start + "iframe", start + "rgc-iframe");
    for (const auto* name : {"frameset", "object", "embed"})
      disarm_tag(page, start + name);
  }
}

} // namespace

http_response confined_page(std::string page, std::string_view opening, const std::string& framer) {
  // It is part of the page, since a page goes on without a script that fails to load.
  static const auto guard = fmt::format("<script>{}</script><script>{}</script>",
                                        joined_modules("runtime/web/guard/main.js"),
                                        embedded_file("runtime/web/guard/check.js"));
  if (constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
      page.starts_with(byte_order_mark))
    page.erase(0, byte_order_mark.size());
  replace_frames(page);
  // The doctype is copied, since a game may have a script before it. A second one is ignored.
  page.insert(0, fmt::format("{}{}{}", doctype_of(page), guard, opening));
  return with_policy(200, html_type, std::move(page),
                     "sandbox allow-scripts allow-same-origin allow-pointer-lock allow-modals; "
                     "require-trusted-types-for 'script'; trusted-types default; "
                     "frame-ancestors 'self' " +
                         framer);
}

http_response confined_file(int status, std::string_view media_type, std::string content) {
  // A worker obeys the policy of its script, and would not start in a sandbox.
  return with_policy(status, media_type, std::move(content),
                     media_type == script_type ? "frame-ancestors 'none'"
                                               : "frame-ancestors 'none'; sandbox");
}

} // namespace rgc
