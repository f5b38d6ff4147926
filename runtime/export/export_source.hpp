#pragma once

#include "actors/playtest/playtest_plan.hpp"
#include "runtime/command.hpp"
#include "runtime/settings/game_files.hpp"
#include "store/journal.hpp"

namespace rgc {

struct run_state;

/// How a run's best version is played, once it has been written to `folder`.
playtest_plan check_out_best(const journal& log, const run_state& state, const fs::path& folder);

/// Copies what a run would take of a game's folder.
void copy_game_files(const game_files& files, const fs::path& folder);

/// Has `write` fill the folder, and leaves nothing there if that fails.
/// Throws `input_error` first if it already holds something.
void write_new_folder(const fs::path& named, const std::function<void(const fs::path&)>& write);

} // namespace rgc
