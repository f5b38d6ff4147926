#include "runtime/batch/batch_options.hpp"

#include "engines/agents/agent_kinds.hpp"
#include "messages/errors.hpp"
#include "messages/text.hpp"

#include <fmt/ranges.h>

#include <cmath>

namespace rgc {
namespace {

double amount_for(const std::string& option, const std::string& text, bool whole) {
  const auto amount = number_in(text);
  if (!amount || *amount < 0 || *amount > 1e15 || (whole && *amount != std::floor(*amount)))
    throw input_error("{} takes a {}number that is not negative, not '{}'", option,
                      whole ? "whole " : "", text);
  return *amount;
}

void set_call_limit(call_limits& limits, const std::string& text) {
  const auto equals = text.find('=');
  const auto provider = equals == std::string::npos ? "" : text.substr(0, equals);
  if (!provider.empty() && !named_providers().contains(provider) &&
      (provider.find(':') == std::string::npos || provider.find('/') != std::string::npos))
    throw input_error(
        "--calls knows no provider '{}'; there are {} and the HOST:PORT of a base_url", provider,
        fmt::join(named_providers(), ", "));
  limits[provider] =
      static_cast<int>(std::min(amount_for("--calls", text.substr(equals + 1), true), 1e6));
}

} // namespace

std::vector<parameter> batch_options() {
  return {{"--total-cost-usd", "C", "Stop a batch once its runs together have cost this much"},
          {"--total-tokens", "N", "Stop a batch once its runs together have used so many tokens"},
          {"--calls", "[PROVIDER=]N",
           "A batch's calls in flight to each provider (default: 8 to a model's; 0: no limit)", "",
           true}};
}

batch_record with_limits(batch_record record, const arguments& given) {
  if (const auto* option = "--total-cost-usd"; given.has(option))
    record.budget.cost_usd = amount_for(option, given.text(option), false);
  if (const auto* option = "--total-tokens"; given.has(option))
    record.budget.tokens = std::llround(amount_for(option, given.text(option), true));
  for (const auto& limit : given.all("--calls"))
    set_call_limit(record.calls, limit);
  return record;
}

} // namespace rgc
