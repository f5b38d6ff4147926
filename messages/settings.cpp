#include "messages/settings.hpp"

#include "messages/errors.hpp"

#include <toml++/toml.h>

#include <sstream>

namespace rgc {
namespace {

/// The fields of `value` that differ from `defaults`, which leaves out every null.
json without_defaults(json value, const json& defaults) {
  for (const auto& [name, standard] : defaults.items())
    if (value[name] == standard)
      value.erase(name);
  return value;
}

template <class Insert>
void insert_as_toml(const json& value, Insert insert);

toml::table toml_table(const json& object) {
  toml::table table;
  for (const auto& field : object.items())
    insert_as_toml(field.value(), [&](auto node) { table.insert(field.key(), std::move(node)); });
  return table;
}

toml::array toml_array(const json& list) {
  toml::array array;
  for (const auto& element : list)
    insert_as_toml(element, [&](auto node) { array.push_back(std::move(node)); });
  return array;
}

template <class Insert>
void insert_as_toml(const json& value, Insert insert) {
  if (value.is_object())
    insert(toml_table(value));
  else if (value.is_array())
    insert(toml_array(value));
  else if (value.is_string())
    insert(value.get<std::string>());
  else if (value.is_boolean())
    insert(value.get<bool>());
  else if (value.is_number_integer())
    insert(value.get<std::int64_t>());
  else
    insert(value.get<double>());
}

} // namespace

void require_valid(const std::string& name, const number_range& range) {
  if (!std::isfinite(range.max - range.min) || range.min >= range.max)
    throw input_error("the range of {} must be [low, high], with low below high", name);
  if (range.whole && (range.min != std::floor(range.min) || range.max != std::floor(range.max)))
    throw input_error("{} is a whole number, so its range needs whole bounds", name);
}

std::string game_toml(const run_settings& settings) {
  json parts{{"brief", settings.brief}, {"game", without_defaults(settings.game, game_settings{})}};
  // Where it is left out, a project's own window stands in.
  if (settings.game.engine != engine_kind::html)
    parts["game"]["viewport"] = settings.game.viewport;
  if (!settings.game.start.empty())
    for (auto& step : parts["game"]["start"])
      step = without_defaults(step, action{});
  for (const auto& [name, range] : settings.tuning.range) {
    parts["tuning"]["file"] = settings.tuning.file;
    parts["tuning"]["range"][name] =
        range.whole ? json::array({std::llround(range.min), std::llround(range.max)})
                    : json::array({range.min, range.max});
  }
  for (const auto& band : settings.targets)
    parts["targets"][band.name] = {band.min, band.max};
  std::ostringstream text;
  text << toml::toml_formatter{toml_table(parts), toml::format_flags::allow_unicode_strings}
       << '\n';
  return text.str();
}

} // namespace rgc
