#include "runtime/web/open_pages.hpp"

#include <algorithm>
#include <thread>

namespace rgc {

void open_pages::wait_until_up_to_date() const {
  constexpr std::chrono::seconds longest_wait{10};
  // Time for every other page to poll too, and for each to load the pictures that it then lacks.
  constexpr std::chrono::seconds quiet{2};
  const auto start = clock::now();
  if (last_poll_.load() < start - longest_wait)
    return;
  const auto wait_until = [&](auto is_over) {
    while (clock::now() < start + longest_wait && !is_over())
      std::this_thread::sleep_for(std::chrono::milliseconds{50});
  };
  wait_until([&] { return last_poll_.load() > start; });
  const auto polled = clock::now();
  wait_until([&] { return clock::now() > std::max(polled, last_request_.load()) + quiet; });
}

} // namespace rgc
