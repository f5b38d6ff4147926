#include "engines/games/html/module_syntax.hpp"

#include "engines/games/html/script_lexer.hpp"
#include "messages/text.hpp"

#include <algorithm>
#include <array>

namespace rgc {
namespace {

constexpr std::string_view html_spaces = " \t\r\n\f";

/// The parts must lie within the text, in order.
std::string with_parts_replaced(std::string_view text, const std::vector<std::string_view>& parts,
                                const code_replacer& replace) {
  std::string changed;
  const char* copied = text.begin();
  for (const auto part : parts) {
    changed.append(copied, part.begin());
    changed += replace(part);
    copied = part.end();
  }
  return changed.append(copied, text.end());
}

/// Whether what follows "import(" is the rest of a call, and not of a method's definition.
bool is_rest_of_call(script_lexer ahead) {
  // A method's parameters are never this many, and the search must not take quadratic time.
  constexpr int most_tokens = 2000;
  auto token = ahead.next();
  if (token.is == script_token::kind::string || token.is == script_token::kind::literal)
    return true;
  for (int depth = 1, count = 0; count < most_tokens; ++count, token = ahead.next()) {
    depth += static_cast<int>(token.is_mark("(")) - static_cast<int>(token.is_mark(")"));
    if (depth == 0)
      return count > 0 && !ahead.next().is_mark("{");
  }
  return token.is != script_token::kind::end;
}

/// What `keyword` begins or is followed by, if that is sought. The lexer stands just after it.
std::string_view syntax_at(script_token keyword, script_lexer ahead, module_syntax sought) {
  auto token = ahead.next();
  if (sought == module_syntax::specifier)
    return token.is == script_token::kind::string ? token.text : "";
  if (sought == module_syntax::import_call && !(token.is_mark("(") && is_rest_of_call(ahead)))
    return "";
  if (sought == module_syntax::own_address)
    for (const std::string_view expected : {".", "meta", ".", "url"}) {
      if (token.text != expected)
        return "";
      token = expected == "url" ? token : ahead.next();
    }
  return {keyword.text.begin(), token.text.end()};
}

/// Takes the text up to the first of these letters, or all of it.
std::string_view take_until(std::string_view& rest, std::string_view letters) {
  const auto taken = rest.substr(0, rest.find_first_of(letters));
  rest.remove_prefix(taken.size());
  return taken;
}

void skip_letters(std::string_view& rest, std::string_view letters) {
  rest.remove_prefix(std::min(rest.find_first_not_of(letters), rest.size()));
}

struct html_attribute {
  std::string name;
  std::string_view value;
  bool is_quoted = false;
};

/// Takes the rest of a tag after its name.
std::vector<html_attribute> take_attributes(std::string_view& rest) {
  std::vector<html_attribute> attributes;
  for (skip_letters(rest, " \t\r\n\f/"); !rest.empty() && rest[0] != '>';
       skip_letters(rest, " \t\r\n\f/")) {
    auto& next = attributes.emplace_back(
        html_attribute{lower_case(std::string{take_until(rest, " \t\r\n\f/=>")})});
    skip_letters(rest, html_spaces);
    if (!rest.starts_with('='))
      continue;
    rest.remove_prefix(1);
    skip_letters(rest, html_spaces);
    const auto quote = rest.substr(0, 1);
    next.is_quoted = quote == "\"" || quote == "'";
    rest.remove_prefix(next.is_quoted ? 1 : 0);
    next.value = take_until(rest, next.is_quoted ? quote : " \t\r\n\f>");
    rest.remove_prefix(next.is_quoted && !rest.empty() ? 1 : 0);
  }
  rest.remove_prefix(rest.empty() ? 0 : 1);
  return attributes;
}

/// One with a character reference is left out, since that may stand for a quote.
bool is_plain_handler(const html_attribute& attribute) {
  return attribute.name.starts_with("on") && attribute.is_quoted &&
         !mentions_any(attribute.value, {"&#", "&quot", "&apos", "&grave"});
}

bool holds_javascript(const std::vector<html_attribute>& attributes) {
  const auto type = std::ranges::find(attributes, "type", &html_attribute::name);
  const auto name = type == attributes.end() ? "" : lower_case(std::string{trimmed(type->value)});
  return name.empty() || name == "module" || name.ends_with("javascript") ||
         name.ends_with("ecmascript");
}

/// Whether an element's content is text up to its end tag, whatever that looks like.
bool holds_raw_text(const std::string& element) {
  constexpr auto elements = std::to_array<std::string_view>(
      {"iframe", "noembed", "noframes", "noscript", "script", "style", "textarea", "title", "xmp"});
  return std::ranges::count(elements, element) > 0;
}

/// Takes a start tag after its "<", with any raw text that follows, and adds its scripts.
void take_element(std::string_view& rest, std::vector<std::string_view>& scripts) {
  const auto element = lower_case(std::string{take_until(rest, " \t\r\n\f/>")});
  const auto attributes = take_attributes(rest);
  for (const auto& attribute : attributes)
    if (is_plain_handler(attribute))
      scripts.push_back(attribute.value);
  if (!holds_raw_text(element))
    return;
  const auto end_tag = "</" + element;
  auto end = rest.find("</");
  while (end != rest.npos && lower_case(std::string{rest.substr(end, end_tag.size())}) != end_tag)
    end = rest.find("</", end + 1);
  const auto text = rest.substr(0, end);
  rest.remove_prefix(text.size());
  if (element == "script" && holds_javascript(attributes))
    scripts.push_back(text);
}

} // namespace

std::string with_syntax_replaced(std::string_view script, module_syntax sought,
                                 const code_replacer& replace) {
  std::vector<std::string_view> found;
  script_lexer lexer{script};
  for (auto token = lexer.next(); token.is != script_token::kind::end; token = lexer.next())
    if (token.is_word("import") || (sought == module_syntax::specifier && token.is_word("from")))
      if (const auto syntax = syntax_at(token, lexer, sought); !syntax.empty())
        found.push_back(syntax);
  return with_parts_replaced(script, found, replace);
}

std::string with_scripts_replaced(std::string_view page, const code_replacer& replace) {
  std::vector<std::string_view> scripts;
  auto rest = page;
  for (take_until(rest, "<"); rest.size() > 1; take_until(rest, "<")) {
    rest.remove_prefix(1);
    if (rest.starts_with("!--"))
      rest.remove_prefix(std::min(rest.find("-->", 1), rest.size()));
    else if (std::isalpha(static_cast<unsigned char>(rest[0])) != 0)
      take_element(rest, scripts);
  }
  return with_parts_replaced(page, scripts, replace);
}

} // namespace rgc
