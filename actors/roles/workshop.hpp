#pragma once

#include "actors/playtest/playtest_plan.hpp"
#include "actors/playtest/work_meter.hpp"
#include "actors/roles/step_turns.hpp"
#include "actors/roles/working_copies.hpp"
#include "actors/rules/next_step.hpp"
#include "engines/agents/agent.hpp"
#include "engines/assets/assets.hpp"

#include <list>
#include <mutex>

namespace rgc {

/// The agent that a choice names, the tuner included.
std::unique_ptr<agent> agent_for(const agent_choice& choice);

/// What the roles of one run work with, besides its state.
class workshop {
public:
  /// Clears away what a crash left in the run's scratch folder.
  workshop(const fs::path& run, blob_store blobs);
  ~workshop();

  /// A folder that holds the version, for engines to mount. The last few are kept.
  fs::path folder_of(const run_state& state, const version_id& version);

  /// The folder of a call, whether or not it exists yet.
  fs::path home_of(const std::string& key) const;

  /// Gives each call's folder a new name, so that a step which has hung cannot reach it if it
  /// wakes.
  void take_calls_away() const;

  /// Removes the folders of all calls but this one, whose receipts are in the journal.
  void keep_only_call(const std::string& key);

  const fs::path calls;
  const blob_store blobs;
  working_copies copies;
  /// For the playtests that agents run.
  engine_options engines;
  /// How many games this machine plays at once, by which time is reckoned.
  int workers = 1;
  std::function<std::unique_ptr<agent>(const agent_choice&)> make_agent = agent_for;
  /// It may throw `budget_spent`, if a budget beyond the run's own is.
  std::function<decltype(rgc::make_asset)> make_asset = rgc::make_asset;
  step_turns turns;

private:
  struct checkout {
    checkout(version_id version, const fs::path& parent)
        : version(std::move(version)), folder(parent) {}
    version_id version;
    file_tree files;
    /// Never reuses a name, since an idle engine may still have an earlier folder mounted.
    scratch_folder folder;
  };

  fs::path scratch_;
  std::mutex checkouts_mutex_;
  std::list<checkout> checkouts_;
};

/// One step of one role.
struct step_context {
  const run_state& state;
  workshop& shop;
  play_function play;
  /// Journals an event before the step has ended, and returns once it is durable.
  std::function<void(event)> record;
  std::stop_token stop;
  work_meter& meter;
  /// Set to judge the answer that lies in this folder, in place of making the open call.
  std::optional<fs::path> answered_in;

  const round_state& round() const { return state.round.value(); }
};

} // namespace rgc
