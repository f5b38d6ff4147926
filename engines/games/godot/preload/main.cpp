// A library that is preloaded into Godot, in place of some of the C library. The bridge reaches it
// by `OS.delay_usec` and `OS.set_environment`, which end there.
#include "clock.hpp"
#include "copies.hpp"

#include <dlfcn.h>
#include <sys/time.h>

#include <cstring>
#include <ctime>

using namespace rgc::preload;

namespace {

/// The lengths of sleep that are the bridge's signals.
constexpr long next_frame = 16'661;
constexpr long new_episode = 16'662;
constexpr long observed = 16'663;
constexpr long booted = 16'664;
/// What it is set to goes to standard error, at a tenth of the cost of `printerr`.
constexpr auto reply_variable = "RGC_REPLY";

constexpr long nanoseconds_in_microsecond = 1000;

constinit virtual_clock game_clock;
constinit copier copies;
audio_turns audio;

/// Returns whether a sleep of this length was a signal.
bool obey(long microseconds) {
  if (microseconds == next_frame) {
    game_clock.start_frame();
    audio.mix_up_to(game_clock.frame_start());
  } else if (microseconds == new_episode) {
    audio.await_start();
    game_clock.restart();
    audio.restart(game_clock.frame_start());
  } else if (microseconds == observed) {
    game_clock.even_out();
  } else if (microseconds == booted) {
    copies.make_copies();
  } else if (microseconds == audio_period && ::gettid() != ::getpid()) {
    audio.wait_for_turn();
  } else {
    return false;
  }
  return true;
}

template <class Function>
Function* from_system(const char* name) {
  return reinterpret_cast<Function*>(::dlsym(RTLD_NEXT, name));
}

void* sleep_for_good(void* /*unused*/) {
  while (true)
    ::pause();
}

} // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the system's are reserved.
extern "C" {

/// Godot reads the raw clock alone. The others stay real, for the libraries that wait on them.
int clock_gettime(clockid_t clock, timespec* reading) noexcept {
  if (clock != CLOCK_MONOTONIC_RAW) {
    static auto* const real = from_system<int(clockid_t, timespec*)>("clock_gettime");
    return real(clock, reading);
  }
  const long time = game_clock.now();
  *reading = {time / microseconds_in_second,
              time % microseconds_in_second * nanoseconds_in_microsecond};
  return 0;
}

int gettimeofday(timeval* reading, void* /*zone*/) noexcept {
  game_clock.nudge();
  const long date = game_clock.date();
  *reading = {date / microseconds_in_second, date % microseconds_in_second};
  return 0;
}

time_t time(time_t* copy) noexcept {
  const time_t second = game_clock.date() / microseconds_in_second;
  if (copy != nullptr)
    *copy = second;
  return second;
}

int setenv(const char* name, const char* value, int replace) noexcept {
  if (std::strcmp(name, reply_variable) == 0)
    return std::fputs(value, stderr) < 0 ? -1 : 0;
  static auto* const real = from_system<int(const char*, const char*, int)>("setenv");
  return real(name, value, replace);
}

int nanosleep(const timespec* length, timespec* left) {
  if (obey(length->tv_sec * microseconds_in_second + length->tv_nsec / nanoseconds_in_microsecond))
    return 0;
  static auto* const real = from_system<int(const timespec*, timespec*)>("nanosleep");
  return real(length, left);
}

int pthread_create(pthread_t* thread, const pthread_attr_t* attributes, thread_body body,
                   void* argument) noexcept {
  static auto* const real = from_system<decltype(pthread_create)>("pthread_create");
  return real(thread, attributes, copies.put_off(body, argument) ? sleep_for_good : body, argument);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
