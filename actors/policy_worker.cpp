#include "actors/fail_with_cause.hpp"
#include "actors/spawn.hpp"
#include "messages/errors.hpp"

#include <caf/all.hpp>

namespace rgc {
namespace {

struct policy_worker_state {
  static inline const char* name = "PolicyWorker";
  std::unique_ptr<game_engine> engine;
};

policy_worker_actor::behavior_type
policy_worker(policy_worker_actor::stateful_pointer<policy_worker_state> self,
              const engine_factory& make_engine) {
  fail_with_cause(self);
  self->state.engine = make_engine();
  return {[self](const job_order& order) {
    play_results results;
    try {
      results.jobs.push_back(self->state.engine->play(*order.job, order.stop));
    } catch (play_interrupted& stopped) {
      results = {.jobs = std::move(stopped.jobs), .interrupted = true};
    } catch (const interrupted&) {
      results.interrupted = true;
    } catch (const user_facing_error& error) {
      results.host_fault = error.what();
    }
    return results;
  }};
}

} // namespace

policy_worker_actor spawn_policy_worker(caf::actor_system& system, engine_factory make_engine) {
  return system.spawn<caf::detached>(policy_worker, std::move(make_engine));
}

} // namespace rgc
