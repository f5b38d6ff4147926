// What the host and a sandboxed instance say to each other, one JSON object a line.
// schemas/rpc.json is the specification.
#pragma once

#include "messages/episode.hpp"

namespace rgc::rpc {

using rgc::from_json;
using rgc::to_json;

inline constexpr std::size_t longest_line = std::size_t{64} << 20;

/// Where an instance finds the game.
inline constexpr auto game_folder = "/game";

struct start {
  static constexpr auto tag = "start";
  engine_kind engine = engine_kind::html;
  /// The engine's executable.
  std::string program;
  int memory_mb = 0;
  double hang_seconds = 0;
};
RGC_FIELDS(start, engine, program, memory_mb, hang_seconds)

struct play {
  static constexpr auto tag = "play";
  play_job job;
  /// Whether the policy is reached by `ask_policy`. The job then holds only its name.
  bool outside_policy = false;
};
RGC_FIELDS(play, job, outside_policy)

/// The answer to `ask_policy`: what the policy returned, or why it returned nothing.
struct policy_reply {
  static constexpr auto tag = "policy_reply";
  json result;
  std::optional<std::string> error;
  /// Whether the error took long to find, so that the job should end with this episode.
  bool slow = false;
};
RGC_FIELDS(policy_reply, result, error, slow)

using host_message = std::variant<start, play, policy_reply>;

struct ready {
  static constexpr auto tag = "ready";
  std::string version;
};
RGC_FIELDS(ready, version)

/// Sent now and then during long work.
struct alive {
  static constexpr auto tag = "alive";
};
RGC_FIELDS(alive)

/// A line for a policy that runs in a sandbox of its own.
struct ask_policy {
  static constexpr auto tag = "ask_policy";
  std::string line;
  /// Whether an episode begins with it, and so a policy that remembers nothing.
  bool first = false;
};
RGC_FIELDS(ask_policy, line, first)

/// The next part of an episode that is too long for one message. `played` brings the last.
struct recorded {
  static constexpr auto tag = "recorded";
  std::vector<game_event> events;
  std::vector<sample> samples;
  /// Whether the episode has begun again, so that its earlier parts no longer count.
  bool anew = false;
};
RGC_FIELDS(recorded, events, samples, anew)

struct played {
  static constexpr auto tag = "played";
  rgc::episode episode;
  /// The episode's pictures, in base64.
  std::vector<std::string> pngs;
  /// Whether the job ends here, which may be before its last request.
  bool last = false;
};
RGC_FIELDS(played, episode, pngs, last)

/// The engine cannot work on this machine, whatever the game.
struct failed {
  static constexpr auto tag = "failed";
  std::string message;
};
RGC_FIELDS(failed, message)

using instance_message = std::variant<ready, alive, ask_policy, recorded, played, failed>;

} // namespace rgc::rpc
