#include "messages/text.hpp"

#include <openssl/evp.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace rgc {

bool nests_too_deeply(std::string_view text) {
  int depth = 0;
  bool in_string = false;
  for (std::size_t at = 0; at < text.size() && depth <= deepest_json; ++at) {
    const char letter = text[at];
    if (letter == '"')
      in_string = !in_string;
    else if (letter == '\\')
      ++at;
    else if (!in_string)
      depth += static_cast<int>(letter == '[' || letter == '{') -
               static_cast<int>(letter == ']' || letter == '}');
  }
  return depth > deepest_json;
}

json parse_untrusted(std::string_view text) {
  // The parser could count the depth in a callback, but then takes quadratic time over a list of
  // objects.
  return nests_too_deeply(text) ? json(json::value_t::discarded)
                                : json::parse(text, nullptr, false);
}

std::string text_at(const json& root, std::string_view path) {
  const auto& value = value_at(root, path);
  return value.is_string() ? value.get<std::string>() : "";
}

const json& list_at(const json& root, std::string_view path) {
  static const json none = json::array();
  const auto& value = value_at(root, path);
  return value.is_array() ? value : none;
}

std::optional<double> number_in(std::string_view text) {
  double number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc{} || end != text.end() || !std::isfinite(number))
    return std::nullopt;
  return number;
}

std::string lower_case(std::string text) {
  for (char& letter : text)
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return text;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(lines.back().size() + 1, text.size()));
  }
  return lines;
}

bool mentions_any(std::string_view text, std::initializer_list<std::string_view> phrases) {
  return std::ranges::any_of(phrases, [&](auto phrase) { return text.find(phrase) != text.npos; });
}

std::string abridged(std::string_view text, std::size_t limit) {
  if (text.size() <= limit)
    return std::string{text};
  return fmt::format("{}\n[{} bytes left out]\n{}", text.substr(0, limit / 2), text.size() - limit,
                     text.substr(text.size() - limit / 2));
}

bool blank_out(std::string& text, std::string_view secret) {
  // A shorter key is a placeholder, such as "none", and is found in honest text.
  constexpr std::size_t shortest_secret = 12;
  if (secret.size() < shortest_secret)
    return false;
  bool found = false;
  for (auto at = text.find(secret); at != text.npos; at = text.find(secret, at + secret.size())) {
    text.replace(at, secret.size(), secret.size(), '*');
    found = true;
  }
  return found;
}

std::string to_base64(std::string_view bytes) {
  std::string text((bytes.size() + 2) / 3 * 4, '\0');
  EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()),
                  reinterpret_cast<const unsigned char*>(bytes.data()),
                  static_cast<int>(bytes.size()));
  return text;
}

std::string from_base64(std::string_view text) {
  std::string bytes(text.size(), '\0');
  const int size = EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                                   reinterpret_cast<const unsigned char*>(text.data()),
                                   static_cast<int>(text.size()));
  const int padding = text.ends_with("==") ? 2 : text.ends_with('=') ? 1 : 0;
  bytes.resize(static_cast<std::size_t>(std::max(size - padding, 0)));
  return bytes;
}

} // namespace rgc
