#pragma once

#include <string>

namespace rgc {

/// What bubblewrap's words alone do not tell.
struct namespace_switches {
  /// Debian's kernel.unprivileged_userns_clone is 0.
  bool unprivileged_off = false;
  /// System calls are filtered, as in a Docker container.
  bool has_seccomp_filter = false;
};

namespace_switches switches_of_this_machine();

/// The cause of what bubblewrap said when it failed, and its fix.
std::string sandbox_remedy(std::string_view complaint, namespace_switches switches);

/// The same, for one that failed inside a sandbox which had started.
std::string nested_sandbox_remedy(std::string_view complaint);

} // namespace rgc
