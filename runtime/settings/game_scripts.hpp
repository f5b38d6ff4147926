#pragma once

#include "runtime/settings/game_source.hpp"

namespace rgc {

/// Reads the policy, the probe and the preload script that the settings name, or else the usual
/// ones.
void load_scripts(game_source& source);

} // namespace rgc
