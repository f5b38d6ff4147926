#pragma once

#include "engines/environment.hpp"
#include "engines/sandbox/files.hpp"

namespace rgc {

/// The folder that an environment variable names, or else `usual` in the user's home.
inline fs::path user_folder(const std::string& name, const fs::path& usual) {
  const fs::path named = variable(name);
  return named.is_absolute() ? named : fs::absolute(variable("HOME") / usual);
}

} // namespace rgc
