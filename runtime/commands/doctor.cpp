#include "actors/roles/workshop.hpp"
#include "engines/agents/sandbox_checks.hpp"
#include "engines/games/godot/godot_program.hpp"
#include "engines/sandbox/sandbox.hpp"
#include "messages/errors.hpp"
#include "runtime/display/terminal.hpp"
#include "runtime/settings/agent_checks.hpp"
#include "runtime/settings/setting_sources.hpp"
#include "store/journal.hpp"

#include <set>

namespace rgc {
namespace {

std::string try_journal() {
  const scratch_folder folder;
  journal{folder.path(), open_as::owner}.append({{"type", "trial"}});
  return fmt::format("{} event written and read back",
                     journal{folder.path(), open_as::reader}.head().events);
}

std::string try_playing_as_agent(const all_settings& settings) {
  if (plays_in_sandbox(settings.run.agents)) {
    try_agent_playtest(settings.run.game.engine, settings.host.engines);
    return "rgc playtest works inside an agent's sandbox";
  }
  try {
    require_nested_sandbox();
    return "a sandbox starts inside an agent's own";
  } catch (const host_fault& fault) {
    return fmt::format("not needed by the chosen agents. With a model, {}", fault.what());
  }
}

exit_status check_set_up(const arguments& given) {
  json checks = json::array();
  bool healthy = true;
  const auto check = [&](const std::string& name, const std::function<std::string()>& attempt) {
    json result{{"name", name}, {"ok", true}};
    try {
      result["detail"] = attempt();
    } catch (const std::exception& error) {
      result.update({{"ok", healthy = false}, {"detail", error.what()}});
    }
    if (!given.has("--json"))
      fmt::print("{:6} {:9} {}\n", result["ok"] == true ? "ok" : "FAILED", name,
                 printable(result["detail"].get<std::string>()));
    return checks.emplace_back(std::move(result))["ok"] == true;
  };
  all_settings settings;
  check("settings", [&] {
    settings = settings_from(given);
    return user_config_file().string() +
           (fs::exists(user_config_file()) ? "" : " does not exist, and need not");
  });
  check("journal", try_journal);
  const bool has_sandbox = check("sandbox", [] {
    require_sandbox();
    return "bubblewrap starts with no network and no host files";
  });
  if (has_sandbox)
    check("browser", [&] { return probe_engine(engine_kind::html, settings.host.engines); });
  if (has_sandbox)
    check("godot", [&]() -> std::string {
      const auto& engines = settings.host.engines;
      if (settings.run.game.engine != engine_kind::godot && !find_godot(engines.godot))
        return "none yet; one is set up on first need, or now by 'rgc doctor --engine godot'";
      return probe_engine(engine_kind::godot, engines);
    });
  if (has_sandbox)
    check("nesting", [&] { return try_playing_as_agent(settings); });
  std::set<json> seen;
  for (const auto who : all_of_enum<role>())
    if (const auto& choice = settings.run.agents.of(who); seen.emplace(choice).second)
      check("agent", [&] {
        agent_for(choice);
        return choice.agent +
               (is_tuner(choice) ? " needs nothing more" : " is set up; no call was made");
      });
  if (given.has("--json"))
    print_json({{"ok", healthy}, {"checks", checks}});
  return healthy ? exit_status::done : exit_status::unusable;
}

} // namespace

command doctor_command() {
  return {"doctor",
          "Check that this machine can run and play games",
          {{"--agent", "NAME", "Check this agent's set-up", "agents.default.agent"},
           {"--model", "NAME", "The agent's model", "agents.default.model"},
           {"--engine", "NAME", "With godot, set one up if there is none", "game.engine"},
           config_option,
           set_option,
           json_flag},
          check_set_up};
}

} // namespace rgc
