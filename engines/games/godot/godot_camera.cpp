#include "engines/games/godot/godot_camera.hpp"

#include "engines/games/bitmap.hpp"

#include <algorithm>
#include <cstring>

namespace rgc {
namespace {

/// Particles are drawn this often, for this long, before a picture.
constexpr int warm_up_period = 6;
constexpr int warm_up_frames = 48;

/// Software rendering compiles shaders as it first needs them.
constexpr culprit the_drawing{.doing = "drawing the game", .patience = 24};

} // namespace

int godot_camera::frames_to_wait(int frame) const {
  if (due_.empty())
    return std::numeric_limits<int>::max();
  const int left = due_.front() - frame;
  return left > warm_up_frames ? left - warm_up_frames : (left - 1) % warm_up_period + 1;
}

void godot_camera::prepare(int frame) {
  const bool is_near = !due_.empty() && due_.front() - frame <= warm_up_period;
  if (std::exchange(is_watching_, is_near) != is_near)
    godot_.order("watch_drawing", is_near ? "true" : "false");
}

void godot_camera::shoot_up_to(int last_due, int frame) {
  if (due_.empty())
    return;
  prepare(frame);
  const auto count =
      static_cast<std::size_t>(std::ranges::upper_bound(due_, last_due) - due_.begin());
  const int left = due_.front() - frame;
  if (count == 0 && (left > warm_up_frames || left % warm_up_period != 0))
    return;
  // The frames that lead here are the game's doing, and held to the usual limit.
  godot_.order("sync");
  godot_.await(bridge_reply::in_step, {"a frame of the game"});
  const auto file = godot_.folder() / "picture";
  const auto [width, height] = viewport_;
  if (count == 0)
    godot_.order("warm_up");
  else
    godot_.order("shoot", fmt::format("{},{},{}", bridge_text(file), width, height));
  godot_.order("sync");
  godot_.await(bridge_reply::in_step, the_drawing);
  if (count == 0)
    return;
  const auto bytes = read_file(file);
  bitmap shot{static_cast<std::size_t>(width), static_cast<std::size_t>(height)};
  shot.pixels.resize(shot.width * shot.height);
  std::memcpy(shot.pixels.data(), bytes.data(),
              std::min(bytes.size(), shot.pixels.size() * sizeof(bitmap::pixel)));
  pictures_.insert(pictures_.end(), count, {frame, shot.is_one_colour(), encode_png(shot)});
  due_ = due_.subspan(count);
  prepare(frame);
}

} // namespace rgc
