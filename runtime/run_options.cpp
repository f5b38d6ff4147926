#include "runtime/run_options.hpp"

#include "engines/agents/agent_kinds.hpp"

namespace rgc {

std::vector<parameter> run_options() {
  return {{"--agent", "NAME", "tuner (default), " + agent_names(), "agents.default.agent"},
          {"--model", "NAME", "The agent's model", "agents.default.model"},
          {"--rounds", "N", "Rounds in all (default: 3, or no limit with --hours)", "rounds"},
          {"--hours", "H", "End once the run has taken this long", "budget.hours"},
          {"--cost-usd", "C", "Stop once the run has cost this much", "budget.cost_usd"},
          jobs_option,
          {"--serve", "", "Serve the dashboard meanwhile, on 127.0.0.1"},
          port_option,
          {"--listen", "HOST:PORT", "Let workers on other machines join here"},
          {"--certificate", "FILE", "For --listen: the host.pem that 'rgc certificates' made"},
          {"--remote-only", "", "For --listen: play no games on this machine"},
          log_option,
          config_option,
          set_option,
          json_flag};
}

std::vector<parameter> new_run_options() {
  auto parameters = run_options();
  parameters.insert(parameters.begin(),
                    {{"--brief", "TEXT", "What to make, or what the game is meant to be", "brief"},
                     {"--engine", "NAME", "The kind of game: html or godot", "game.engine"},
                     {"--seed", "N", "Fixes all chance in the run", "seed"}});
  return parameters;
}

} // namespace rgc
