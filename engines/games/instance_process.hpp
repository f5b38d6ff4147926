#pragma once

#include "engines/games/engine_support.hpp"
#include "engines/games/piped_process.hpp"
#include "engines/games/rpc.hpp"

namespace rgc {

/// The host's side of the RPC: one sandbox, with an instance in it that sees one game folder.
/// An instance that dies, falls silent or talks nonsense gives a `peer_failure`.
class instance_process {
public:
  /// Throws a `host_fault` if the sandbox or the engine cannot start.
  instance_process(engine_kind kind, const fs::path& folder, const engine_options& options,
                   const std::stop_token& stop);

  const std::string& version() const { return version_; }

  bool serves(const game_setup& game) const {
    return game.engine == kind_ && game.folder == folder_;
  }

  void send(const rpc::host_message& message, const std::stop_token& stop);

  /// The next message other than a sign of life. A `failed` one is thrown as a `host_fault`.
  rpc::instance_message receive(deadline until, const std::stop_token& stop);

private:
  engine_kind kind_;
  fs::path folder_;
  std::function<void(std::string_view)> trace_;
  engine_program program_;
  piped_process sandbox_;
  std::string version_;
};

} // namespace rgc
