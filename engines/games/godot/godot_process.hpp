#pragma once

#include "engines/games/godot/early_end.hpp"
#include "engines/games/godot/engine_log.hpp"
#include "engines/games/godot/event_log.hpp"
#include "engines/games/godot/staged_project.hpp"
#include "engines/games/instance.hpp"
#include "engines/sandbox/process.hpp"

namespace rgc {

/// The first letter of each of the bridge's replies.
enum class bridge_reply : char {
  decision = 'A',
  copy_made = 'C',
  copy_died = 'D',
  event = 'E',
  policy_loaded = 'L',
  observation = 'O',
  quit = 'Q',
  status = 'S',
  in_step = '.',
};

/// Whose code runs until the next reply.
struct culprit {
  /// In words, for the report of a hang.
  std::string_view doing;
  bool is_policy = false;
  /// How many times the usual CPU time it may take.
  int patience = 1;
};

struct godot_launch {
  std::array<int, 2> viewport;
  std::string scenario;
  /// An X display; headless if empty.
  std::string display;
  bool draws_sparsely = false;
  bool is_for_policy = false;
  /// Whether the engine stops before it loads the game, and forks a copy for each launch.
  bool makes_copies = false;

  bool operator==(const godot_launch&) const = default;
};

/// Text as an order's argument.
std::string bridge_text(const std::string& text);

/// A Godot whose main loop is the bridge. bridge/bridge.gd lists the orders.
class godot_process {
public:
  godot_process(const rpc::start& settings, const staged_project& project,
                const godot_launch& launch, host_link& host);

  const godot_launch& launch() const { return launch_; }

  /// Waits for the next copy, whose files are as they were after the boot. False if none comes.
  bool await_copy();

  /// Ends the present copy, if the engine makes copies.
  void drop_copy();

  /// Orders are sent together, when a reply is awaited. `arguments` is JSON without its brackets.
  void order(std::string_view name, std::string_view arguments = "");

  /// The text of the next reply. Throws `game_quit`, or an `episode_fault` for an error, a hang or
  /// the engine's death.
  std::string await(bridge_reply kind, const culprit& running);

  /// Whether it is neither dead nor hung, and so can at least be photographed.
  bool answers() const { return answers_; }

  bool has_died() const { return has_died_; }

  event_log& events() { return events_; }

  const engine_log& log() const { return log_; }

  /// For files that pass between the bridge and the instance.
  const fs::path& folder() const { return folder_.path(); }

  /// Remembers what `user://` holds, and later puts that back.
  void save_user_data();
  void restore_user_data();

private:
  std::string next_reply(const culprit& running);
  episode_fault blame(const culprit& running, finding_kind kind, const std::string& deed);
  episode_fault blame_for_death(const culprit& running);

  const rpc::start& settings_;
  const staged_project& project_;
  godot_launch launch_;
  host_link& host_;
  scratch_folder folder_;
  std::optional<process> process_;
  std::optional<message_pipe> pipe_;
  descriptor next_copy_;
  std::string orders_;
  engine_log log_;
  /// As it was when the first copy was made.
  std::optional<engine_log> boot_log_;
  event_log events_;
  bool answers_ = true;
  bool has_died_ = false;
};

} // namespace rgc
