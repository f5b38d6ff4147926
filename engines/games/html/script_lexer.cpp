#include "engines/games/html/script_lexer.hpp"

#include <algorithm>
#include <array>

namespace rgc {
namespace {

using token_kind = script_token::kind;

constexpr auto words_before_a_value = std::to_array<std::string_view>(
    {"await", "case", "default", "delete", "do", "else", "in", "instanceof", "new", "return",
     "throw", "typeof", "void", "yield"});
constexpr auto words_before_a_condition =
    std::to_array<std::string_view>({"for", "if", "while", "with"});
/// The byte-order mark and the no-break space.
constexpr auto wide_spaces = std::to_array<std::string_view>({"\xEF\xBB\xBF", "\xC2\xA0"});

bool is_in_word(unsigned char letter) {
  return std::isalnum(letter) != 0 || letter == '_' || letter == '$' || letter == '#' ||
         letter == '\\' || letter >= 0x80;
}

std::size_t length_through(std::string_view text, std::string_view ending, std::size_t from) {
  const auto found = text.find(ending, from);
  return found == text.npos ? text.size() : found + ending.size();
}

std::size_t length_of_line(std::string_view text) {
  return std::min(text.find_first_of("\r\n"), text.size());
}

/// Of the string or regular expression that the text begins with; 0 if its line does not close it.
std::size_t length_of_quoted(std::string_view text) {
  bool is_in_class = false;
  for (std::size_t at = 1; at < text.size() && text[at] != '\n' && text[at] != '\r'; ++at) {
    if (text[at] == '\\')
      at += text.substr(at + 1).starts_with("\r\n") ? 2 : 1;
    else if (text[0] == '/' && (text[at] == '[' || text[at] == ']'))
      is_in_class = text[at] == '[';
    else if (text[at] == text[0] && !is_in_class)
      return at + 1;
  }
  return 0;
}

std::size_t length_of_space_or_comment(std::string_view text) {
  if (text.empty())
    return 0;
  if (std::isspace(static_cast<unsigned char>(text[0])) != 0)
    return 1;
  if (text.starts_with("//") || text.starts_with("<!--"))
    return length_of_line(text);
  if (text.starts_with("/*"))
    return length_through(text, "*/", 2);
  for (const auto space : wide_spaces)
    if (text.starts_with(space))
      return space.size();
  return 0;
}

} // namespace

script_lexer::script_lexer(std::string_view script) : rest_(script) {
  if (rest_.starts_with("#!"))
    rest_.remove_prefix(length_of_line(rest_));
}

script_token script_lexer::next() {
  skip_spaces_and_comments();
  last_ = read();
  expects_condition_ = (expects_condition_ && last_.is_word("await")) ||
                       (last_.is == token_kind::word &&
                        std::ranges::count(words_before_a_condition, last_.text) > 0);
  return last_;
}

void script_lexer::skip_spaces_and_comments() {
  while (const auto length = length_of_space_or_comment(rest_))
    rest_.remove_prefix(length);
}

script_token script_lexer::read() {
  if (rest_.empty())
    return {};
  const char first = rest_[0];
  if (is_in_word(static_cast<unsigned char>(first)))
    return read_word();
  if (first == '}' && !open_.empty() && open_.back() == bracket::substitution) {
    open_.pop_back();
    return read_template_part();
  }
  if (first == '`')
    return read_template_part();
  if (first == '"' || first == '\'' || (first == '/' && expects_value_))
    if (const auto length = length_of_quoted(rest_); length > 0) {
      expects_value_ = false;
      return take(first == '/' ? token_kind::literal : token_kind::string, length);
    }
  return read_mark();
}

script_token script_lexer::read_word() {
  const bool is_number = std::isdigit(static_cast<unsigned char>(rest_[0])) != 0;
  const auto end = std::ranges::find_if_not(rest_, [&](unsigned char letter) {
    return is_in_word(letter) || (is_number && letter == '.');
  });
  const auto word = take(is_number            ? token_kind::literal
                         : last_.is_mark(".") ? token_kind::property
                                              : token_kind::word,
                         static_cast<std::size_t>(end - rest_.begin()));
  // Minifiers use "of" as a name too. It is a keyword only where it follows a value.
  expects_value_ = word.is == token_kind::word &&
                   (std::ranges::count(words_before_a_value, word.text) > 0 ||
                    (word.text == "of" && (!expects_value_ || last_.is_mark("}")) &&
                     !open_.empty() && open_.back() == bracket::condition));
  return word;
}

script_token script_lexer::read_template_part() {
  std::size_t at = 1;
  while (at < rest_.size() && rest_[at] != '`' && !rest_.substr(at).starts_with("${"))
    at += rest_[at] == '\\' ? 2 : 1;
  expects_value_ = at < rest_.size() && rest_[at] == '$';
  if (expects_value_)
    open_.push_back(bracket::substitution);
  return take(token_kind::literal, at + (expects_value_ ? 2 : 1));
}

script_token script_lexer::read_mark() {
  if (rest_.starts_with("++") || rest_.starts_with("--"))
    return take(token_kind::mark, 2);
  const char mark = rest_[0];
  // An object or a function is never divided, so a closing brace is taken to end a statement.
  expects_value_ = mark != ')' && mark != ']';
  if (mark == '(')
    open_.push_back(expects_condition_ ? bracket::condition : bracket::parenthesis);
  if (mark == '{')
    open_.push_back(bracket::brace);
  if ((mark == ')' || mark == '}') && !open_.empty()) {
    expects_value_ = expects_value_ || open_.back() == bracket::condition;
    open_.pop_back();
  }
  return take(token_kind::mark, rest_.starts_with("...") ? 3 : 1);
}

script_token script_lexer::take(script_token::kind kind, std::size_t length) {
  const script_token token{kind, rest_.substr(0, length)};
  rest_.remove_prefix(token.text.size());
  return token;
}

} // namespace rgc
