// What keeps a game in a person's own browser off the network.
//
// Headers do it, but for WebRTC, which few browsers let a header close. So each page starts with
// guard/main.js, which removes it, and nothing that lacks the guard can run a script or be framed.
#pragma once

#include "engines/agents/http/message.hpp"

namespace rgc {

/// A frame with no address of its own shows this page, which is empty.
inline constexpr std::string_view blank_page_path = "/.rgc/blank.html";

/// A game's page. `opening` is markup that comes after the guard and before the game, and `framer`
/// is the one other origin that may show it, if any.
http_response confined_page(std::string page, std::string_view opening, const std::string& framer);

/// Anything else that a game's origin answers.
http_response confined_file(int status, std::string_view media_type, std::string content);

} // namespace rgc
