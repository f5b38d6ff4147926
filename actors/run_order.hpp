#pragma once

#include "actors/journal_fold.hpp"
#include "actors/playtest/work_meter.hpp"
#include "actors/roles/workshop.hpp"

#include <atomic>

namespace rgc {

/// Told of something that a person who watches would want to know, on some actor's thread.
using news_listener = std::function<void(const std::string&)>;

/// Keeps the Journal of a Run that has died from appending behind the back of the next.
struct writer_fence {
  std::atomic<int> newest = 0;
  std::mutex in_use;
};

/// A run to carry on from wherever its journal ends.
struct run_order {
  std::string folder;
  std::shared_ptr<journal> log;
  std::shared_ptr<workshop> shop;
  /// Told of each event once it is durable, with the state that follows from it.
  std::function<void(const run_state&, const event&)> on_event;
  std::function<void(const run_state&, stage)> on_stage;
  /// Starts afresh with each stage.
  std::shared_ptr<work_meter> meter = std::make_shared<work_meter>();
  /// A role that has not answered by then is replaced.
  std::chrono::milliseconds step_deadline = std::chrono::hours{24 * 7};
  std::shared_ptr<writer_fence> fence = std::make_shared<writer_fence>();
};

struct run_outcome {
  /// Set if the run's end could not even be journalled.
  std::string host_fault;
};

} // namespace rgc
