// Where settings come from. Each source overrides those before it: the user's own configuration,
// the game's rgc.toml, --config, then --set and the other options.
#pragma once

#include "engines/sandbox/files.hpp"
#include "runtime/command.hpp"
#include "runtime/settings/read_settings.hpp"

namespace rgc {

fs::path user_config_file();

/// The tables of a game's rgc.toml. A game may come from a stranger, so only its brief, [game],
/// [tuning] and [targets] count, and any other setting or a path that leads outside is refused.
json game_tables(std::string_view text, const fs::path& file);

/// The tables that --config and the other options give.
json command_line_tables(const arguments& given);

/// All four sources, over the defaults.
all_settings settings_from(const arguments& given, const json& from_game = json::object());

} // namespace rgc
