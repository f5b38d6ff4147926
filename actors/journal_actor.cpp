#include "actors/fail_with_cause.hpp"
#include "actors/spawn.hpp"
#include "messages/errors.hpp"

#include <caf/all.hpp>

namespace rgc {

journal_actor spawn_journal(caf::actor_system& system, std::shared_ptr<journal> log,
                            std::shared_ptr<writer_fence> fence) {
  const int own_number = ++fence->newest;
  return system.spawn<caf::detached>(
      [log = std::move(log), fence = std::move(fence)](journal_actor::pointer self,
                                                       int number) -> journal_actor::behavior_type {
        fail_with_cause(self);
        return {[log, fence](caf::get_atom) {
                  const std::scoped_lock lock{fence->in_use};
                  return replayed{std::make_shared<const run_state>(replay(*log))};
                },
                [log, fence, number](const append_order& order) {
                  const std::scoped_lock lock{fence->in_use};
                  if (number != fence->newest)
                    return appended{.host_fault = "another Journal has taken over"};
                  try {
                    const auto entry = log->append(encode_event(order.fact));
                    return appended{{entry.time_ms, entry.worked_ms}};
                  } catch (const host_fault& error) {
                    return appended{.host_fault = error.what()};
                  }
                }};
      },
      own_number);
}

} // namespace rgc
