#pragma once

#include <cstdlib>
#include <string>

namespace rgc {

/// An environment variable's value, or an empty text.
inline std::string variable(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  return value != nullptr ? value : "";
}

} // namespace rgc
