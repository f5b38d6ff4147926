#pragma once

#include "engines/agents/provider/trouble.hpp"

namespace rgc {

/// A family of APIs, and the conventions of its maker's own tools.
struct vendor {
  const char* base_url;
  const char* base_url_variable;
  const char* key_variable;
  const char* key_header;
  const char* key_prefix;
};

inline constexpr vendor openai_vendor{"https://api.openai.com/v1", "OPENAI_BASE_URL",
                                      "OPENAI_API_KEY", "authorization", "Bearer "};
inline constexpr vendor anthropic_vendor{"https://api.anthropic.com", "ANTHROPIC_BASE_URL",
                                         "ANTHROPIC_API_KEY", "x-api-key", ""};

/// Where requests go, and the key that they carry.
struct endpoint {
  vendor maker;
  std::string base_url;
  /// Empty for a server that needs none, and when a CLI brings its own login.
  std::string key;
  /// Names the key or login in messages.
  std::string credential;

  bool is_makers_own() const { return base_url == maker.base_url; }

  /// A POST of JSON to `path`, with the key.
  http_request request(std::string_view path, std::string body) const;

  /// Takes the key out of a server's complaint, which may repeat it.
  trouble without_key(trouble found) const;

  /// Throws a `host_fault` that names the cause.
  [[noreturn]] void stop_run(const trouble& cause) const;

  /// For a trouble that waiting does not mend: stops the run if only the user can mend it, and else
  /// gives the call's problem. If no request of the call has been `answered`, a refusal means a
  /// wrong setting, and every other call would fail alike.
  std::string give_up(const trouble& cause, bool answered) const;
};

/// Fills in what the settings leave empty from the environment and the maker's defaults. Throws
/// `input_error` for an unusable URL, or if a variable that the settings name is not set.
endpoint find_endpoint(const vendor& maker, const std::string& base_url,
                       const std::string& key_variable);

/// Throws `input_error` if the endpoint is the maker's own and there is no key for it.
void require_key(const endpoint& provider);

} // namespace rgc
