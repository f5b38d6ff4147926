#include "engines/games/html/game_code.hpp"

#include "engines/games/html/module_syntax.hpp"

namespace rgc {
namespace {

constexpr std::string_view import_keyword = "import";

/// Most scripts have no dynamic import, and this is much faster to tell than to read them.
bool may_call_import(std::string_view code) {
  for (auto at = code.find(import_keyword); at != code.npos;
       at = code.find(import_keyword, at + 1)) {
    const auto next = code.find_first_not_of(" \t\r\n", at + import_keyword.size());
    if (next != code.npos && (code[next] == '(' || code[next] == '/'))
      return true;
  }
  return false;
}

} // namespace

bool mentions_hooks(std::string_view code) {
  const auto has = [&](std::string_view words) { return code.find(words) != code.npos; };
  const auto assigns = [&](const std::string& name) { return has(name + "=") || has(name + " ="); };
  return (has("GameAgentBridge") && (has(".register(") || has(".register?.("))) ||
         assigns(".render_game_to_text") || assigns(".__gameTest") ||
         (assigns("window.gameAPI") && has("getState"));
}

std::string with_import_calls_opened_by(std::string_view code, std::string_view opening) {
  if (!may_call_import(code))
    return std::string{code};
  return with_syntax_replaced(code, module_syntax::import_call, [&](std::string_view call) {
    // What stands before the parenthesis is kept, so that no line moves.
    call.remove_prefix(import_keyword.size());
    call.remove_suffix(1);
    return std::string{opening}.append(call);
  });
}

std::string with_tracked_imports(std::string_view code) {
  // Workers have no `rgcImport`. Starting with a keyword keeps automatic semicolons as they were.
  return with_import_calls_opened_by(
      code, "new Object(globalThis.rgcImport||((f,s,o)=>f(s,o)))((s,o)=>import(s,o),");
}

std::string page_with_tracked_imports(std::string_view page) {
  return with_scripts_replaced(page, with_tracked_imports);
}

} // namespace rgc
