#include "runtime/settings/agent_checks.hpp"

#include "engines/agents/agent_kinds.hpp"
#include "engines/agents/sandbox_checks.hpp"
#include "engines/assets/assets.hpp"
#include "engines/assets/images.hpp"
#include "engines/games/engine_support.hpp"
#include "messages/errors.hpp"

#include <fmt/ranges.h>

namespace rgc {
namespace {

void require_tuner_material(const run_settings& settings, tuner_material has) {
  const auto others = "--agent " + agent_names();
  const auto& agents = settings.agents;
  if (!has.game &&
      (is_tuner(agents.designer) || is_tuner(agents.builder) || is_tuner(agents.player)))
    throw input_error(
        "the tuner balances an existing game, and cannot follow a brief. To make a game, choose {}",
        others);
  std::vector<std::string> missing;
  if (!has.policy && (is_tuner(agents.designer) || is_tuner(agents.player)))
    missing.emplace_back(
        fmt::format("a {} that plays it", usual_script_name(settings.game.engine, "policy")));
  if (settings.tuning.range.empty() && is_tuner(agents.designer))
    missing.emplace_back(
        "[tuning] in rgc.toml, with the file and the range of each number to search");
  if (settings.targets.empty() && (is_tuner(agents.designer) || is_tuner(agents.reviewer)))
    missing.emplace_back("[targets] in rgc.toml, such as expert.win_rate = [0.85, 1.0]");
  if (!missing.empty())
    throw input_error("the tuner needs this game to declare {} (see docs/tuning.md). Or let a "
                      "model do the work: choose {}",
                      fmt::join(missing, "; and "), others);
}

} // namespace

bool plays_in_sandbox(const role_agents& agents) {
  return std::ranges::any_of(std::array{role::builder, role::player}, [&](role who) {
    return !is_tuner(agents.of(who)) && is_model_provider(provider_of(agents.of(who)));
  });
}

void require_usable_agents(const run_settings& settings, tuner_material has) {
  for (const auto who : all_of_enum<role>()) {
    const auto& choice = settings.agents.of(who);
    if (is_tuner(choice))
      continue;
    make_agent(choice);
    if (settings.budget.cost_usd && !reports_cost(choice))
      throw input_error(
          "the cap on cost cannot be enforced, since no price is known for the {0}'s agent {1}. "
          "Set "
          "agents.{0}.prices, or cap budget.tokens or --hours instead (see docs/agents.md)",
          name_of(who), choice.agent);
  }
  require_tuner_material(settings, has);
  describe_asset_sources(settings.assets);
  if (!settings.assets.images.model.empty())
    require_image_key(settings.assets.images);
  if (settings.budget.cost_usd && !reports_cost(settings.assets))
    throw input_error("the cap on cost cannot be enforced, since no price is known for assets. Set "
                      "assets.images.price_usd or assets.command_price_usd");
  if (plays_in_sandbox(settings.agents))
    require_nested_sandbox();
}

} // namespace rgc
