// Keys and credentials, which stay on the user's machine even if nothing ignores them.
#pragma once

#include <string>

namespace rgc {

/// Whether a part of this path is a well-known store of keys or credentials.
bool is_secret_path(const std::string& path);

/// Whether the name is a usual one for a secret, though a game's own file may have it too, as
/// Babylon's `sky.env` does.
bool may_be_secret(const std::string& path);

/// Whether keys are saved under names of this kind, so that `holds_private_key` is worth asking.
bool may_hold_private_key(const std::string& path);
bool holds_private_key(std::string_view content);

} // namespace rgc
