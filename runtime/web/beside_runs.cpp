#include "runtime/web/beside_runs.hpp"

#include "messages/errors.hpp"
#include "runtime/settings/setting_sources.hpp"
#include "runtime/stop_signal.hpp"
#include "runtime/web/dashboard.hpp"

#include <unistd.h>

namespace rgc {

exit_status with_dashboard(const arguments& given, const std::string& folder,
                           const std::function<exit_status()>& work) {
  if (!given.has("--serve")) {
    if (given.has("--port"))
      throw input_error("--port needs --serve");
    return work();
  }
  const dashboard served{folder, "127.0.0.1", port_in(given), settings_from(given).host};
  fmt::print(stderr, "Dashboard: {}\n", served.url());
  auto status = exit_status::done;
  try {
    status = work();
  } catch (const std::exception&) {
    served.wait_for_pages();
    throw;
  }
  if (::isatty(STDIN_FILENO) == 1 && ::isatty(STDOUT_FILENO) == 1 && !stop_was_signalled()) {
    fmt::print("Dashboard:  {} (Ctrl-C stops serving)\n", served.url());
    wait_for_stop_signal();
  } else {
    served.wait_for_pages();
  }
  return status;
}

} // namespace rgc
