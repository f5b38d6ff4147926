#include "actors/playtest/filming.hpp"

#include <catch2/catch.hpp>

namespace rgc::testing {

TEST_CASE("A film shows its first picture before most are taken, and then each in order",
          "[filming]") {
  constexpr int length = 4500;
  constexpr int step = 10;
  int taken = 0;
  const play_function play = [&](const std::vector<play_job>& jobs) {
    std::vector<std::vector<episode>> played(jobs.size(), {episode{.frames = length}});
    for (std::size_t job = 0; job < jobs.size(); ++job)
      for (const int frame : jobs[job].episodes.front().capture) {
        played[job].front().pictures.push_back({.frame = frame, .png = "png"});
        ++taken;
      }
    return played;
  };
  int last = 0;
  film(play, {}, {}, step, [&](const picture& next) {
    if (last == 0)
      CHECK(taken < 20);
    REQUIRE(next.frame == (last += step));
  });
  CHECK(last == length);
}

} // namespace rgc::testing
