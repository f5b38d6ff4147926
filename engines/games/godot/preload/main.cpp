// A library that is preloaded into Godot, in place of some of the C library. The bridge reaches it
// by `OS.delay_usec` and `OS.set_environment`, which end there.
#include "clock.hpp"
#include "copies.hpp"
#include "x_answers.hpp"

#include <dlfcn.h>
#include <sys/time.h>

#include <algorithm>
#include <cstring>
#include <ctime>
#include <sys/select.h>
#include <tuple>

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
thread_local x_answers x_server;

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

/// Godot's own builds load Xlib late, and where the search for the next definition does not look.
template <class Function>
Function* from_xlib(const char* name) {
  return reinterpret_cast<Function*>(::dlsym(::dlopen("libX11.so.6", RTLD_LAZY), name));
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

Bool XQueryPointer(Display* display, Window window, Window* root, Window* child, int* root_x,
                   int* root_y, int* window_x, int* window_y, unsigned* buttons) {
  static auto* const real = from_xlib<decltype(XQueryPointer)>("XQueryPointer");
  const auto place = *x_server.pointer_in(display, window, [&] {
    pointer_place at;
    at.is_on_screen = real(display, window, &at.root, &at.child, &at.root_x, &at.root_y,
                           &at.window_x, &at.window_y, &at.buttons);
    return at;
  });
  std::tie(*root, *child, *root_x, *root_y, *window_x, *window_y, *buttons) =
      std::tie(place.root, place.child, place.root_x, place.root_y, place.window_x, place.window_y,
               place.buttons);
  return place.is_on_screen;
}

Status XGetWindowAttributes(Display* display, Window window, XWindowAttributes* attributes) {
  static auto* const real = from_xlib<decltype(XGetWindowAttributes)>("XGetWindowAttributes");
  const auto known = x_server.attributes_of(display, window, [&] {
    return real(display, window, attributes) != 0 ? std::optional{*attributes} : std::nullopt;
  });
  if (known)
    *attributes = *known;
  return known ? 1 : 0;
}

int XGetWindowProperty(Display* display, Window window, Atom property, long offset, long length,
                       Bool deletes, Atom wanted_type, Atom* type, int* format,
                       unsigned long* items, unsigned long* bytes_left, unsigned char** value) {
  static auto* const real = from_xlib<decltype(XGetWindowProperty)>("XGetWindowProperty");
  const auto ask_server = [&] {
    return real(display, window, property, offset, length, deletes, wanted_type, type, format,
                items, bytes_left, value);
  };
  if (deletes != False)
    return ask_server();
  int status = Success;
  const auto known = x_server.property(
      display, {window, property, wanted_type, offset, length},
      [&]() -> std::optional<property_value> {
        status = ask_server();
        if (status != Success)
          return std::nullopt;
        // Xlib gives items of 32 bits as longs.
        const std::size_t item_size = *format == 32 ? sizeof(long) : *format / 8;
        const auto size = *value == nullptr ? 0 : *items * item_size + 1;
        property_value answer{*type, *format, *items, *bytes_left, {*value, *value + size}};
        std::free(*value);
        return answer;
      });
  if (!known)
    return status;
  std::tie(*type, *format, *items, *bytes_left) =
      std::tie(known->type, known->format, known->items, known->bytes_left);
  *value = known->bytes.empty() ? nullptr
                                : static_cast<unsigned char*>(std::malloc(known->bytes.size()));
  std::ranges::copy(known->bytes, *value);
  return Success;
}

/// The thread that waits for the X server's events spins while an answer for another is unread.
int select(int count, fd_set* readable, fd_set* writable, fd_set* failed, timeval* limit) {
  constexpr timespec pause{0, 4'000'000};
  if (::gettid() != ::getpid())
    ::clock_nanosleep(CLOCK_MONOTONIC, 0, &pause, nullptr);
  static auto* const real = from_system<decltype(select)>("select");
  return real(count, readable, writable, failed, limit);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
