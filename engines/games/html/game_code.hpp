// The little that is read from, or changed in, a game's scripts as they are served.
#pragma once

#include <string>

namespace rgc {

/// Whether the code seems to register with the bridge, or to define another tool's hooks.
bool mentions_hooks(std::string_view code);

/// Puts `opening` in place of the "import(" of each dynamic import.
std::string with_import_calls_opened_by(std::string_view code, std::string_view opening);

/// Routes each `import(...)` through the page's `rgcImport`. It is the one way of loading that a
/// page cannot wrap, and the clock must stand still until every load has ended.
std::string with_tracked_imports(std::string_view code);

/// The same for the scripts within a page.
std::string page_with_tracked_imports(std::string_view page);

} // namespace rgc
