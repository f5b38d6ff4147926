// Every actor's interface.
//
//   Supervisor ─┬─ Run (one per game) ─┬─ Designer  Builder  Player  Reviewer
//               │                      └─ Journal
//               └─ WorkerPool ── PolicyWorker × N ┄┄ Lender ── WorkerPool ── PolicyWorker × N
//   Reception ┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┄┘ (on another machine)
#pragma once

#include "actors/machine.hpp"
#include "actors/run_order.hpp"

#include <caf/allowed_unsafe_message_type.hpp>
#include <caf/atom.hpp>
#include <caf/typed_actor.hpp>

namespace rgc {

using deadline_atom = caf::atom_constant<caf::atom("deadline")>;
using hung_atom = caf::atom_constant<caf::atom("hung")>;
using retry_atom = caf::atom_constant<caf::atom("retry")>;

/// The episodes of each job, unless the host failed or the work was stopped.
struct play_results {
  std::vector<std::vector<episode>> jobs;
  std::string host_fault;
  bool interrupted = false;
};

struct job_order {
  std::shared_ptr<const play_job> job;
  std::stop_token stop;
};

/// Owns one sandboxed engine, and plays one job at a time.
using policy_worker_actor = caf::typed_actor<caf::replies_to<job_order>::with<play_results>>;

struct play_order {
  std::vector<play_job> jobs;
  std::stop_token stop;
};

struct machine_joined {
  std::shared_ptr<machine> place;
};

using playing_actor = caf::typed_actor<caf::replies_to<play_order>::with<play_results>,
                                       caf::reacts_to<machine_joined>>;

/// Deals jobs to the workers of all machines, giving each waiting order its turn.
using worker_pool_actor =
    playing_actor::extend<caf::reacts_to<retry_atom>, caf::reacts_to<deadline_atom>>;

/// On a worker's machine: plays a `packed_job` for its sender, and gives the episodes' JSON and
/// their pictures. It asks the sender for blobs that it lacks, and drops the job if the sender
/// ends.
using lender_actor =
    caf::typed_actor<caf::replies_to<std::string>::with<std::string, std::vector<std::string>>>;

/// The one actor that a host publishes. It gives the JSON of its `worker_terms`, and answers that
/// of a `worker_offer` with why the Lender is refused, or with nothing.
using reception_actor =
    caf::typed_actor<caf::replies_to<caf::get_atom>::with<std::string>,
                     caf::replies_to<std::string, caf::strong_actor_ptr>::with<std::string>>;

/// An event that is durable, or why it is not.
struct appended {
  event_time time;
  std::string host_fault;
};

struct replayed {
  std::shared_ptr<const run_state> state;
};

struct append_order {
  event fact;
};

/// The only writer of a run's events.
using journal_actor = caf::typed_actor<caf::replies_to<caf::get_atom>::with<replayed>,
                                       caf::replies_to<append_order>::with<appended>>;

/// An event from outside the Run's own sequence of steps.
struct note {
  event fact;
  /// The attempt whose role sends it, or zero if it comes from a person.
  int attempt = 0;
};

/// Holds the fold of its journal, asks the rules for the next step and has a role take it. The
/// reply to a note says whether it was journalled.
using run_actor = caf::typed_actor<caf::replies_to<note>::with<bool>, caf::reacts_to<retry_atom>,
                                   caf::reacts_to<deadline_atom>, caf::reacts_to<hung_atom>>;

struct assignment {
  stage work = stage::call;
  std::shared_ptr<const run_state> state;
  run_actor run;
  int attempt = 0;
  std::stop_token stop;
};

/// Empty if the step was stopped, or has journalled all that it found.
struct step_result {
  std::optional<event> fact;
};

/// Each role takes the steps that are its own, one at a time.
using role_actor = caf::typed_actor<caf::replies_to<assignment>::with<step_result>>;

struct run_report {
  std::string folder;
  run_outcome outcome;
};

struct note_for_run {
  std::string folder;
  event fact;
};

/// Owns the pool and every Run, and restarts those that die. It answers an order when its run ends.
using supervisor_actor =
    playing_actor::extend<caf::replies_to<run_order>::with<run_outcome>,
                          caf::replies_to<note_for_run>::with<bool>, caf::reacts_to<run_report>,
                          caf::reacts_to<retry_atom, std::string>>;

/// Children are restarted this often in a row, each time after twice the pause.
inline constexpr int most_restarts = 3;

inline std::chrono::milliseconds restart_pause(int failures) {
  return std::chrono::milliseconds{50 << failures};
}

/// No request waits for ever, though a call may wait this long for a person.
inline constexpr std::chrono::seconds longest_wait = std::chrono::days{30};

} // namespace rgc

// These travel only within the process.
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(rgc::append_order)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(rgc::appended)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(rgc::assignment)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(rgc::job_order)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(rgc::machine_joined)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(rgc::note)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(rgc::note_for_run)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(rgc::play_order)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(rgc::play_results)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(rgc::replayed)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(rgc::run_order)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(rgc::run_outcome)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(rgc::run_report)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(rgc::step_result)
