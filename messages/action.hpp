#pragma once

#include "messages/json.hpp"

#include <vector>

namespace rgc {

inline constexpr int frames_per_second = 60;

RGC_ENUM(pointer_button, none, left, right)
RGC_ENUM(pointer_phase, click, down, move, up)

/// A pointer gesture; x and y run from 0 to 1 across the viewport.
struct pointer_input {
  double x = 0;
  double y = 0;
  pointer_button button = pointer_button::left;
  pointer_phase phase = pointer_phase::click;

  bool operator==(const pointer_input&) const = default;
};
RGC_FIELDS(pointer_input, x, y, button, phase)

/// A turn of the wheel, in pixels.
struct wheel_input {
  double x = 0;
  double y = 0;

  bool operator==(const wheel_input&) const = default;
};
RGC_FIELDS(wheel_input, x, y)

/// What a player does, and for how long.
struct action {
  std::vector<std::string> keys; ///< The set that is held down.
  std::vector<std::string> tap;  ///< Pressed and released.
  std::optional<pointer_input> pointer;
  std::optional<wheel_input> wheel;
  std::string text;
  double duration_ms = 100;

  bool operator==(const action&) const = default;
};
RGC_FIELDS(action, keys, tap, pointer, wheel, text, duration_ms)

/// How long an action lasts: its duration in whole frames, at least one.
int frames_of(const action& step);

/// A sequence of inputs, from which an episode can be played again with no policy.
struct input_record {
  /// Each distinct action once.
  std::vector<action> actions;
  /// For each step: the frames of reaction delay before it, then its index in `actions`. The game
  /// is observed before the first step and after every step.
  std::vector<std::pair<int, int>> steps;
};
RGC_FIELDS(input_record, actions, steps)

/// Frames are counted up to here, so that a few such counts can be added.
inline constexpr int latest_counted_frame = 1 << 29;

const action& action_at(const input_record& inputs, std::size_t step);

/// The frame at which each step ends, if nothing ends the episode sooner.
std::vector<int> step_ends(const input_record& inputs);

} // namespace rgc
