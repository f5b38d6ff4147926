#pragma once

#include "engines/games/godot/sampler.hpp"

#include <limits>

namespace rgc {

/// What is kept of an episode, and the ending and time limit that follow from its observations.
class episode_record {
public:
  explicit episode_record(const episode_request& request)
      : request_(request), samples_(request), last_frame_(request.max_frames) {}

  /// Takes JSON, or nothing where the game has no hooks just now. Throws an `episode_fault` if it
  /// is of no use.
  void add_observation(std::string text);
  void add_step(int delay, const action& step);
  void add_frames(int count) { kept_.frames += count; }

  int frames() const { return kept_.frames; }
  /// Until the time limit, as things stand.
  int frames_left() const { return last_frame_ - kept_.frames; }

  sampler& samples() { return samples_; }

  /// The latest observation.
  const json& state() const { return kept_.final_state; }
  const std::string& state_text() const { return state_text_; }

  /// Won or lost, if the game has said so, or else out of time.
  std::optional<outcome> ending() const;

  episode finished(outcome how) &&;

private:
  void follow_move(const json& next);

  const episode_request& request_;
  sampler samples_;
  episode kept_;
  std::string state_text_ = "{}";
  int observations_ = 0;
  bool has_hooks_ = false;
  std::uint64_t digest_ = 0xcbf2'9ce4'8422'2325;
  double best_progress_ = std::numeric_limits<double>::lowest();
  int last_frame_;
  std::size_t state_letters_ = 0;
};

} // namespace rgc
