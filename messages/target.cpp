#include "messages/target.hpp"

#include "messages/errors.hpp"
#include "messages/nearest_name.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace rgc {

measure measure_of(const target& band) {
  static const std::map<std::string, double> quantiles{{"p10", 0.1}, {"median", 0.5}, {"p90", 0.9}};
  const auto& name = band.name;
  const auto first_dot = name.find('.');
  const auto last_dot = name.rfind('.');
  const auto who = enum_named<persona>(name.substr(0, first_dot));
  if (!who)
    throw input_error("the target {} must begin with a persona{}", name,
                      suggestion_or_all(name.substr(0, first_dot), names_of_enum<persona>()));
  if (!std::isfinite(band.min) || !std::isfinite(band.max) || band.min > band.max)
    throw input_error("the target {} must be a band [low, high], with low no more than high", name);
  const auto last = name.substr(last_dot + 1);
  if (first_dot == last_dot && last == "win_rate") {
    if (band.min < 0 || band.max > 1)
      throw input_error("the target {} is a share, so its band must lie within [0, 1]", name);
    return {*who};
  }
  if (last_dot <= first_dot + 1 || !quantiles.contains(last))
    throw input_error("the target {} must be PERSONA.win_rate, or PERSONA.NUMBER and then median, "
                      "p10 or p90, such as casual.game_seconds.median{}",
                      name,
                      suggestion(last, first_dot == last_dot ? std::vector<std::string>{"win_rate"}
                                                             : names_in(quantiles)));
  return {*who, name.substr(first_dot + 1, last_dot - first_dot - 1), quantiles.at(last)};
}

bool expects_wins(const std::vector<target>& targets) {
  return std::ranges::any_of(
      targets, [](const target& band) { return measure_of(band).is_win_rate() && band.min > 0; });
}

std::vector<persona> personas_of(const std::vector<target>& targets,
                                 const std::vector<persona>& others) {
  std::set<persona> named{others.begin(), others.end()};
  for (const auto& band : targets)
    named.insert(measure_of(band).persona);
  return {named.begin(), named.end()};
}

} // namespace rgc
