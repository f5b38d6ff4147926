#pragma once

#include "actors/files/folder_survey.hpp"
#include "messages/settings.hpp"

namespace rgc {

/// The files that the game loads or its build reads, found by following names from its entry, its
/// build command and `further_names`. It opens the folders that those reach.
std::set<std::string> needed_files(folder_survey& survey, const game_settings& game,
                                   const std::string& further_names);

} // namespace rgc
