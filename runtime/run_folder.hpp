#pragma once

#include "actors/run_order.hpp"
#include "runtime/command.hpp"

namespace rgc {

/// Opens a run that has begun; throws an `input_error` that says what is there instead.
std::shared_ptr<journal> open_run(const std::string& folder, open_as mode);

/// Whether the folder holds a run with a first event, or one that is damaged.
bool has_begun(const fs::path& folder);

/// Journals people's events that wait in the spool of a run with no actors, and drops requests to
/// stop, which were meant for an earlier process.
void take_spooled_preferences(const std::string& folder, journal& log);

/// Waits, for a minute at most, until `done` holds or no process owns the run.
void wait_on_owner(const std::string& folder, const journal& log,
                   const std::function<bool()>& done);

/// The state once the round that --round names had ended, or else the latest.
run_state state_at_round(const journal& log, const arguments& given);

/// The state once this round had ended.
run_state state_after_round(const journal& log, int round);

/// The best version, or else the game that the user brought. Throws `input_error` if there is none.
edition playable_edition(const run_state& state);

/// The files of the best version, with its policy, its rgc.toml and the supplies that it loads.
file_tree exported_files(const journal& log, const run_state& state);

} // namespace rgc
