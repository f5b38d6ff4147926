#pragma once

#include "engines/agents/http/message.hpp"
#include "messages/errors.hpp"
#include "messages/json.hpp"

namespace rgc {

/// What was asked for does not exist, or does not any more.
class not_found : public user_facing_error {
public:
  using user_facing_error::user_facing_error;
};

inline not_found unknown_address() {
  return not_found("there is nothing at that address");
}

inline http_response json_reply(const json& body, int status = 200) {
  return {status, {{"content-type", "application/json"}}, json_text(body)};
}

/// Anything but a picture goes out as plain text, so that nothing from a run is ever a page.
inline http_response file_reply(std::string_view name, std::string content) {
  return {200,
          {{"content-type", name.ends_with(".png") ? "image/png" : "text/plain; charset=utf-8"}},
          std::move(content)};
}

} // namespace rgc
