#pragma once

#include "actors/studio.hpp"
#include "tests/support/simulated_game.hpp"

namespace rgc::testing {

/// The real actors and journal, with a simulated game and agents that a test scripts.
class simulated_run {
public:
  /// By default each round adds a coin to the game, and the Reviewer prefers more coins.
  simulated_run();

  /// Starts the run, or resumes it with the present settings, and returns once it has ended.
  run_state carry_on();

  /// For a script: sends the run what a person would.
  bool tell(const event& fact) const { return running_->tell("run", fact); }

  const fs::path& folder() const { return folder_->path(); }

  /// The events so far, as JSON.
  std::vector<json> events() const;
  std::vector<json> events_of(const std::string& type) const;

  /// Replaces the journal by its first `count` events, as a crash just after them would leave it.
  void crash_after(std::size_t count);
  /// Replaces it by these events, whose blobs this run has stored before.
  void restore(const std::vector<json>& events);
  bool has_receipt(const std::string& key) const;

  static json input(const agent_call& call, const std::string& name);
  /// Changes game.json in the workspace.
  static void edit_game(const agent_call& call, const json& changes);
  static json vote_for(const std::string& winner);
  static std::string side_with_more_coins(const agent_call& call);

  /// Absent for a run from a brief.
  std::optional<json> game = json{{"difficulty", 5}, {"coins", 1}};
  std::string policy = "class Policy {}";
  run_settings settings;
  /// By task. Each changes the usual answer, or sets it to null for no answer.
  std::map<std::string, std::function<void(const agent_call&, json& answer)>> script;
  usage usage_of_call{100, 0, 10, 0.25};
  engine_factory engines = [] { return simulated_engine(); };
  std::chrono::milliseconds step_deadline = std::chrono::minutes{10};
  /// Runs on the Run's own thread, so an exception here kills that actor.
  std::function<void(const event&)> on_event;
  /// When set, it takes the place of a `studio`, and the events are not held to their schema.
  std::function<run_outcome(const run_order&, const engine_factory&)> drive;
  /// The tasks that agents were given, in order.
  std::vector<std::string> calls;
  /// For a script: that of the call which it answers.
  std::stop_token stop_of_call;

private:
  agent_reply reply_to(const agent_call& call, const std::stop_token& stop);
  void begin();
  run_outcome drive_in_studio(const run_order& order);

  studio* running_ = nullptr;
  std::unique_ptr<scratch_folder> folder_ = std::make_unique<scratch_folder>();
  /// Holds `blobs_`, once `folder_` no longer does.
  std::unique_ptr<scratch_folder> first_folder_;
  std::shared_ptr<journal> log_;
  /// Those of the first journal, which the ones that `crash_after` makes share.
  std::optional<blob_store> blobs_;
};

std::vector<verdict> verdicts_of(const run_state& state);

} // namespace rgc::testing
