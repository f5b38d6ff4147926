// How `run`, `resume` and `batch` come to own a run that is ready to be carried on.
#pragma once

#include "actors/run_order.hpp"
#include "runtime/settings/game_source.hpp"
#include "store/journal.hpp"

namespace rgc {

/// Refuses everything that can be refused before a run's folder is made.
void require_runnable(const game_source& source);

void require_outside_game(const fs::path& folder, const game_source& source);

/// Stores the game and the first event in a folder that is new, empty or was never begun.
std::shared_ptr<journal> begin_run(const std::string& folder, const game_source& source,
                                   const news_listener& say);

/// Journals the resume, with the settings that `given` changes, unless the run is done and nothing
/// changes. With `cost_is_capped`, as under a batch's cap, its agents must state their cost.
std::shared_ptr<journal> reopen_run(const std::string& folder, const arguments& given,
                                    bool cost_is_capped = false);

} // namespace rgc
