// A blind vote. Until it is cast, a page knows the two versions only as A and B.
//
// A ballot's name holds all there is to know of it, so a vote outlasts a reload and the server. The
// round and the sides can be read from the name only with the run's journal.
#pragma once

#include "runtime/run_story.hpp"

namespace rgc {

/// Draws the sides, and with no `round` one of the contested rounds that have the fewest votes.
/// Throws `input_error` if there is nothing to vote on.
std::string draw_ballot(const std::string& run, const run_story& story, std::optional<int> round);

/// The id of the run that a ballot is for.
std::string run_of_ballot(const std::string& name);

struct ballot_paper {
  /// Throws `not_found` if the name is no ballot of this run.
  ballot_paper(const std::string& name, const run_story& story);

  /// Takes "A" or "B".
  const edition& side(std::string_view label) const;

  /// Journals a page's `choice`, `ratings` and `note`, and says which side was which.
  json cast(const journal& log, const json& answer) const;

  int round = 0;
  /// Both sides are played with the same chance.
  seed chance{};
  bool is_cast = false;

private:
  std::string id_;
  edition candidate_;
  edition incumbent_;
  std::string candidate_label_;
  std::optional<favourite> reviewer_preferred_;
};

/// Nothing if `ratings` is empty. Throws `input_error` for an unknown quality or a bad number.
std::optional<version_rated> rating_from(const version_id& version, const json& ratings);

} // namespace rgc
