// A run's state forgets all but its last rounds. Whatever looks further back reads its story.
#pragma once

#include "actors/rules/run_state.hpp"
#include "store/journal.hpp"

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

class run_story {
public:
  explicit run_story(std::shared_ptr<journal> log);

  /// Takes in what has been journalled since.
  void catch_up();

  const journal& log() const { return *log_; }
  const run_state& state() const { return state_; }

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
  run_state state_;
  std::map<int, round_story> rounds_;
  std::map<std::string, tracked_issue> issues_;
};

} // namespace rgc
