#pragma once

#include "engines/games/engine_support.hpp"

namespace rgc {

engine_support html_support();

} // namespace rgc
