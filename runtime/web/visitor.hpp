#pragma once

#include <string>

namespace rgc {

/// Who asked, and how they reach this server.
struct visitor {
  /// The Host header, such as "localhost:7000".
  std::string authority;
  std::string address;

  std::string host() const { return authority.substr(0, authority.find(':')); }
  /// Then names under .localhost reach the same port, through a tunnel too.
  bool is_local() const { return host() == "localhost" || host() == "127.0.0.1"; }
};

} // namespace rgc
