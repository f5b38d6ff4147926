#include "messages/nearest_name.hpp"

#include "messages/text.hpp"

#include <algorithm>
#include <fmt/ranges.h>
#include <numeric>
#include <utility>

namespace rgc {
namespace {

std::size_t edit_distance(const std::string& a, const std::string& b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    auto diagonal = row[0]++;
    for (std::size_t at = 1; at < row.size(); ++at)
      diagonal = std::exchange(row[at], std::min({row[at] + 1, row[at - 1] + 1,
                                                  diagonal + (letter == b[at - 1] ? 0 : 1)}));
  }
  return row.back();
}

} // namespace

std::string suggestion(const std::string& given, const std::vector<std::string>& known) {
  constexpr std::size_t shortest_beginning = 4;
  const auto typed = lower_case(given);
  const auto distance = [&](const std::string& name) -> std::size_t {
    const auto meant = lower_case(name);
    const bool is_cut_short = typed.size() >= shortest_beginning && meant.starts_with(typed);
    return is_cut_short ? std::min<std::size_t>(meant.size() - typed.size(), 2)
                        : edit_distance(typed, meant);
  };
  const auto nearest = std::ranges::min_element(known, {}, distance);
  const bool close =
      nearest != known.end() && distance(*nearest) <= std::max<std::size_t>(2, given.size() / 3);
  return close ? " (did you mean " + *nearest + "?)" : "";
}

std::string suggestion_or_all(const std::string& given, const std::vector<std::string>& known) {
  const auto hint = suggestion(given, known);
  return hint.empty() ? fmt::format("; there are {}", fmt::join(known, ", ")) : hint;
}

} // namespace rgc
