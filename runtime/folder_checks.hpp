// What every command asks of a folder before it writes there.
#pragma once

#include "engines/sandbox/files.hpp"

namespace rgc {

/// Whether `path` is `folder` or lies below it, once links are resolved.
bool is_inside(const fs::path& path, const fs::path& folder);

/// These throw an `input_error` that names `option`, which gave `out`.
void require_new_or_empty(std::string_view option, const fs::path& out);
void require_outside(std::string_view option, const fs::path& out, std::string_view kind,
                     const fs::path& source);

} // namespace rgc
