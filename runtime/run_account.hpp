// What people are told of a run. `rgc status`, a batch's table, the dashboard and the report lay
// this out and decide nothing themselves, so they cannot differ.
#pragma once

#include "runtime/progress_file.hpp"
#include "runtime/run_story.hpp"

namespace rgc {

struct standing {
  /// "running", "waiting", "stopped", "done" or "failed".
  std::string state;
  std::string reason;
  /// Of a stage in which the host plays.
  std::optional<work_progress> progress;

  bool is_at_work() const { return state == "running" || state == "waiting"; }
};

standing standing_of(const run_state& state, bool owned);

/// The same, with how far its stage is.
standing with_progress(standing now, const std::optional<work_progress>& progress);

/// With what a call that the budget cut short has used so far.
spending total_with_open_call(const run_state& state);

/// A verdict, or else: a promotion that the best version does not come from, the round of a run
/// that is at work, and the round of one that is not.
RGC_ENUM(round_fate, baseline, promoted, rejected, abandoned, undone, open, unfinished)

struct round_account {
  int round = 0;
  round_fate fate = round_fate::open;
  /// The fate, in words.
  std::string label;
  std::string reason;
  /// Whether the best version is this round's, or comes from it.
  bool is_kept = false;
  spending spent;
};

/// Every round, with the open one last.
std::vector<round_account> round_accounts(const run_state& state, const standing& now);

/// A version as it was played once.
struct version_account {
  edition played;
  /// The round that made it.
  int round = 0;
  /// The side of a round on which it was played, which stays so when it is played again.
  std::string side;
};

/// A fault of the best version, with the play that showed it.
struct fault_account {
  finding what;
  std::string side;
  tree_id evidence;
};
RGC_FIELDS(fault_account, what, side, evidence)

struct run_account {
  standing now;
  /// The command that resumes it, if it is stopped.
  std::string carry_on;
  std::vector<round_account> rounds;
  /// The first version and the best, by the same policy if one has played both.
  std::optional<version_account> before;
  std::optional<version_account> after;
  /// Why their figures do not compare the two games, if they do not.
  std::string caveat;
  std::vector<fault_account> faults;
  /// A sentence for each.
  std::vector<std::string> picks;

  bool has_changed() const { return after && before->played.version != after->played.version; }
};

/// `folder` is the run's, as the reader would name it in a command.
run_account account_of(const run_story& story, const std::string& folder);

int count_of(const std::vector<round_account>& rounds, round_fate fate);

} // namespace rgc
