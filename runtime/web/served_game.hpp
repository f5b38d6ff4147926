#pragma once

#include "actors/rules/run_state.hpp"
#include "engines/agents/http/server.hpp"
#include "runtime/web/visitor.hpp"
#include "store/file_tree.hpp"

namespace rgc {

/// One version of a browser game, for a person's own browser. The game is untrusted, so it must
/// have an origin to itself, and the browser is told to let it reach no other.
class served_game {
public:
  /// Runs the game's build step, if it has one.
  served_game(const blob_store& blobs, const run_state& state, const edition& version);

  /// From now on each page starts with the recorder, which reports to a frame's parent at
  /// `dashboard`, the only origin that may show the game.
  void record_for(const std::string& dashboard, seed chance);

  http_response respond(const http_request& request) const;

  /// The path of the first page, with its leading slash.
  std::string entry() const;

private:
  blob_store blobs_;
  game_setup game_;
  file_tree files_;
  std::string dashboard_;
  std::string recorder_;
};

/// For servers that people's browsers talk to.
inline constexpr http_limits browser_limits{.largest_body = std::size_t{16} << 20,
                                            .most_connections = 128,
                                            .patience = std::chrono::seconds{20}};

/// Serves a game on a port of its own, to one machine, under the name by which that knows this one.
class game_server {
public:
  game_server(std::shared_ptr<const served_game> game, descriptor listener, const visitor& player);

  const std::string& url() const { return url_; }

private:
  std::string url_;
  http_server server_;
};

} // namespace rgc
