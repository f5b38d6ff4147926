#include "engines/sandbox/sandbox_remedy.hpp"

#include "engines/sandbox/files.hpp"
#include "messages/text.hpp"

#include <linux/seccomp.h>
#include <sys/prctl.h>

namespace rgc {
namespace {

// Ubuntu's own profile has the same name and the same path, so it must go first.
constexpr auto apparmor_remedy =
    "Allow them for bubblewrap and what it starts: if /etc/apparmor.d/bwrap-userns-restrict "
    "exists, "
    "run 'sudo ln -s /etc/apparmor.d/bwrap-userns-restrict /etc/apparmor.d/disable/; sudo "
    "apparmor_parser -R /etc/apparmor.d/bwrap-userns-restrict'. Then write 'abi <abi/4.0>, profile "
    "bwrap /usr/bin/bwrap flags=(unconfined) { userns, }' to /etc/apparmor.d/bwrap and run 'sudo "
    "apparmor_parser -r /etc/apparmor.d/bwrap'.";

} // namespace

namespace_switches switches_of_this_machine() {
  constexpr auto debian_switch = "/proc/sys/kernel/unprivileged_userns_clone";
  return {fs::exists(debian_switch) && read_file(debian_switch).starts_with('0'),
          ::prctl(PR_GET_SECCOMP) == SECCOMP_MODE_FILTER};
}

std::string sandbox_remedy(std::string_view complaint, namespace_switches switches) {
  const auto says = [&](auto... words) { return mentions_any(complaint, {words...}); };
  if (says("Unknown option"))
    return "This bubblewrap is too old. Install 0.7 or later, as Debian 12 and Ubuntu 24.04 have.";
  // Bubblewrap goes on to suggest setuid, so this comes first.
  if (says("does not support"))
    return "This kernel has no user namespaces, as under WSL 1. Use one that has, such as WSL 2's.";
  if (says("setuid"))
    return "This bubblewrap is installed setuid, or with file capabilities. Take those away "
           "('sudo chmod u-s /usr/bin/bwrap; sudo setcap -r /usr/bin/bwrap'), so that it uses user "
           "namespaces.";
  if (says("RTM_NEWADDR", "RTM_NEWLINK", "uid map"))
    return "AppArmor restricts user namespaces here, as on Ubuntu 24.04. " +
           std::string{apparmor_remedy};
  if (says("mount proc"))
    return "This container masks parts of /proc. Start it with --security-opt "
           "systempaths=unconfined.";
  if (says("make / slave"))
    return says("Permission denied")
               ? "This container's AppArmor profile forbids mounts. Start it with --security-opt "
                 "apparmor=unconfined."
               : "The root folder is no mount point, as in a chroot. Bind-mount it on itself "
                 "before entering it, or use a container.";
  if (says("ENOSPC"))
    return "The limit on namespaces is used up, or is 0. Raise it: sudo sysctl -w "
           "user.max_user_namespaces=15000";
  if (says("namespace") && switches.unprivileged_off)
    return "User namespaces are switched off for all but root. Switch them on: sudo sysctl -w "
           "kernel.unprivileged_userns_clone=1";
  if (says("namespace", "pivot_root") && switches.has_seccomp_filter)
    return "A seccomp filter forbids namespaces, as Docker's does. Start the container with "
           "--security-opt seccomp=unconfined; in a systemd unit, drop RestrictNamespaces.";
  if (says("namespace"))
    return "This process may make no user namespace, as happens in a chroot and under some SELinux "
           "policies. Run rgc outside it, or in a container that allows them.";
  return "Run 'bwrap --unshare-all --ro-bind / / true' to see whether bubblewrap works at all.";
}

std::string nested_sandbox_remedy(std::string_view complaint) {
  if (mentions_any(complaint, {"ENOSPC"}))
    return sandbox_remedy(complaint, {});
  return "Ubuntu's AppArmor profile for bubblewrap forbids namespaces inside a sandbox. " +
         std::string{apparmor_remedy};
}

} // namespace rgc
