#include "engines/agents/provider/patience.hpp"

#include "messages/errors.hpp"

#include <cmath>
#include <condition_variable>
#include <random>

namespace rgc {

void sleep_for(fractional_seconds time, const std::stop_token& stop) {
  const auto since_boot = [] {
    timespec now{};
    ::clock_gettime(CLOCK_BOOTTIME, &now);
    return std::chrono::seconds{now.tv_sec} + std::chrono::nanoseconds{now.tv_nsec};
  };
  std::mutex unshared;
  std::unique_lock lock{unshared};
  // No wait can be timed by that clock, so it is read every second.
  for (const auto end = since_boot() + time; since_boot() < end && !stop.stop_requested();)
    std::condition_variable_any{}.wait_for(
        lock, stop, std::min<fractional_seconds>(end - since_boot(), std::chrono::seconds{1}),
        [] { return false; });
  if (stop.stop_requested())
    throw interrupted{};
}

patience::patience(const retry_settings& settings, double deadline_minutes,
                   std::function<void(const std::string&)> waiting)
    : settings_(settings), waiting_(std::move(waiting)),
      until_(deadline_in(fractional_seconds{deadline_minutes * 60})) {}

fractional_seconds patience::pause_after(const trouble& cause) const {
  constexpr double shortest = 0.001;
  constexpr double longest = 300;
  const auto doubled = std::ldexp(std::max(settings_.first_seconds, shortest), failures_);
  return fractional_seconds{std::max(cause.retry_after.value_or(0), std::min(doubled, longest))};
}

bool patience::exhausted_by(const trouble& cause) const {
  constexpr int most_charged_failures = 10;
  return (cause.charged && charged_failures_ >= most_charged_failures) ||
         waited_ + pause_after(cause) > fractional_seconds{settings_.give_up_hours * 3600};
}

void patience::wait_out(const trouble& cause, deadline began, const std::stop_token& stop) {
  const auto pause = pause_after(cause);
  if (exhausted_by(cause))
    throw host_fault("gave up waiting for the provider ({}) after {} tries, with the next due in "
                     "{:.0f} s. Resume the run when it works again",
                     cause.message, failures_ + 1, pause.count());
  if (waiting_)
    waiting_(fmt::format("the provider ({}); trying again in {:.0f} s", cause.message,
                         std::ceil(pause.count())));
  // Calls that met the same limit should not all come back at the same moment.
  std::random_device chance;
  const auto spread = std::min(pause / 4, fractional_seconds{10});
  const auto stretched = pause + spread * std::uniform_real_distribution{}(chance);
  // Excused in advance, since another thread may be watching the deadline.
  const auto lost = std::chrono::steady_clock::now() - began + stretched;
  until_ = until() + std::chrono::ceil<deadline::duration>(lost);
  waited_ += lost;
  ++failures_;
  charged_failures_ += cause.charged ? 1 : 0;
  sleep_for(stretched, stop);
}

void patience::succeeded() {
  if (failures_ > 0 && waiting_)
    waiting_("");
  failures_ = charged_failures_ = 0;
  waited_ = {};
}

} // namespace rgc
