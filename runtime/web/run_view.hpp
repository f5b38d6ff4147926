// What the page is told about a run. page/types.js describes each answer.
#pragma once

#include "runtime/run_story.hpp"

namespace rgc {

/// The version that a page calls "best", "first", "N-candidate" or "N-incumbent", with its
/// measurement. Throws `not_found`.
edition side_named(const run_story& story, const std::string& name);

/// What the list of runs shows.
json run_card(const run_story& story);

/// The card, a line about every round, and all that belongs to no one round. `folder` names the
/// run in a command.
json run_overview(const run_story& story, const std::string& folder);

json round_view(const run_story& story, int number);

/// The changes from one version to another, as a unified diff. `before` may be "nothing".
std::string diff_view(const run_story& story, const std::string& before, const std::string& after);

} // namespace rgc
