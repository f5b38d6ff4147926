#include "messages/errors.hpp"
#include "runtime/display/terminal.hpp"
#include "runtime/settings/setting_sources.hpp"
#include "runtime/stop_signal.hpp"
#include "runtime/web/dashboard.hpp"

namespace rgc {
namespace {

exit_status serve_dashboard(const arguments& given) {
  const auto folder = given.has("DIR")           ? given.text("DIR")
                      : fs::is_directory("runs") ? "runs"
                                                 : ".";
  if (!fs::is_directory(folder))
    throw input_error("there is no folder {}; name one that holds runs, or a run", folder);
  const auto address = given.text("--host", "127.0.0.1");
  catch_stop_signals();
  const dashboard served{folder, address, port_in(given), settings_from(given).host};
  if (given.has("--json"))
    print_json({{"url", served.url()}});
  else
    fmt::print("Open {} in a browser. Ctrl-C stops serving.\n", served.url());
  if (!address.starts_with("127."))
    fmt::print(stderr, "Other machines can connect, unencrypted. Whoever has the token can steer "
                       "these runs.\n");
  std::fflush(stdout);
  wait_for_stop_signal();
  return exit_status::done;
}

} // namespace

command serve_command() {
  return {"serve",
          "Watch, play, vote and steer in a browser",
          {{"[DIR]", "", "A folder of runs, or one run (default: runs/, or else this folder)"},
           port_option,
           {"--host", "ADDRESS", "An IPv4 address to listen on (default: 127.0.0.1)"},
           jobs_option,
           config_option,
           set_option,
           json_flag},
          serve_dashboard};
}

} // namespace rgc
