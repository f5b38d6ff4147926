#pragma once

#include "runtime/settings/read_settings.hpp"
#include "runtime/web/game_window.hpp"
#include "runtime/web/recent_items.hpp"
#include "runtime/web/served_game.hpp"
#include "store/journal.hpp"

namespace rgc {

struct arcade_order {
  std::shared_ptr<const journal> log;
  run_state state;
  edition version;
  seed chance{};
};

/// The games that people are playing. Each session has an origin of its own, so that no version
/// sees what another has stored. Safe to share between threads.
class arcade {
public:
  arcade(std::string bound_address, host_settings host)
      : bound_address_(std::move(bound_address)), host_(std::move(host)) {}

  /// Gives the page the session's name, and the address and size of its frame. A Godot game has no
  /// frame, and opens in a window.
  json open(const arcade_order& order, const visitor& who);

  /// Whether a window is still open. Throws whatever kept its game from running.
  bool is_open(std::string_view window) const { return windows_.at(window)->is_open(); }

  /// Answers a request to SESSION.localhost.
  http_response serve(std::string_view session, const http_request& request) const;

  /// The sources that the dashboard may show in a frame, for its content security policy.
  static std::string frame_sources(const visitor& who);

private:
  struct session {
    std::shared_ptr<served_game> game;
    std::optional<game_server> own_port;
  };

  std::string bound_address_;
  host_settings host_;
  recent_items<session> sessions_{"game", 24};
  recent_items<game_window> windows_{"game", 2};
};

} // namespace rgc
