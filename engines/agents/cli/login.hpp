// A subscription login stays on the host, in the file where the user's own CLI keeps it. The proxy
// adds its token to each request, and refreshes it there.
#pragma once

#include "engines/agents/http/client.hpp"
#include "engines/sandbox/files.hpp"
#include "messages/json.hpp"

namespace rgc {

/// How one CLI keeps its login, and how its maker refreshes one.
struct login_format {
  /// The dotted paths of the tokens in the file.
  const char* access_token;
  const char* refresh_token;
  const char* refresh_url;
  /// When the access token ends, in seconds since 1970, if the login says.
  std::optional<double> (*expiry)(const json& saved);
  /// The fields of a request to refresh it, beside the grant's own.
  json (*client)(const json& saved);
  /// Puts what such a request was granted into the login.
  void (*take_grant)(json& saved, const json& grant);
};

class subscription_login {
public:
  /// An empty `refresh_url` means the maker's. Throws `input_error` if the file holds no login.
  subscription_login(const fs::path& file, const login_format& format,
                     const std::string& refresh_url);

  /// What the file holds now. Throws `host_fault` if the user has logged out.
  json saved() const;

  /// Sends a request with the access token, which is first refreshed if it has expired, and again
  /// if it is refused. If that fails, the response says why. No token is in the response.
  http_response send(http_request request, const transfer_options& options,
                     const std::stop_token& stop) const;

private:
  /// Replaces the `stale` access token, unless someone else has. Gives the response if that fails.
  std::optional<http_response> refresh(const std::string& stale, const std::stop_token& stop) const;
  http_response without_tokens(http_response response, const json& login) const;

  fs::path file_;
  login_format format_;
  std::string refresh_url_;
};

} // namespace rgc
