#pragma once

#include <string_view>
#include <vector>

namespace rgc {

struct script_token {
  /// A `property` is a word after a dot. `literal` is a number, a regular expression or a part of a
  /// template.
  enum class kind { end, word, property, string, literal, mark } is = kind::end;
  /// Within the script.
  std::string_view text;

  bool is_word(std::string_view word) const { return is == kind::word && text == word; }
  bool is_mark(std::string_view mark) const { return is == kind::mark && text == mark; }
};

/// Cuts JavaScript into tokens, without its comments. It takes any text, valid or not.
class script_lexer {
public:
  explicit script_lexer(std::string_view script);

  script_token next();

private:
  enum class bracket { brace, parenthesis, condition, substitution };

  void skip_spaces_and_comments();
  script_token read();
  script_token read_word();
  script_token read_template_part();
  script_token read_mark();
  script_token take(script_token::kind kind, std::size_t length);

  std::string_view rest_;
  script_token last_;
  std::vector<bracket> open_;
  /// Whether a slash would begin a regular expression here, and not divide.
  bool expects_value_ = true;
  /// Whether a parenthesis would open the head of an `if` or a loop here.
  bool expects_condition_ = false;
};

} // namespace rgc
