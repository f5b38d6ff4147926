// Owners and errors for libgit2.
#pragma once

#include "messages/errors.hpp"

#include <git2.h>

#include <memory>

namespace rgc {

/// Throws a `host_fault` if a call of libgit2 failed.
inline void require_git(int status) {
  if (status < 0)
    throw host_fault("git: {}", git_error_last() != nullptr ? git_error_last()->message : "failed");
}

/// Starts the library, so that nobody's git configuration has a say in what it does.
inline void start_libgit() {
  static const int status = [] {
    const int started = git_libgit2_init();
    for (const auto level :
         {GIT_CONFIG_LEVEL_SYSTEM, GIT_CONFIG_LEVEL_XDG, GIT_CONFIG_LEVEL_GLOBAL})
      git_libgit2_opts(GIT_OPT_SET_SEARCH_PATH, level, "");
    return started;
  }();
  require_git(status);
}

/// Text that libgit2 writes.
struct git_text {
  git_text() = default;
  git_text(const git_text&) = delete;
  git_text& operator=(const git_text&) = delete;
  ~git_text() { git_buf_dispose(&buffer); }

  std::string_view view() const { return {buffer.ptr, buffer.size}; }

  git_buf buffer{};
};

/// Calls a function that returns its result through its first argument, and owns that result.
template <class T, class Make, class... Arguments>
std::unique_ptr<T, void (*)(T*)> git_made(void (*release)(T*), Make make, Arguments... arguments) {
  start_libgit();
  T* made = nullptr;
  require_git(make(&made, arguments...));
  return {made, release};
}

} // namespace rgc
