// Godot takes far longer to boot than a small game takes to load. So it can stop just before it
// loads the game, and fork a copy of itself for each launch.
#pragma once

#include <poll.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>

namespace rgc::preload {

/// Set for an engine that is to make copies.
inline constexpr auto copies_variable = "RGC_COPIES";
/// Each byte that comes here ends the present copy and makes the next.
inline constexpr int next_copy_descriptor = 3;

using thread_body = void* (*)(void*);

class copier {
public:
  /// A fork keeps no thread but its caller's, so the boot's threads are started only in a copy.
  /// Returns whether this one is left until then.
  bool put_off(thread_body body, void* argument) {
    if (!is_booting() || thread_count_ == threads_.size())
      return false;
    threads_[thread_count_++] = {body, argument};
    return true;
  }

  /// Returns in each copy, and at once in an engine that makes none.
  void make_copies() {
    if (!is_booting())
      return;
    ::unsetenv(copies_variable);
    for (pid_t copy = ::fork(); copy != 0; copy = ::fork()) {
      if (copy < 0)
        ::_exit(1);
      see_out(copy);
    }
    ::setpgid(0, 0);
    ::close(next_copy_descriptor);
    for (std::size_t index = 0; index < thread_count_; ++index) {
      pthread_t thread{};
      ::pthread_create(&thread, nullptr, threads_[index].body, threads_[index].argument);
    }
    announce('C');
  }

private:
  struct waiting_thread {
    thread_body body;
    void* argument;
  };

  static bool is_booting() { return std::getenv(copies_variable) != nullptr; }

  /// As one of the bridge's replies. The last copy may have died in the middle of a line.
  static void announce(char kind) { std::fprintf(stderr, "\n\x01%c\n", kind); }

  static void see_out(pid_t copy) {
    const auto exit_signal = static_cast<int>(::syscall(SYS_pidfd_open, copy, 0));
    std::array<pollfd, 2> awaited{{{next_copy_descriptor, POLLIN}, {exit_signal, POLLIN}}};
    while (::poll(awaited.data(), awaited.size(), -1) < 0) {
    }
    ::close(exit_signal);
    ::kill(-copy, SIGKILL);
    ::kill(copy, SIGKILL);
    ::waitpid(copy, nullptr, 0);
    announce('D');
    std::array<char, 4096> unread{};
    if (::read(next_copy_descriptor, unread.data(), 1) != 1)
      ::_exit(0);
    for (pollfd orders{STDIN_FILENO, POLLIN}; ::poll(&orders, 1, 0) > 0;)
      if (::read(STDIN_FILENO, unread.data(), unread.size()) <= 0)
        ::_exit(0);
  }

  /// It is filled before any constructor has run, if a library starts a thread as it loads.
  std::array<waiting_thread, 1024> threads_{};
  std::size_t thread_count_ = 0;
};

} // namespace rgc::preload
