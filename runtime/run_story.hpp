// A run's state forgets all but its last rounds. Whatever looks further back reads its story.
#pragma once

#include "actors/rules/run_state.hpp"
#include "store/journal.hpp"

#include <limits>

namespace rgc {

struct round_story {
  round_state details;
  /// The version and kit that the round started from.
  std::optional<edition> started_from;
  /// For each vote, in the order of the contests: the folder that the Reviewer was given.
  std::vector<tree_id> review_folders;

  /// Each side as it was last played against the other, or nothing if it never was.
  std::optional<edition> candidate() const;
  std::optional<edition> incumbent() const;

  /// What the Reviewer made of the two, if it voted: `neither` unless every order agreed.
  std::optional<favourite> reviewer_preferred() const;
};

/// Whoever answers an `inbox` review may be the one who looks, and must not learn which is new.
bool is_under_seal(const run_state& state, int round);

class run_story {
public:
  /// With a `last_event`, it is the story as it stood then.
  explicit run_story(std::shared_ptr<journal> log,
                     std::uint64_t last_event = std::numeric_limits<std::uint64_t>::max());

  /// Takes in what has been journalled since.
  void catch_up();

  const journal& log() const { return *log_; }
  const run_state& state() const { return state_; }
  bool is_past() const { return state_.events < log_->head().events; }

  /// By number. The last may still be open.
  const std::map<int, round_story>& rounds() const { return rounds_; }

  /// Throws `input_error` if there is no such round.
  const round_story& round(int number) const;

  /// Every issue that has been open, by its id.
  const std::map<std::string, tracked_issue>& issues() const { return issues_; }

  /// The last round that made this version, and had it played.
  std::optional<int> round_that_made(const version_id& version) const;

private:
  void take(const event& fact, const event_time& time);
  void read_on();

  std::shared_ptr<journal> log_;
  std::uint64_t last_event_;
  run_state state_;
  std::map<int, round_story> rounds_;
  std::map<std::string, tracked_issue> issues_;
};

} // namespace rgc
