#include "engines/agents/agent_kinds.hpp"

#include "engines/agents/api/api_agent.hpp"
#include "engines/agents/cli/claude_code.hpp"
#include "engines/agents/cli/cli_agent.hpp"
#include "engines/agents/cli/codex.hpp"
#include "engines/agents/command_agent.hpp"
#include "engines/agents/http/client.hpp"
#include "engines/agents/inbox.hpp"
#include "engines/agents/provider/usage_meter.hpp"
#include "messages/errors.hpp"
#include "messages/nearest_name.hpp"

#include <fmt/ranges.h>

namespace rgc {
namespace {

/// How the cost of an agent's calls comes to be known, short of the user's word that it states it.
enum class cost_source { always_known, prices, none };

struct agent_kind {
  /// As `--agent` takes it. What follows a colon is the user's to fill in.
  std::string_view name;
  std::string_view provider;
  cost_source cost;
  std::unique_ptr<agent> (*make)(const agent_choice&);
};

template <auto MakeCli>
std::unique_ptr<agent> agent_around(const agent_choice& choice) {
  return make_cli_agent(choice, MakeCli(choice));
}

constexpr auto agent_kinds = std::to_array<agent_kind>({
    {"codex", "openai", cost_source::prices, agent_around<make_codex>},
    {"claude", "anthropic", cost_source::always_known, agent_around<make_claude_code>},
    {"openai", "openai", cost_source::prices, make_openai_agent},
    {"anthropic", "anthropic", cost_source::prices, make_anthropic_agent},
    {"inbox", "inbox", cost_source::always_known, make_inbox_agent},
    {"command:PATH", "command", cost_source::none, make_command_agent},
});

const agent_kind& kind_of_agent(const agent_choice& choice) {
  for (const auto& kind : agent_kinds)
    if (const auto colon = kind.name.find(':');
        colon == std::string_view::npos ? choice.agent == kind.name
                                        : choice.agent.starts_with(kind.name.substr(0, colon + 1)))
      return kind;
  std::vector<std::string> names(agent_kinds.size() + 1, "tuner");
  std::ranges::transform(agent_kinds, names.begin(), &agent_kind::name);
  throw input_error("there is no agent '{}'{}. Choose tuner, {}", choice.agent,
                    suggestion(choice.agent, names), agent_names());
}

void require_sensible_numbers(const agent_choice& choice) {
  constexpr double minutes_in_a_year = 525'600;
  if (choice.deadline_minutes <= 0 || choice.deadline_minutes > minutes_in_a_year)
    throw input_error("deadline_minutes must be above zero, and at most a year");
  for_each_field(choice.prices, [&](const char* name, const std::optional<double>& price) {
    if (price && (*price < 0 || !are_known(choice.prices)))
      throw input_error("prices.{} must not be negative, and needs both prices.input and "
                        "prices.output beside it",
                        name);
  });
}

} // namespace

std::unique_ptr<agent> make_agent(const agent_choice& choice) {
  require_sensible_numbers(choice);
  return kind_of_agent(choice).make(choice);
}

bool reports_cost(const agent_choice& choice) {
  const auto source = kind_of_agent(choice).cost;
  return source == cost_source::always_known || choice.states_cost ||
         (source == cost_source::prices && are_known(choice.prices));
}

std::string provider_of(const agent_choice& choice) {
  const std::string usual{kind_of_agent(choice).provider};
  return is_model_provider(usual) ? authority_of(choice.base_url).value_or(usual) : usual;
}

bool is_model_provider(std::string_view provider) {
  return provider != "command" && provider != "inbox";
}

std::set<std::string> named_providers() {
  std::set<std::string> providers;
  for (const auto& kind : agent_kinds)
    providers.emplace(kind.provider);
  return providers;
}

std::string agent_names() {
  std::array<std::string_view, agent_kinds.size()> names;
  std::ranges::transform(agent_kinds, names.begin(), &agent_kind::name);
  return fmt::format("{} or {}", fmt::join(names.begin(), names.end() - 1, ", "), names.back());
}

} // namespace rgc
