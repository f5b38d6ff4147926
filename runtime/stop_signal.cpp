#include "runtime/stop_signal.hpp"

#include <atomic>
#include <csignal>
#include <thread>

namespace rgc {
namespace {

std::atomic<bool> asked_to_stop = false;

} // namespace

void catch_stop_signals() {
  struct sigaction once{};
  once.sa_handler = [](int) { asked_to_stop = true; };
  once.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  for (const int number : {SIGINT, SIGTERM})
    ::sigaction(number, &once, nullptr);
}

bool stop_was_signalled() {
  return asked_to_stop;
}

stop_on_signal::stop_on_signal()
    : watcher_([this](const std::stop_token& unwanted) {
        // A signal's handler can wake nobody, so the flag is polled.
        while (!stop_was_signalled() && !unwanted.stop_requested())
          std::this_thread::sleep_for(std::chrono::milliseconds{20});
        signalled_.request_stop();
      }) {}

void wait_for_stop_signal() {
  while (!stop_was_signalled())
    std::this_thread::sleep_for(std::chrono::milliseconds{100});
}

} // namespace rgc
