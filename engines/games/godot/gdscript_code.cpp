#include "engines/games/godot/gdscript_code.hpp"

#include <boost/regex.hpp>

#include <algorithm>

namespace rgc {
namespace {

/// The script at the same length, with the text of each string and comment overwritten.
std::string gdscript_without_text(std::string code) {
  constexpr char filler = '?';
  constexpr auto openings = "#\"'";
  for (auto at = code.find_first_of(openings); at != code.npos;
       at = code.find_first_of(openings, at)) {
    const bool is_comment = code[at] == '#';
    const std::string triple(3, code[at]);
    const std::string closing = is_comment                         ? "\n"
                                : code.compare(at, 3, triple) == 0 ? triple
                                                                   : triple.substr(2);
    at += closing.size();
    for (bool is_escaped = false;
         at < code.size() && (is_escaped || code.compare(at, closing.size(), closing) != 0); ++at) {
      is_escaped = !is_comment && !is_escaped && code[at] == '\\';
      code[at] = filler;
    }
    at += closing.size();
  }
  return code;
}

} // namespace

std::string with_gdscript_replaced(const std::string& source, const boost::regex& pattern,
                                   const std::string& format) {
  const auto code = gdscript_without_text(source);
  std::string changed;
  std::size_t copied = 0;
  for (boost::sregex_iterator match{code.begin(), code.end(), pattern}, end; match != end;
       ++match) {
    const auto begin = static_cast<std::size_t>(match->position());
    changed.append(source, copied, begin - copied);
    changed += match->format(format, boost::format_all);
    copied = begin + static_cast<std::size_t>(match->length());
  }
  return changed.append(source, copied);
}

} // namespace rgc
