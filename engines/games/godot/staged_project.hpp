#pragma once

#include "engines/sandbox/files.hpp"
#include "messages/episode.hpp"

namespace rgc {

/// Where Godot finds the bridge's scripts. It gives no warnings about an add-on.
inline constexpr auto bridge_folder = "addons/rgc_bridge";

/// What the host puts into a project in order to play it, and what it has read there.
class staged_project {
public:
  explicit staged_project(const game_setup& game);

  /// Makes `place` the project for one launch: links to the game's files, which stay as they are,
  /// and among them the host's own.
  void lay_out(const fs::path& place, bool draws_sparsely) const;

  /// Why it cannot be played, if that shows in its project.godot.
  const std::optional<std::string>& problem() const { return problem_; }

  /// Whether a script or scene promises a node in the bridge's group.
  bool names_bridge_group() const { return names_bridge_group_; }

  /// Whether one may ask how far a sound has played, which then has to be mixed in game time.
  bool listens_to_sound() const { return listens_to_sound_; }

  /// Whether one asks what headless Godot answers wrongly, such as whether the mouse is captured.
  bool needs_screen() const { return needs_screen_; }

  /// Whether one names a body or an area. The physics server remembers their contacts, and the
  /// order in which they met, through any reset.
  bool has_physics() const { return has_physics_; }

private:
  std::string text_of(const std::string& name) const;

  fs::path folder_;
  std::map<std::string, std::string> files_;
  /// In place of those of the same name.
  std::map<std::string, std::string> sparsely_drawing_files_;
  std::optional<std::string> problem_;
  bool names_bridge_group_ = false;
  bool listens_to_sound_ = false;
  bool needs_screen_ = false;
  bool has_physics_ = false;
};

} // namespace rgc
