#include "engines/games/godot/godot_window.hpp"

#include "engines/environment.hpp"
#include "engines/games/godot/imported_project.hpp"
#include "engines/games/godot/x_server.hpp"
#include "messages/errors.hpp"
#include "messages/text.hpp"

#include <fmt/ranges.h>

#include <random>

namespace rgc {
namespace {

/// An Xauthority file with one secret, for any host and display. Each field follows its length.
std::string new_x_authority() {
  using namespace std::string_literals;
  auto entry = "\xff\xff\0\0\0\0\0\x12MIT-MAGIC-COOKIE-1\0\x10"s;
  std::random_device chance;
  for (int byte = 0; byte < 16; ++byte)
    entry += static_cast<char>(chance());
  return entry;
}

} // namespace

void play_godot_in_window(const game_setup& game, const engine_options& options,
                          const std::stop_token& stop) {
  if (variable("DISPLAY").empty())
    throw input_error("a Godot game is played in a window, and DISPLAY names no desktop here. Take "
                      "it to one with 'rgc export'");
  const auto godot = require_godot(options.godot, stop);
  const imported_project project{game.folder, godot, stop};
  if (const auto& problem = project.problem())
    throw input_error("{}", *problem);

  // Whoever reaches the desktop's X server can read and type into every window, so the game gets
  // one of its own, which is a window there.
  const scratch_folder secret;
  const auto authority = secret.path() / "authority";
  write_file(authority, new_x_authority());
  const auto size = fmt::format("{}", fmt::join(game.viewport, "x"));
  x_server window{{"Xephyr", "-auth", authority, "-screen", size, "-title", "rgc"},
                  "xserver-xephyr"};
  const auto socket = "/tmp/.X11-unix/X" + window.display_number();
  const sandbox_options sandbox{
      .mounts = {godot.shown,
                 {project.folder(), "/game"},
                 {socket, socket},
                 {authority, "/secret"}},
      .environment = {{"DISPLAY", ":" + window.display_number()}, {"XAUTHORITY", "/secret"}},
      .memory_bytes = static_cast<std::size_t>(options.memory_mb) << 20};
  const auto [status, output] = run_program(
      sandboxed(sandbox, {sandboxed_godot, "--path", "/game", "--display-driver", "x11",
                          "--rendering-method", "gl_compatibility", "--rendering-driver", "opengl3",
                          "--audio-driver", "Dummy", "--single-window", "--windowed", "--position",
                          "0,0", "--resolution", size, "--max-fps", "60"}),
      deadline_in(std::chrono::days{7}), stop, 1500);
  // Closing the window ends the X server, and the game then dies for want of it.
  if (status != 0 && !window.ends_by(deadline_in(std::chrono::seconds{5})))
    throw input_error("the game failed:\n{}", trimmed(output));
}

} // namespace rgc
