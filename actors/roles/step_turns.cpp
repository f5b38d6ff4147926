#include "actors/roles/step_turns.hpp"

#include "messages/errors.hpp"

namespace rgc {

step_turns::turn::turn(step_turns& turns, std::chrono::milliseconds patience,
                       const std::stop_token& stop, const std::function<void()>& take_over)
    : turns_(turns) {
  std::unique_lock lock{turns.mutex_};
  const bool is_free =
      turns.ended_.wait_for(lock, stop, patience, [&] { return turns.holder_ == nullptr; });
  // One that was superseded while it waited would repeat a call that has its receipt by now.
  if (stop.stop_requested())
    throw interrupted{};
  if (!is_free)
    take_over();
  turns.holder_ = this;
  ++turns.under_way_;
}

step_turns::turn::~turn() {
  const std::scoped_lock lock{turns_.mutex_};
  if (turns_.holder_ == this)
    turns_.holder_ = nullptr;
  --turns_.under_way_;
  turns_.ended_.notify_all();
}

bool step_turns::all_end_within(std::chrono::milliseconds patience) {
  std::unique_lock lock{mutex_};
  return ended_.wait_for(lock, patience, [this] { return under_way_ == 0; });
}

} // namespace rgc
