// The sandboxed side of the RPC.
#pragma once

#include "engines/games/message_pipe.hpp"
#include "engines/games/rpc.hpp"

namespace rgc {

/// An engine can be killed from outside, by a person or for lack of memory. So its death is the
/// game's doing only if it happens this many times in a row.
inline constexpr int deaths_to_blame_a_game = 3;

struct episode_attempt {
  shortcuts taken;
  bool drops_pictures = false;
};

/// How to play an episode whose engine has died so many times, or nothing once the game is to
/// blame. The last attempts leave out what the host adds: its shortcuts, and then its pictures.
std::optional<episode_attempt> attempt_after(int deaths, shortcuts taken,
                                             const episode_request& request);

episode_request without_pictures(episode_request request);

/// An instance's line to its host. If the host has gone, each of these ends the process.
class host_link {
public:
  host_link();

  rpc::host_message receive();
  void send(const rpc::instance_message& message);

  /// Takes back the parts of an episode that is going to be played again.
  void withdraw_parts();

  /// To be called often during long work, or the host will take the instance for dead.
  void keep_alive();

private:
  message_pipe pipe_;
  deadline next_sign_of_life_;
  bool has_sent_parts_ = false;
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
