// The dashboard, a run's report and a playtest's page are one page, which either asks a server for
// its data or carries it.
#pragma once

#include <string>

namespace rgc {

/// What the page may load. Only its own script and style carry `nonce`.
std::string page_policy(const std::string& nonce);

/// The page up to the end of its script. A file adds its resources after that.
std::string page_text(const std::string& nonce, bool is_file);

} // namespace rgc
