#include "runtime/settings/toml_text.hpp"

#include "messages/errors.hpp"
#include "messages/saved_text.hpp"
#include "messages/text.hpp"

#include <toml++/toml.h>

#include <sstream>

namespace rgc {
namespace {

/// Where each value is, by its line. An empty table counts as a value.
using toml_places = std::multimap<std::size_t, json::json_pointer>;

void find_values(const toml::table& table, const json::json_pointer& path, int depth,
                 toml_places& places) {
  if (depth > deepest_json)
    throw toml::parse_error{"the tables nest too deeply", table.source()};
  for (const auto& [key, node] : table)
    if (const auto* inner = node.as_table(); inner != nullptr && !inner->empty())
      find_values(*inner, path / std::string{key.str()}, depth + 1, places);
    else
      places.emplace(node.source().begin.line, path / std::string{key.str()});
}

json alone_in_its_tables(const json& tables, json::json_pointer path) {
  auto value = tables.at(path);
  for (; !path.empty(); path.pop_back())
    value = json::object({{path.back(), std::move(value)}});
  return value;
}

/// The library bounds how deep values nest, but not the parts of a key, each of which it recurses
/// on.
void require_bounded_keys(const std::vector<std::string_view>& lines, const std::string& source) {
  constexpr int most_dots = 5000;
  for (std::size_t index = 0; index < lines.size(); ++index)
    if (std::ranges::count(lines[index], '.') > most_dots)
      throw input_error("{}:{}: the line has more than {} full stops; split it", source, index + 1,
                        most_dots);
}

/// For the slips that word processors and Windows bring.
std::string_view toml_advice(std::string_view line) {
  if (mentions_any(line, {"“", "”", "‘", "’"}))
    return "; use straight quotes";
  if (mentions_any(line, {"\\"}))
    return "; in a path, write / for \\";
  return "";
}

} // namespace

json parse_toml(std::string_view saved, const std::string& source,
                const std::function<void(const json&)>& check) {
  const auto text = plain_text(saved, source);
  const auto lines = split_lines(text);
  require_bounded_keys(lines, source);
  toml_places places;
  std::stringstream converted;
  try {
    const auto parsed = toml::parse(text);
    find_values(parsed, json::json_pointer{}, 0, places);
    converted << toml::json_formatter{parsed};
  } catch (const toml::parse_error& error) {
    const std::size_t line = error.source().begin.line;
    throw input_error("{}:{}: {}{}", source, line, error.description(),
                      line - 1 < lines.size() ? toml_advice(lines[line - 1]) : "");
  }
  auto tables = json::parse(converted);
  for (const auto& [line, path] : places)
    try {
      check(alone_in_its_tables(tables, path));
    } catch (const input_error& error) {
      throw input_error("{}:{}: {}", source, line, error.what());
    }
  return tables;
}

} // namespace rgc
