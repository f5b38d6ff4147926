#pragma once

#include "actors/playtest/work_meter.hpp"
#include "actors/remote/packed_job.hpp"
#include "actors/remote/terms.hpp"
#include "engines/games/game_engine.hpp"

namespace rgc {

/// What a worker answers to a host's terms.
struct loan {
  worker_offer offer;
  engine_factory make_engine;
};

struct lending_plan {
  std::function<loan(const worker_terms&)> prepare;
  std::function<void()> on_joined;
  /// Told of each job's episodes, on some actor's thread.
  std::shared_ptr<work_meter> meter;
};

/// Plays for the host at the other end until the connection ends. Throws `input_error` if the host
/// refuses this worker, `host_fault` if the worker fails, and `interrupted`.
void lend_machine(const descriptor& connection, const lending_plan& plan, job_unpacker& unpacker,
                  const std::stop_token& stop);

} // namespace rgc
