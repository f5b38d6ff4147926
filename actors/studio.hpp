#pragma once

#include "actors/remote/terms.hpp"
#include "actors/run_order.hpp"
#include "engines/games/game_engine.hpp"

#include <future>

namespace rgc {

/// The actor system, as the rest of the program sees it.
class studio {
public:
  /// Only one that is `networked` can take workers on other machines.
  studio(int workers, engine_factory make_engine, bool networked = false);
  ~studio();

  /// Carries a run on until it ends.
  std::future<run_outcome> start(run_order order);

  /// Gives a run a person's event: a preference to journal, or an end to make as soon as it can.
  /// Returns whether the run took it.
  bool tell(const std::string& folder, event fact);

  /// Plays on the pool that the runs share.
  play_function player(std::stop_token stop,
                       std::shared_ptr<work_meter> meter = std::make_shared<work_meter>());

  /// Gives a function that takes a worker's connection, and adds that machine to the pool if it
  /// meets the terms. Any thread may call it while this object lives.
  std::function<void(descriptor)> open_reception(worker_terms terms, news_listener say);

private:
  struct parts;
  std::unique_ptr<parts> parts_;
};

} // namespace rgc
