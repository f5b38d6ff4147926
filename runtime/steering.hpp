// What a person can tell a run, from the command line and from the dashboard alike.
#pragma once

#include "runtime/run_story.hpp"

namespace rgc {

/// Returns once the event is in the journal, which this process opens itself if nobody owns it.
/// `attachment` is the content of the blob that the event names.
void deliver(const journal& log, const event& fact, std::string_view attachment = {});

/// Throws `input_error` if the text is empty or too long.
preference_stated preference_from(std::string_view text);

/// `approve` and `refuse` answer a round that waits. `pick` approves such a round too, and makes
/// the version of a finished one the best, unless a person refused it. `overrule` does so even
/// then.
RGC_ENUM(choice_kind, approve, refuse, pick, overrule)

struct person_choice {
  choice_kind kind = choice_kind::pick;
  int round = 0;
  /// The round's version as the person was shown it, if that is known.
  std::optional<version_id> version;
};

struct choice_made {
  int round = 0;
  version_id version;
  /// "approved", "refused" or "picked".
  std::string decision;
  /// What `play` and `export` now give.
  version_id best;
  /// All of this, in sentences.
  std::string message;
};
RGC_FIELDS(choice_made, round, version, decision, best, message)

/// Returns once the choice has taken effect, whether or not a process works on the run. Throws
/// `input_error` if the round is no longer as the choice supposes.
choice_made make_choice(const fs::path& run, const person_choice& choice);

/// Returns once no process owns the run.
void stop_owner(const journal& log, const std::string& reason);

} // namespace rgc
