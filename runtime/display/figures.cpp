#include "runtime/display/figures.hpp"

#include "runtime/display/terminal.hpp"

namespace rgc {

std::string percent_text(double share) {
  return fmt::format("{:.0f}%", 100 * share);
}

play_figures figures_of(const play_statistics& played) {
  const auto median = [&](const std::string& name, auto text_of) {
    return played.numbers.contains(name) ? text_of(played.numbers.at(name).median) : "";
  };
  const auto& range = played.win_rate_interval;
  return {percent_text(played.win_rate),
          range ? fmt::format("{:.0f}–{}", 100 * (*range)[0], percent_text((*range)[1])) : "",
          median("game_seconds", [](double seconds) { return fmt::format("{:.0f} s", seconds); }),
          median("progress", percent_text), median("score", number_text)};
}

spending_figures figures_of(const spending& spent) {
  const auto& used = spent.usage;
  return {spent.calls,
          spent.calls == 0 ? "none"
          : used.input_tokens || used.output_tokens
              ? fmt::format("{} in, {} out", used.input_tokens.value_or(0),
                            used.output_tokens.value_or(0))
              : "unknown",
          cost_text(spent), clock_time(spent.seconds)};
}

std::string money_text(double dollars) {
  return fmt::format("${:.2f}", dollars);
}

std::string cost_text(const spending& spent) {
  const auto& cost = spent.usage.cost_usd;
  return spent.unpriced_calls == 0 ? money_text(cost.value_or(0))
         : cost > 0                ? "over " + money_text(*cost)
                                   : "unknown";
}

std::string target_text(const std::string& name, double value) {
  return name.ends_with(".win_rate") ? percent_text(value) : number_text(value);
}

std::string band_text(const std::string& name, interval band) {
  return target_text(name, band[0]) + " to " + target_text(name, band[1]);
}

} // namespace rgc
