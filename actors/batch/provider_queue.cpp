#include "actors/batch/provider_queue.hpp"

#include "engines/agents/agent_kinds.hpp"
#include "messages/errors.hpp"

#include <algorithm>

namespace rgc {

int provider_queue::limit_of(const std::string& provider) const {
  constexpr int usual_for_models = 8;
  for (const auto& name : {provider, std::string{}})
    if (limits_.contains(name))
      return limits_.at(name);
  return is_model_provider(provider) ? usual_for_models : 0;
}

provider_queue::place::place(provider_queue& queue, const std::string& provider)
    : queue_(queue), limit_(queue.limit_of(provider)) {
  const std::scoped_lock lock{queue_.mutex_};
  line_ = &queue_.lines_[provider];
  line_->push_back(this);
}

provider_queue::place::~place() {
  const std::scoped_lock lock{queue_.mutex_};
  line_->remove(this);
  queue_.moved_.notify_all();
}

bool provider_queue::place::is_near_front() const {
  return limit_ == 0 || std::distance(line_->begin(), std::ranges::find(*line_, this)) < limit_;
}

bool provider_queue::place::has_turn() const {
  const std::scoped_lock lock{queue_.mutex_};
  return is_near_front();
}

void provider_queue::place::await_turn(const std::stop_token& stop) const {
  std::unique_lock lock{queue_.mutex_};
  if (!queue_.moved_.wait(lock, stop, [this] { return is_near_front(); }))
    throw interrupted{};
}

} // namespace rgc
