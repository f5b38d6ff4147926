#pragma once

#include "engines/agents/provider/trouble.hpp"
#include "engines/sandbox/descriptor.hpp"
#include "messages/agent_choice.hpp"

#include <atomic>
#include <functional>

namespace rgc {

using fractional_seconds = std::chrono::duration<double>;

/// Time for which the machine was suspended counts, and a change of the wall clock does not. Throws
/// `interrupted`.
void sleep_for(fractional_seconds time, const std::stop_token& stop);

/// Waits out a provider's passing troubles, and keeps the deadline from which that time is excused.
/// One thread uses it at a time, though any may ask for the deadline.
class patience {
public:
  patience(const retry_settings& settings, double deadline_minutes,
           std::function<void(const std::string&)> waiting = {});

  deadline until() const { return until_; }
  bool out_of_time() const { return std::chrono::steady_clock::now() >= until(); }

  fractional_seconds pause_after(const trouble& cause) const;

  /// Whether waiting is pointless: the trouble has lasted too long, or each try costs money.
  bool exhausted_by(const trouble& cause) const;

  /// Pauses before the next try, and excuses the time since the failed one `began`. Throws
  /// `host_fault` once exhausted.
  void wait_out(const trouble& cause, deadline began, const std::stop_token& stop);

  void succeeded();

private:
  retry_settings settings_;
  std::function<void(const std::string&)> waiting_;
  std::atomic<deadline> until_;
  /// Since the last success.
  int failures_ = 0;
  int charged_failures_ = 0;
  fractional_seconds waited_{};
};

} // namespace rgc
