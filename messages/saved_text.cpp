#include "messages/saved_text.hpp"

#include "messages/errors.hpp"
#include "messages/text.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <simdjson.h>

#include <algorithm>

namespace rgc {
namespace {

constexpr auto saved_as_utf16 = "is saved as UTF-16; save it as UTF-8";

bool has_utf16_mark(std::string_view bytes) {
  return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
}

} // namespace

bool is_utf8(std::string_view text) {
  return simdjson::validate_utf8(text);
}

void refuse_utf16(std::string_view bytes, std::string_view file) {
  if (has_utf16_mark(bytes))
    throw input_error("{} {}", file, saved_as_utf16);
}

std::string plain_text(std::string_view bytes, std::string_view file) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  refuse_utf16(bytes, file);
  std::string text{bytes.substr(bytes.starts_with(byte_order_mark) ? byte_order_mark.size() : 0)};
  boost::replace_all(text, "\r\n", "\n");
  std::ranges::replace(text, '\r', '\n');
  const auto is_text = [](std::string_view part) {
    return is_utf8(part) && part.find('\0') == part.npos;
  };
  if (is_text(text))
    return text;
  const auto lines = split_lines(text);
  throw input_error("{}:{}: this is not UTF-8 text; save the file as UTF-8", file,
                    std::ranges::find_if_not(lines, is_text) - lines.begin() + 1);
}

std::string json_problem(std::string_view text) try {
  if (has_utf16_mark(text))
    return saved_as_utf16;
  if (!nests_too_deeply(text))
    std::ignore = json::parse(text);
  return fmt::format("is not valid JSON: it nests more than {} levels deep", deepest_json);
} catch (const json::exception& error) {
  return json_problem(error);
}

std::string json_problem(const std::exception& error) {
  const std::string_view said = error.what();
  // The library's message starts with a tag of its own, and ends with all that it last read.
  return "is not valid JSON: " + std::string{said.substr(said.find(' ') + 1, 300)};
}

} // namespace rgc
