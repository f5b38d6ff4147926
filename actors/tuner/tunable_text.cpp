#include "actors/tuner/tunable_text.hpp"

#include "messages/errors.hpp"
#include "messages/nearest_name.hpp"
#include "messages/saved_text.hpp"
#include "messages/text.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <ranges>
#include <regex>
#include <sstream>

namespace rgc {
namespace {

using literal = tunable_text::literal;

/// Takes each value that has a name. One that is no number has no length.
using literal_visitor = std::function<void(literal)>;

std::ptrdiff_t line_at(std::string_view text, std::size_t offset) {
  return std::ranges::count(text.substr(0, offset), '\n') + 1;
}

void find_json_literals(const std::string& file, const std::string& text,
                        const literal_visitor& visit) {
  std::istringstream stream{text + " "};
  // The key or index at each depth; an array's is a number.
  std::vector<json> path;
  // Keeping no value holds the parser's time and memory down.
  const auto on_token = [&](int depth, json::parse_event_t token, json& parsed) {
    using enum json::parse_event_t;
    if (depth > deepest_json)
      throw input_error("the tuning file {} nests more than {} levels deep", file, deepest_json);
    path.resize(static_cast<std::size_t>(depth));
    if (token == object_end || token == array_end)
      return false;
    if (token == key)
      path.back() = parsed;
    else if (!path.empty() && !path.back().is_string())
      path.back() = path.back().is_null() ? 0 : path.back().get<int>() + 1;
    if (token != value)
      return true;
    std::string name;
    for (const auto& part : path)
      name += (name.empty() ? "" : ".") +
              (part.is_string() ? part.get<std::string>() : std::to_string(part.get<int>()));
    // After a number, the parser has read one character more.
    const auto end = static_cast<std::size_t>(stream.tellg()) - 1;
    const auto offset = text.find_last_not_of("0123456789+-.eE", end - 1) + 1;
    visit(parsed.is_number() ? literal{std::move(name), offset, end - offset, parsed.get<double>()}
                             : literal{std::move(name), end});
    return false;
  };
  try {
    std::ignore = json::parse(stream, on_token, true, true);
  } catch (const json::exception& error) {
    std::ignore = plain_text(text, file);
    throw input_error("the tuning file {} {}", file, json_problem(error));
  }
}

void find_marked_literals(const std::string& file, std::string_view text,
                          const literal_visitor& visit) {
  constexpr std::string_view blanks = " \t\r\n";
  constexpr std::string_view mark = "rgc:";
  const auto skip_blanks = [&](std::size_t from) {
    return std::min(text.find_first_not_of(blanks, from), text.size());
  };
  for (auto open = text.find("/*"); open != text.npos; open = text.find("/*", open + 2)) {
    const auto start = skip_blanks(open + 2);
    const auto close = text.substr(start).starts_with(mark) ? text.find("*/", start) : text.npos;
    if (close == text.npos)
      continue;
    const auto name_start = skip_blanks(start + mark.size());
    const auto name_end = text.find_last_not_of(blanks, close - 1) + 1;
    literal found{std::string{text.substr(name_start, name_end - name_start)},
                  skip_blanks(close + 2)};
    const auto* first = text.data() + found.offset;
    const auto [end, error] = std::from_chars(first, text.end(), found.value);
    const bool runs_on =
        end != text.end() && (std::isalnum(static_cast<unsigned char>(*end)) != 0 || *end == '_');
    if (error != std::errc{} || runs_on || !std::isfinite(found.value))
      throw input_error("{}:{}: /*rgc:{}*/ must be followed by a plain decimal number", file,
                        line_at(text, open), found.name);
    found.length = static_cast<std::size_t>(end - first);
    visit(std::move(found));
  }
}

/// GDScript has no comment that ends, so there the mark follows the number, on its line.
void find_gdscript_literals(const std::string& file, const std::string& text,
                            const literal_visitor& visit) {
  static const std::regex mark{R"(#[ \t]*rgc:[ \t]*([\w.-]{1,200}))"};
  static const std::regex number{R"((?:^|[^\w.-])(-?\d+(?:\.\d+)?(?:e-?\d+)?)[ \t,:)\]}]*#*$)"};
  for (std::sregex_iterator each{text.begin(), text.end(), mark}, end; each != end; ++each) {
    const auto place = static_cast<std::size_t>(each->position());
    const auto start =
        std::max(text.rfind('\n', place) + 1, place - std::min<std::size_t>(place, 200));
    const auto code = text.substr(start, place - start);
    std::smatch found;
    const auto value =
        std::regex_search(code, found, number) ? number_in(found.str(1)) : std::nullopt;
    if (!value)
      throw input_error("{}:{}: # rgc:{} must come just after a plain decimal number", file,
                        line_at(text, place), each->str(1));
    visit({each->str(1), start + static_cast<std::size_t>(found.position(1)), found.str(1).size(),
           *value});
  }
}

} // namespace

tunable_text::tunable_text(
    const tuning_settings& tuning,
    const std::function<std::optional<std::string>(const std::string&)>& read) {
  constexpr std::size_t most_names_compared = 10'000;
  std::vector<std::string> other_names;
  std::map<std::string, std::string> places_of_other_values;
  for (const auto& file : tuning.file) {
    auto text = read(file);
    if (!text)
      throw input_error("tuning.file names {}, which is not a file in the game's folder", file);
    refuse_utf16(*text, file);
    std::vector<literal> literals;
    const auto take = [&](literal found) {
      if (!tuning.range.contains(found.name)) {
        if (found.length > 0 && other_names.size() < most_names_compared)
          other_names.push_back(std::move(found.name));
      } else if (found.length > 0) {
        literals.push_back(std::move(found));
      } else if (!places_of_other_values.contains(found.name)) {
        places_of_other_values[found.name] =
            fmt::format("{}:{}", file, line_at(*text, found.offset));
      }
    };
    if (file.ends_with(".json"))
      find_json_literals(file, *text, take);
    else if (file.ends_with(".gd"))
      find_gdscript_literals(file, *text, take);
    else
      find_marked_literals(file, *text, take);
    for (const auto& each : literals)
      if (const auto [known, is_new] = values_.emplace(each.name, each.value);
          known->second != each.value)
        throw input_error(
            "the number {} is {} in {} but {} elsewhere; give the two different names", each.name,
            each.value, file, known->second);
    sources_[file] = {std::move(*text), std::move(literals)};
  }
  for (const auto& name : std::views::keys(tuning.range)) {
    if (values_.contains(name))
      continue;
    if (places_of_other_values.contains(name))
      throw input_error("{}: {} has a range, and so must be a number, with no quotes",
                        places_of_other_values.at(name), name);
    throw input_error(
        "tuning.range names {0}, but tuning.file [{1}] holds no such number{2}: make it "
        "a key of a JSON file there, or mark a literal like /*rgc:{0}*/ 140, or in "
        "GDScript like 140 # rgc:{0}",
        name, fmt::join(tuning.file, ", "), suggestion(name, other_names));
  }
}

std::map<std::string, std::string> tunable_text::rewritten(const number_values& wanted) const {
  std::map<std::string, std::string> files;
  for (const auto& [file, held] : sources_)
    for (const auto& each : std::views::reverse(held.literals)) {
      const double value = wanted.at(each.name);
      if (value == each.value)
        continue;
      auto digits = fmt::format("{}", value);
      // In a typed language, a float must not turn into an integer.
      const bool was_float =
          held.text.substr(each.offset, each.length).find('.') != std::string::npos;
      if (was_float && digits.find_first_of(".e") == std::string::npos)
        digits += ".0";
      files.try_emplace(file, held.text).first->second.replace(each.offset, each.length, digits);
    }
  return files;
}

} // namespace rgc
