#include "actors/playtest/work_meter.hpp"

namespace rgc {

void work_meter::begin(std::string doing, int expected_episodes) {
  const std::scoped_lock lock{mutex_};
  progress_ = {.doing = std::move(doing), .episodes = expected_episodes};
  ordered_ = 0;
  began_ = std::chrono::steady_clock::now();
}

void work_meter::expect_more(int episodes) {
  const std::scoped_lock lock{mutex_};
  progress_.episodes = ordered_ + episodes;
}

void work_meter::count_ordered(int episodes) {
  const std::scoped_lock lock{mutex_};
  ordered_ += episodes;
}

void work_meter::count_played(const episode& played) {
  const std::scoped_lock lock{mutex_};
  ++progress_.episodes_done;
  progress_.game_seconds += static_cast<double>(played.frames) / frames_per_second;
}

work_progress work_meter::now() const {
  const std::scoped_lock lock{mutex_};
  auto now = progress_;
  now.episodes = std::max({now.episodes, ordered_, now.episodes_done});
  now.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count();
  if (now.episodes_done > 0)
    now.seconds_left = now.seconds * (now.episodes - now.episodes_done) / now.episodes_done;
  return now;
}

} // namespace rgc
