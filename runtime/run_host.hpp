#pragma once

#include "actors/studio.hpp"
#include "engines/network/tls_tunnels.hpp"
#include "runtime/command.hpp"
#include "runtime/display/progress.hpp"
#include "runtime/progress_file.hpp"
#include "runtime/settings/read_settings.hpp"

namespace rgc {

/// The games that this machine plays at once.
int jobs_of(const host_settings& host);

engine_factory engines_of(const host_settings& host);

/// The actor system, with this machine's engines.
std::unique_ptr<studio> open_studio(const host_settings& host);

struct ended_run {
  std::string folder;
  std::shared_ptr<journal> log;
  run_state state;
  /// Set if the run's end could not even be journalled.
  std::string fault;
};

/// Carries runs on, one or many, on one pool, and passes on what people send them.
class run_host {
public:
  /// Opens the log and binds the address that the options name, so that they are refused early.
  run_host(host_settings settings, const arguments& given);

  /// An order for this run that tells nobody of anything.
  run_order order_for(const std::string& folder, std::shared_ptr<journal> log) const;

  /// `state` is the fold of the order's journal.
  void add(run_order order, run_state state);

  /// Ends every run as soon as it can.
  void stop_all(const std::string& reason);

  /// Starts the runs, and returns once all have ended. `on_tick` is called a few times a second.
  void carry_on(
      const std::function<void(const ended_run&)>& on_end,
      const std::function<void()>& on_tick = [] {});

  progress display;

private:
  struct hosted_run {
    run_order order;
    run_state state_at_start;
    std::unique_ptr<progress_writer> progress;
    std::future<run_outcome> outcome;
    /// Kept until the run takes it.
    std::optional<run_ended> ending;
  };

  void probe(engine_kind kind);
  void admit_workers();
  void pass_on_messages(hosted_run& run);
  static ended_run conclude(hosted_run run);

  host_settings settings_;
  engine_versions versions_;
  std::map<engine_kind, std::string> engine_faults_;
  std::string address_;
  /// That workers leave when the host hangs up is no news.
  std::atomic<bool> closing_ = false;
  std::unique_ptr<studio> actors_;
  std::unique_ptr<tls_tunnels> tunnels_;
  std::list<hosted_run> runs_;
};

} // namespace rgc
