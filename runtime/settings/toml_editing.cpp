#include "runtime/settings/toml_editing.hpp"

#include "messages/errors.hpp"
#include "messages/text.hpp"
#include "runtime/settings/toml_text.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/ranges.h>
#include <toml++/toml.h>

namespace rgc {
namespace {

void collect_values(const json& table, toml_key& key, std::map<toml_key, json>& values) {
  for (const auto& [name, value] : table.items()) {
    key.push_back(name);
    if (value.is_object())
      collect_values(value, key, values);
    else
      values[key] = value;
    key.pop_back();
  }
}

/// These kinds of value are spelt in TOML as in JSON.
std::string elements_text(const json& list) {
  std::vector<std::string> elements;
  for (const auto& element : list)
    elements.push_back(json_text(element));
  return fmt::format("{}", fmt::join(elements, ", "));
}

/// Offers texts in which a value may have been set. Which of them is right is for a parser to say.
class edit_guesser {
public:
  edit_guesser(const std::string& text, const toml_key& key, const json& value)
      : text_(text), key_(key), value_(value), parsed_(toml::parse(text)),
        newline_(text.find("\r\n") == std::string::npos ? "\n" : "\r\n") {}

  std::vector<std::string> guesses() const {
    const toml::table* table = &parsed_;
    std::size_t depth = 0;
    for (; depth + 1 < key_.size() && table->get_as<toml::table>(key_[depth]) != nullptr; ++depth)
      table = table->get_as<toml::table>(key_[depth]);
    const auto* present = table->get(key_[depth]);
    if (present == nullptr)
      return insertions(*table, depth);
    return value_.is_null() ? removals(*present) : std::vector{replacement(*present)};
  }

private:
  /// toml++ counts columns in characters, and not the byte-order mark.
  std::size_t offset_of(toml::source_position place) const {
    std::size_t at = text_.starts_with("\xEF\xBB\xBF") ? 3 : 0;
    for (; place.line > 1; --place.line)
      at = text_.find('\n', at) + 1;
    for (; place.column > 1 && at < text_.size(); --place.column)
      do
        ++at;
      while (at < text_.size() && (text_[at] & 0xC0) == 0x80);
    return at;
  }

  std::string spliced(std::size_t start, std::size_t end, const std::string& part) const {
    return text_.substr(0, start) + part + text_.substr(end);
  }

  std::string value_text(const std::string& comments = "") const {
    return value_.is_array() ? "[" + comments + elements_text(value_) + "]" : json_text(value_);
  }

  std::string assignment(std::size_t from) const {
    return key_text({key_.begin() + static_cast<std::ptrdiff_t>(from), key_.end()}) + " = " +
           value_text();
  }

  /// Those between the elements of a list, each with its line's end.
  std::string comments_in(const toml::node& node) const {
    std::string gaps;
    auto at = offset_of(node.source().begin);
    if (const auto* list = node.as_array()) {
      for (const auto& element : *list) {
        gaps += text_.substr(at, offset_of(element.source().begin) - at);
        at = offset_of(element.source().end);
      }
      gaps += text_.substr(at, offset_of(node.source().end) - at);
    }
    std::string comments;
    for (const auto line : split_lines(gaps))
      if (const auto start = line.find('#'); start != std::string_view::npos)
        comments += fmt::format(" {}{} ", trimmed(line.substr(start)), newline_);
    return comments;
  }

  std::string replacement(const toml::node& node) const {
    return spliced(offset_of(node.source().begin), offset_of(node.source().end),
                   value_text(comments_in(node)));
  }

  /// A whole line, or what precedes its comment, or a part of an inline table with either comma.
  std::vector<std::string> removals(const toml::node& node) const {
    const auto begin = offset_of(node.source().begin);
    const auto end = offset_of(node.source().end);
    const auto line = text_.rfind('\n', begin) + 1;
    const auto line_end = std::min(text_.find('\n', end), text_.size() - 1) + 1;
    const auto separator = std::min(text_.find_last_of(",{", begin - 1), begin);
    const bool has_comment = !trimmed(std::string_view{text_}.substr(end, line_end - end)).empty();
    return {spliced(line, has_comment ? end : line_end, comments_in(node)),
            spliced(separator, end, ""), spliced(separator + 1, end, ""),
            spliced(separator + 1, std::min(text_.find(',', end), text_.size() - 1) + 1, "")};
  }

  /// After each value below the table, the last first, with ever more of the key spelt out.
  std::vector<std::string> insertions(const toml::table& table, std::size_t depth) const {
    std::vector<std::size_t> ends;
    if (depth > 0)
      ends.push_back(offset_of(table.source().begin) + 1);
    for (const auto& [name, node] : table)
      if (depth > 0)
        ends.push_back(offset_of(node.source().end));
    std::ranges::sort(ends, std::greater{});
    ends.resize(std::min<std::size_t>(ends.size(), 8));
    std::vector<std::string> texts;
    for (const auto end : ends)
      for (auto from = depth + 1; from-- > 0;) {
        const auto line_end = std::min(text_.find_first_of("\r\n", end), text_.size());
        texts.push_back(spliced(line_end, line_end, newline_ + assignment(from)));
        texts.push_back(spliced(end, end, (table.empty() ? " " : ", ") + assignment(from)));
      }
    const auto gap = text_.empty() ? "" : text_.ends_with('\n') ? newline_ : newline_ + newline_;
    texts.push_back(fmt::format("{0}{1}[{2}]{3}{4}{3}", text_, gap,
                                key_text({key_.begin(), key_.end() - 1}), newline_,
                                assignment(key_.size() - 1)));
    return texts;
  }

  const std::string& text_;
  const toml_key& key_;
  const json& value_;
  toml::table parsed_;
  std::string newline_;
};

bool has_values(const std::string& text, const std::map<toml_key, json>& wanted) try {
  return toml_values(text, "") == wanted;
} catch (const input_error&) {
  return false;
}

} // namespace

std::map<toml_key, json> toml_values(std::string_view text, const std::string& source) {
  std::map<toml_key, json> values;
  toml_key key;
  collect_values(parse_toml(text, source), key, values);
  return values;
}

std::string key_text(const toml_key& key) {
  const auto is_bare = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_' || letter == '-';
  };
  std::vector<std::string> parts;
  parts.reserve(key.size());
  for (const auto& part : key)
    parts.push_back(!part.empty() && std::ranges::all_of(part, is_bare) ? part : json_text(part));
  return fmt::format("{}", fmt::join(parts, "."));
}

std::optional<std::string> with_value(const std::string& text, const toml_key& key,
                                      const json& value) {
  // toml++ knows no line that ends in a carriage return alone.
  if (text.find('\r') != std::string::npos && text.find('\n') == std::string::npos)
    return with_value(boost::replace_all_copy(text, "\r", "\n"), key, value);
  auto wanted = toml_values(text, "");
  wanted[key] = value;
  if (value.is_null())
    wanted.erase(key);
  for (auto& guess : edit_guesser{text, key, value}.guesses())
    if (has_values(guess, wanted))
      return std::move(guess);
  return std::nullopt;
}

} // namespace rgc
