// What an instance sends, made safe for the host to read. Both throw `peer_failure`.
#pragma once

#include "engines/games/rpc.hpp"

namespace rgc {

rpc::instance_message decode_instance_message(std::string_view line);

/// Refuses what would mislead or break the code that reads an episode.
episode checked_episode(rpc::played report, const episode_request& request);

/// Puts together an episode that comes in several messages.
class episode_parts {
public:
  explicit episode_parts(const episode_request& request);

  /// Throws `peer_failure` once there is more than the request can give rise to.
  void add(rpc::recorded part);

  rpc::played ending_in(rpc::played last) &&;

private:
  std::size_t most_bytes_;
  std::size_t bytes_ = 0;
  rpc::recorded so_far_;
};

} // namespace rgc
