#include "actors/playtest/fault_text.hpp"

#include "messages/text.hpp"

namespace rgc {
namespace {

std::vector<std::string_view> calls_in(const fault& cause) {
  auto lines = split_lines(cause.stack);
  std::erase_if(lines, [](std::string_view line) { return !line.starts_with("    at "); });
  return lines;
}

} // namespace

std::string place_of(const fault& cause) {
  const auto calls = calls_in(cause);
  return calls.empty() ? "" : std::string{calls.front()};
}

std::string message_with_calls(const fault& cause) {
  // The first may lie in a library, and the game's own come after.
  constexpr std::size_t most_calls = 6;
  auto calls = calls_in(cause);
  calls.resize(std::min(calls.size(), most_calls));
  auto text = cause.message;
  for (const auto call : calls)
    text.append("\n").append(call);
  return text;
}

} // namespace rgc
