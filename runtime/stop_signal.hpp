#pragma once

#include <thread>

namespace rgc {

/// From now on, the first SIGINT or SIGTERM asks for a clean stop. A second ends the process, which
/// loses nothing either.
void catch_stop_signals();

bool stop_was_signalled();
void wait_for_stop_signal();

/// A token that is triggered once a stop has been signalled.
class stop_on_signal {
public:
  stop_on_signal();
  std::stop_token token() const { return signalled_.get_token(); }

private:
  std::stop_source signalled_;
  std::jthread watcher_;
};

} // namespace rgc
