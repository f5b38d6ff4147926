#pragma once

#include "actors/child_actor.hpp"
#include "actors/protocols.hpp"
#include "actors/remote/terms.hpp"
#include "engines/games/game_engine.hpp"

#include <caf/fwd.hpp>

namespace rgc {

// Each passes its actor an argument: given none, CAF 0.17 dereferences a null pointer.
policy_worker_actor spawn_policy_worker(caf::actor_system& system, engine_factory make_engine);
worker_pool_actor spawn_worker_pool(caf::actor_system& system,
                                    const std::vector<std::shared_ptr<machine>>& machines);
journal_actor spawn_journal(caf::actor_system& system, std::shared_ptr<journal> log,
                            std::shared_ptr<writer_fence> fence);
role_actor spawn_role(caf::actor_system& system, role own_role, run_order order,
                      worker_pool_actor pool);
run_actor spawn_run(caf::actor_system& system, run_order order, worker_pool_actor pool,
                    supervisor_actor parent);
supervisor_actor spawn_supervisor(caf::actor_system& system, int workers,
                                  engine_factory make_engine);
reception_actor spawn_reception(caf::actor_system& system, playing_actor pool, worker_terms terms,
                                news_listener say);

/// A function that blocks its caller while the pool plays. It must not run on a scheduler thread.
play_function play_through(caf::actor_system& system, playing_actor pool, std::stop_token stop,
                           std::shared_ptr<work_meter> meter);

} // namespace rgc
