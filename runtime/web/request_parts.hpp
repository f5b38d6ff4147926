#pragma once

#include "engines/agents/http/message.hpp"

#include <fmt/format.h>

namespace rgc {

/// Empty if the request has no such header.
inline std::string header_of(const http_request& request, const std::string& name) {
  const auto found = request.headers.find(name);
  return found == request.headers.end() ? "" : found->second;
}

inline std::string path_of(const http_request& request) {
  return request.target.substr(0, request.target.find('?'));
}

/// The value of a query's parameter, where that needs no decoding.
inline std::string query_value(const http_request& request, std::string_view name) {
  const auto& target = request.target;
  for (const char before : {'?', '&'})
    if (const auto at = target.find(fmt::format("{}{}=", before, name)); at != std::string::npos) {
      const auto start = at + name.size() + 2;
      return target.substr(start, target.find('&', start) - start);
    }
  return "";
}

} // namespace rgc
