#pragma once

#include <string>

namespace rgc {

/// An embedded module and all that it imports, as one plain script. It knows named imports from
/// relative paths, and `export` before a declaration; modules must not import in a circle.
std::string joined_modules(const std::string& entry);

} // namespace rgc
