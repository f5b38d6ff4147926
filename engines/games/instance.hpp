// The sandboxed side of the RPC.
#pragma once

#include "engines/games/message_pipe.hpp"
#include "engines/games/rpc.hpp"

namespace rgc {

/// An engine can be killed from outside, by a person or for lack of memory. So its death is the
/// game's doing only if it happens this many times in a row.
inline constexpr int deaths_to_blame_a_game = 3;

/// An instance's line to its host. If the host has gone, each of these ends the process.
class host_link {
public:
  host_link();

  rpc::host_message receive();
  void send(const rpc::instance_message& message);

  /// To be called often during long work, or the host will take the instance for dead.
  void keep_alive();

private:
  message_pipe pipe_;
  deadline next_sign_of_life_;
};

/// One kind of engine, as an instance drives it.
class episode_player {
public:
  virtual ~episode_player() = default;

  /// The engine's name and version.
  virtual std::string version() = 0;

  /// Forgets the game that was being played.
  virtual void begin(const rpc::play& order) = 0;

  virtual episode play(const episode_request& request) = 0;

  /// Whether the last episode's fault took long to find, and would do so again.
  virtual bool fault_was_slow() const = 0;
};

/// `rgc instance`: serves the host on standard input and output until it hangs up.
int run_instance();

} // namespace rgc
