#pragma once

#include "runtime/command.hpp"

#include <functional>

namespace rgc {

/// Does `work`, and with --serve serves the folder's dashboard meanwhile. In a terminal it then
/// goes on serving until Ctrl-C, since the end of a run is when there is most to see.
/// Elsewhere it serves until any open page shows that end.
exit_status with_dashboard(const arguments& given, const std::string& folder,
                           const std::function<exit_status()>& work);

} // namespace rgc
