#include "engines/agents/sandbox_checks.hpp"

#include "engines/agents/call_sandbox.hpp"
#include "engines/agents/proxy.hpp"
#include "engines/games/engine_support.hpp"
#include "engines/sandbox/sandbox_remedy.hpp"
#include "messages/errors.hpp"
#include "messages/text.hpp"

namespace rgc {

void require_nested_sandbox() {
  const auto [status, output] =
      run_program(sandboxed({.holds_sandboxes = true}, {"bwrap", "--unshare-user", "--unshare-net",
                                                        "--ro-bind", "/", "/", "true"}),
                  deadline_in(std::chrono::seconds{30}));
  if (status == 0)
    return;
  require_sandbox();
  throw host_fault("an agent cannot play a game, since no sandbox starts inside its own ({}). {}",
                   trimmed(output), nested_sandbox_remedy(output));
}

void try_agent_playtest(engine_kind engine, const engine_options& engines) {
  constexpr std::size_t quoted_bytes = 1500;
  require_nested_sandbox();
  const scratch_folder folder;
  for (const auto& [name, content] : support_of(engine).smallest_game)
    write_file(folder.path() / "workspace" / name, content);
  const auto sandbox =
      call_sandbox({.folder = folder.path(), .engine = engine, .engines = engines});
  // What it finds in so small a game is of no interest, so long as it reports.
  const auto* script = "rgc playtest workspace --episodes 1 --max-seconds 1 --out /tmp/played; "
                       "test -s /tmp/played/playtest.json";
  const sandbox_proxy proxy{std::set<std::string>{}};
  const auto [status, output] = run_program(proxy.wrap(sandbox, {"sh", "-c", script}),
                                            deadline_in(std::chrono::minutes{5}), {}, quoted_bytes);
  if (status != 0)
    throw host_fault("rgc playtest fails inside an agent's sandbox: {}", trimmed(output));
}

} // namespace rgc
