// Finds where a script loads other scripts, and never takes a string, a template, a comment, a
// regular expression or a property's name for that.
#pragma once

#include <functional>
#include <string>

namespace rgc {

enum class module_syntax {
  /// The "import(" of a dynamic import, with whatever stands between the two.
  import_call,
  /// The string, with its quotes, that a static import or export names.
  specifier,
  /// "import.meta.url".
  own_address,
};

/// Gives the text to put in place of some code.
using code_replacer = std::function<std::string(std::string_view)>;

std::string with_syntax_replaced(std::string_view script, module_syntax sought,
                                 const code_replacer& replace);

/// Replaces each inline script and event handler of a page. Its text, its comments and the scripts
/// that only hold data stay as they are.
std::string with_scripts_replaced(std::string_view page, const code_replacer& replace);

} // namespace rgc
