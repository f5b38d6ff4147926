// Text that comes from models, servers and games, and may be anything.
#pragma once

#include "messages/json.hpp"

#include <vector>

namespace rgc {

inline constexpr int deepest_json = 100;

bool nests_too_deeply(std::string_view text);

/// Parses text from a stranger. Gives a discarded value if it is malformed, or nested so deeply
/// that copying it could overflow the stack.
json parse_untrusted(std::string_view text);

/// The string at a dotted path, or an empty one if something else is there.
std::string text_at(const json& root, std::string_view path);

/// The array at a dotted path, or an empty one if something else is there.
const json& list_at(const json& root, std::string_view path);

/// The amount at a dotted path, unless it is missing, negative or absurd.
template <class Number = std::int64_t>
std::optional<Number> amount_at(const json& root, std::string_view path) {
  constexpr double largest = 1e12;
  const auto& figure = value_at(root, path);
  if (!figure.is_number() || figure < 0 || figure > largest)
    return std::nullopt;
  return figure.get<Number>();
}

/// The number that is the whole of `text`, if it is finite.
std::optional<double> number_in(std::string_view text);

std::string lower_case(std::string text);
std::string_view trimmed(std::string_view text);
std::vector<std::string_view> split_lines(std::string_view text);
bool mentions_any(std::string_view text, std::initializer_list<std::string_view> phrases);

/// Keeps both ends of a text that is longer than `limit` bytes.
std::string abridged(std::string_view text, std::size_t limit);

/// Overwrites each copy of `secret` with as many asterisks, so that binary formats stay valid.
/// Returns whether there was one.
bool blank_out(std::string& text, std::string_view secret);

std::string to_base64(std::string_view bytes);

/// Empty if `text` is not base64.
std::string from_base64(std::string_view text);

} // namespace rgc
