#pragma once

#include "engines/games/engine_support.hpp"

namespace rgc {

engine_support godot_support();

} // namespace rgc
