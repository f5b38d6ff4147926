// Codex's ChatGPT login, as its auth.json holds it.
#pragma once

#include "engines/agents/cli/login.hpp"

namespace rgc {

login_format codex_login_format();

/// An auth.json for the sandbox, which names the same account and plan and holds no token.
json stand_in_codex_login(const json& saved);

} // namespace rgc
