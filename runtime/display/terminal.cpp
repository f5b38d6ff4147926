#include "runtime/display/terminal.hpp"

#include "engines/environment.hpp"

#include <algorithm>

namespace rgc {
namespace {

bool starts_character(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0) != 0x80;
}

std::size_t characters_in(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count_if(text, starts_character));
}

} // namespace

std::string printable(std::string_view text) {
  std::string safe;
  for (const char byte : text) {
    const auto code = static_cast<unsigned char>(byte);
    // U+0080 to U+009F are control characters too.
    if (safe.ends_with('\xC2') && code >= 0x80 && code < 0xA0)
      safe.back() = ' ';
    else
      safe += (code < 0x20 && byte != '\n') || code == 0x7F ? ' ' : byte;
  }
  return safe;
}

std::string one_line(std::string_view text, std::size_t width) {
  auto line = printable(text);
  std::ranges::replace(line, '\n', ' ');
  std::size_t characters = 0;
  const auto cut = std::ranges::find_if(
      line, [&](char byte) { return starts_character(byte) && ++characters >= width; });
  return characters_in(line) <= width ? line : std::string{line.begin(), cut} + "…";
}

std::string shell_word(const std::string& text) {
  const auto is_plain = [](unsigned char byte) {
    return std::isalnum(byte) != 0 ||
           std::string_view{"/._-+:=@"}.find(static_cast<char>(byte)) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain))
    return text;
  std::string word = "'";
  for (const char byte : text)
    word += byte == '\'' ? std::string{R"('\'')"} : std::string{byte};
  return word + "'";
}

std::string program_word() {
  // The launcher says how it was called, since the program is then not on PATH.
  const auto launcher = variable("RGC_LAUNCHER");
  return shell_word(launcher.empty() ? "rgc" : launcher);
}

std::string table(const std::vector<std::vector<std::string>>& rows) {
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t column = 0; column < row.size(); ++column)
      widths[column] = std::max(widths[column], characters_in(row[column]));
  }
  std::string text;
  for (const auto& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column)
      text += "  " + row[column] + std::string(widths[column] - characters_in(row[column]), ' ');
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return printable(text);
}

std::string number_text(double value) {
  return std::abs(value) >= 100 ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value);
}

std::string clock_time(double seconds) {
  const auto whole = std::llround(seconds);
  return whole < 3600 ? fmt::format("{}:{:02}", whole / 60, whole % 60)
                      : fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

void print_json(const json& value) {
  fmt::print("{}\n", json_text(value));
}

} // namespace rgc
