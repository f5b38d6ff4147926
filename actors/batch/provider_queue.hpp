#pragma once

#include <condition_variable>
#include <list>
#include <map>
#include <mutex>
#include <stop_token>
#include <string>

namespace rgc {

/// Calls in flight, by provider. The empty name stands for all others, and zero for no limit.
using call_limits = std::map<std::string, int>;

/// Lets calls reach each provider in the order of their arrival, a limited number at a time.
class provider_queue {
public:
  explicit provider_queue(call_limits limits) : limits_(std::move(limits)) {}

  /// Zero if there is none.
  int limit_of(const std::string& provider) const;

  /// A call's place, first in the queue and then in flight.
  class place {
  public:
    place(provider_queue& queue, const std::string& provider);
    place(const place&) = delete;
    place& operator=(const place&) = delete;
    ~place();

    bool has_turn() const;
    /// Throws `interrupted`.
    void await_turn(const std::stop_token& stop) const;

  private:
    bool is_near_front() const;

    provider_queue& queue_;
    int limit_;
    std::list<const place*>* line_;
  };

private:
  call_limits limits_;
  std::mutex mutex_;
  std::condition_variable_any moved_;
  std::map<std::string, std::list<const place*>> lines_;
};

} // namespace rgc
