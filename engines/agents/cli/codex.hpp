#pragma once

#include "engines/agents/cli/coding_cli.hpp"

namespace rgc {

/// The Codex CLI. Throws `input_error` if it, or a key or login for it, is missing.
std::unique_ptr<coding_cli> make_codex(const agent_choice& choice);

} // namespace rgc
