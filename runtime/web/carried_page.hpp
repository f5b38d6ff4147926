#pragma once

#include "messages/json.hpp"

#include <set>

namespace rgc {

/// A page that carries what a server would answer, and so opens with no server and no network.
/// It holds each resource once, in the order added, so add what the first screen needs first.
struct carried_page {
  carried_page();

  /// Both return the bytes that it took.
  std::size_t add(const std::string& path, const json& content);
  std::size_t add_file(const std::string& path, const std::string& content);

  std::string html;
  std::set<std::string> paths;
};

} // namespace rgc
