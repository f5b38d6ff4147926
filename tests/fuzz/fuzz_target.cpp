#include "tests/fuzz/fuzz_target.hpp"

#include "messages/text.hpp"

#include <fmt/ranges.h>

namespace rgc::testing {
namespace {

void list_values(json& value, std::vector<json*>& values) {
  values.push_back(&value);
  if (value.is_structured())
    for (auto& child : value)
      list_values(child, values);
}

void mutate_value(json& root, std::mt19937& random) {
  static const auto awkward = json::parse(R"([null, true, false, 0, 1, -1, 2, 0.5, 2147483647,
    -2147483648, 4294967296, 9223372036854775807, 1e308, -1e308, "", "x", "won", [], {}, [[]], [{}]])");
  std::vector<json*> values;
  list_values(root, values);
  const auto pick = [&](auto& among) -> auto& { return among[random() % among.size()]; };
  auto& value = *pick(values);
  const auto way = random() % 4;
  if (way == 0)
    value = json(*pick(values));
  else if (way == 1 && value.is_structured() && !value.empty())
    value.erase(std::next(value.begin(), static_cast<std::ptrdiff_t>(random() % value.size())));
  else if (way == 2 && value.is_array() && !value.empty())
    value.push_back(json(pick(value)));
  else
    value = pick(awkward);
}

} // namespace

fuzz_target fuzz_target_named(const std::string& name) {
  const std::array targets{agent_stream_target(), event_target(), rpc_line_target(),
                           trace_target()};
  return targets.at(static_cast<std::size_t>(std::ranges::find(fuzz_target_names, name) -
                                             fuzz_target_names.begin()));
}

std::string mutate_json(std::string_view input, std::mt19937& random) {
  auto lines = split_lines(input);
  if (lines.empty())
    return "{}";
  auto& line = lines[random() % lines.size()];
  const auto start = std::min(line.find('{'), line.size());
  auto value = parse_untrusted(line.substr(start));
  if (value.is_discarded())
    value = json::object();
  mutate_value(value, random);
  const auto changed = std::string{line.substr(0, start)} + json_text(value);
  line = changed;
  return fmt::to_string(fmt::join(lines, "\n"));
}

} // namespace rgc::testing
