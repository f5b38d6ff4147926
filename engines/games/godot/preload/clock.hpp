// What stands in for the system's clocks. `Time`, `randomize()` and every new
// `RandomNumberGenerator` read them, and so follow from the frame and the seed.
#pragma once

#include <semaphore.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <utility>

namespace rgc::preload {

inline constexpr auto first_second_variable = "RGC_FIRST_SECOND";
/// Set for a game whose scripts cannot tell how far a sound has played.
inline constexpr auto deaf_variable = "RGC_DEAF";

inline constexpr long microseconds_in_second = 1'000'000;
/// How long the silent audio driver sleeps between two buffers: 4,096 samples at 44.1 kHz.
inline constexpr long audio_period = 92'879;

/// Sound is mixed on a thread of its own, which takes turns with the game.
class audio_turns {
public:
  audio_turns() noexcept {
    ::sem_init(&may_mix_, 0, 0);
    ::sem_init(&has_mixed_, 0, 0);
  }

  /// What the mixing thread does in place of sleeping.
  void wait_for_turn() {
    ::sem_post(&has_mixed_);
    await(may_mix_);
  }

  /// The thread mixes once as it starts, which must not catch a sound of the game's.
  void await_start() {
    if (!std::exchange(has_started_, true))
      await(has_mixed_);
  }

  void restart(long time) {
    // Mixing is also what frees the sounds that have been stopped.
    constexpr long deaf_period = 5 * microseconds_in_second;
    period_ = std::getenv(deaf_variable) != nullptr ? deaf_period : audio_period;
    due_ = time;
  }

  void mix_up_to(long time) {
    for (; due_ <= time; due_ += period_) {
      ::sem_post(&may_mix_);
      await(has_mixed_);
    }
  }

private:
  static void await(sem_t& turn) {
    while (::sem_wait(&turn) != 0) {
    }
  }

  sem_t may_mix_{};
  sem_t has_mixed_{};
  bool has_started_ = false;
  long period_ = audio_period;
  long due_ = 0;
};

/// Its times are in microseconds.
class virtual_clock {
public:
  long now() {
    // Past this many readings in a frame each takes a microsecond, so that a busy wait ends.
    constexpr long free_readings = 100'000;
    const long excess = ++readings_ - free_readings;
    return frame_start() + nudges_ + std::max(0L, excess);
  }

  long date() { return first_second_ * microseconds_in_second + now(); }

  /// Lets a microsecond pass, so that no two generators get the same seed.
  void nudge() { ++nudges_; }

  /// Forgets how often an observation or a policy read the date.
  void even_out() {
    // More than a frame's own code has nudged the clock, and under a millisecond.
    constexpr long nudges_at_observation = 300;
    nudges_ = nudges_at_observation;
  }

  void start_frame() {
    // A busy wait may have taken longer than a frame, and time must not run backwards.
    enter_frame(std::max(frame_.load(), now() * frames_in_second / microseconds_in_second) + 1);
  }

  void restart() {
    const char* second = std::getenv(first_second_variable);
    first_second_ = second != nullptr ? std::strtol(second, nullptr, 10) : 0;
    enter_frame(frames_in_second);
  }

  long frame_start() const { return frame_ * microseconds_in_second / frames_in_second; }

private:
  static constexpr long frames_in_second = 60;

  void enter_frame(long frame) {
    frame_ = frame;
    readings_ = 0;
    nudges_ = 0;
  }

  std::atomic<long> first_second_ = 0;
  std::atomic<long> frame_ = 0;
  std::atomic<long> readings_ = 0;
  std::atomic<long> nudges_ = 0;
};

} // namespace rgc::preload
