#pragma once

#include "messages/episode.hpp"
#include "messages/errors.hpp"

#include <functional>
#include <memory>
#include <stop_token>

namespace rgc {

/// Play was stopped, with these episodes of each job played.
struct play_interrupted : interrupted {
  explicit play_interrupted(std::vector<std::vector<episode>> played) : jobs(std::move(played)) {}
  std::vector<std::vector<episode>> jobs;
};

/// Plays games in a sandbox that it owns. One thread uses it at a time.
class game_engine {
public:
  virtual ~game_engine() = default;

  /// Gives one episode for each request. A game or policy that throws, hangs, eats memory or never
  /// loads is reported in its episode's `fault`; only a `host_fault` or `interrupted` is thrown.
  /// After a fault that is slow to find (a hang, a game that never loads, a dead page) the rest of
  /// the job is dropped: the result is a prefix that ends with that episode, and is never empty.
  virtual std::vector<episode> play(const play_job& job, const std::stop_token& stop) = 0;
};

using engine_factory = std::function<std::unique_ptr<game_engine>()>;

/// Where this machine's engines are, and what they may use.
struct engine_options {
  /// Chromium's executable; when empty, it is looked for on PATH.
  std::string browser;
  /// Godot's executable; when empty, it is looked for on PATH, and else set up.
  std::string godot;
  int memory_mb = 2048;
  /// The CPU time that one frame, or one call of a policy, may take before it counts as a hang.
  double hang_seconds = 5;
  /// When set, it is shown each line that passes between the host and the sandbox.
  std::function<void(std::string_view line)> trace;
};

/// An engine that starts its sandbox on first use.
std::unique_ptr<game_engine> make_game_engine(const engine_options& options);

/// Starts the engine, takes a picture of an empty game and returns the engine's name and version.
/// Throws a `host_fault` that says what to install or change.
std::string probe_engine(engine_kind kind, const engine_options& options);

} // namespace rgc
