#pragma once

#include "engines/games/game_engine.hpp"
#include "messages/settings.hpp"

namespace rgc {

/// Settings of this machine. They change no result, so they are not journalled.
struct host_settings {
  /// Zero means one for each core.
  int jobs = 0;
  engine_options engines;
};

struct all_settings {
  run_settings run;
  host_settings host;
};

/// Whether the table `choice` names another agent than `before`. What was set for that one, such as
/// its model or its address, is then not carried over.
bool replaces_agent(const json& choice, const std::string& before);

/// Changes the settings that `tables`, as users write them, name. Throws an `input_error` for a
/// name that does not exist, or a value of the wrong type or out of range.
void read_settings(const json& tables, all_settings& into);

} // namespace rgc
