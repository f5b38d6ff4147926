#include "actors/batch/shared_budget.hpp"
#include "actors/fail_with_cause.hpp"
#include "actors/roles/answering.hpp"
#include "actors/roles/roles.hpp"
#include "actors/spawn.hpp"
#include "messages/errors.hpp"

#include <caf/all.hpp>

namespace rgc {
namespace {

std::optional<event> take_step(stage work, const step_context& context) {
  switch (work) {
  case stage::call:
    return answer_open_call(context);
  case stage::balance:
    return balance_candidate(context);
  case stage::check:
    return check_candidate(context);
  case stage::choose_policies:
    return choose_policies(context);
  case stage::preflight:
    return prove_shortcuts(context);
  case stage::rollouts:
    return measure_rollouts(context);
  case stage::approval:
    throw std::logic_error("only a person approves");
  case stage::assets:
    break;
  }
  make_assets(context);
  return std::nullopt;
}

/// Any other exception is a fault of this program: it ends the actor, which its Run replaces.
std::optional<event> take_step_or_end_run(stage work, const step_context& context,
                                          std::chrono::milliseconds patience) {
  try {
    const step_turns::turn turn{context.shop.turns, patience, context.stop,
                                [&] { context.shop.take_calls_away(); }};
    return take_step(work, context);
  } catch (const interrupted&) {
    return std::nullopt;
  } catch (const shared_budget_spent& spent) {
    return run_ended{end_cause::budget,
                     "its batch's budget is spent; raise --total-cost-usd or --total-tokens",
                     spent.so_far};
  } catch (const budget_spent& spent) {
    return run_ended{end_cause::budget,
                     "its budget ran out during a call; raise it to let the call carry on",
                     spent.so_far};
  } catch (const user_facing_error& error) {
    return run_ended{end_cause::host_fault, error.what()};
  } catch (const std::system_error& error) {
    return run_ended{end_cause::host_fault, error.what()};
  }
}

} // namespace

role_actor spawn_role(caf::actor_system& system, role own_role, run_order order,
                      worker_pool_actor pool) {
  return system.spawn<caf::detached>(
      [&system, order = std::move(order),
       pool = std::move(pool)](role_actor::pointer self, role) -> role_actor::behavior_type {
        fail_with_cause(self);
        return {[&system, order, pool](const assignment& task) {
          const auto record = [&](event fact) {
            bool journalled = false;
            const caf::scoped_actor client{system};
            // A request would never be answered if the Run died with it in hand.
            client->monitor(task.run);
            client->send(task.run, note{std::move(fact), task.attempt});
            client->receive([&](bool done) { journalled = done; }, [](const caf::down_msg&) {},
                            [](const caf::error&) {});
            if (!journalled)
              throw interrupted{};
          };
          const step_context context{
              *task.state, *order.shop, play_through(system, pool, task.stop, order.meter),
              record,      task.stop,   *order.meter};
          const auto patience = std::min(stopping_time, order.step_deadline / 3);
          return step_result{take_step_or_end_run(task.work, context, patience)};
        }};
      },
      own_role);
}

} // namespace rgc
