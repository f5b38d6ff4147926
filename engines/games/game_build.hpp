#pragma once

#include "engines/sandbox/files.hpp"
#include "messages/episode.hpp"

#include <memory>

namespace rgc {

/// The folders in which a build's entry page is looked for, in this order.
inline constexpr std::array<std::string_view, 4> build_outputs{"dist", "build", "out", "www"};

/// A scratch copy of a game, with its overlay, in which its `build` command has run: in a sandbox,
/// with no network, and with the game's node_modules read-only.
class game_build {
public:
  game_build(const game_setup& game, const std::stop_token& stop);

  /// Why the build failed, with the end of its output.
  const std::optional<std::string>& problem() const { return problem_; }

  /// The first of `build_outputs` that holds the entry page, or else the copy itself.
  const fs::path& output() const { return output_; }

private:
  scratch_folder copy_;
  fs::path output_;
  std::optional<std::string> problem_;
};

/// Engines that ask for the same build while any of them holds it get that one.
std::shared_ptr<const game_build> shared_build(const game_setup& game, const std::stop_token& stop);

} // namespace rgc
