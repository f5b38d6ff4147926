// A version becomes a folder that `rgc playtest` can play when its companions are put beside it:
// rgc.toml, the policy, the probe and the preload script.
#pragma once

#include "actors/files/version_files.hpp"
#include "actors/tuner/tunable_text.hpp"

namespace rgc {

/// The settings that describe this edition to `rgc playtest`.
run_settings settings_for(const run_state& state, const edition& version);

/// The edition's files, if it has any yet, with the run's supplies and its companions.
file_tree playable_tree(const blob_store& blobs, const run_state& state, const edition& version);

file_tree with_companions(file_tree files, const blob_store& blobs, const run_state& state,
                          const edition& version);

/// What is left of a folder's files once the companions are taken out.
file_tree without_companions(file_tree files, const player_kit& kit,
                             const std::optional<stored_script>& preload);

tunable_text tunable_text_of(const blob_store& blobs, const file_tree& files,
                             const tuning_settings& tuning);

} // namespace rgc
