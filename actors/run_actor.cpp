#include "actors/fail_with_cause.hpp"
#include "actors/forget_deadline.hpp"
#include "actors/spawn.hpp"

#include <caf/all.hpp>

namespace rgc {
namespace {

role role_for(stage work, const run_state& state) {
  if (work == stage::call)
    return role_of(state.round->call->task);
  return work == stage::assets || work == stage::balance ? role::builder : role::player;
}

struct run_actor_state {
  static inline const char* name = "Run";
  run_actor::pointer self = nullptr;
  run_order order;
  worker_pool_actor pool;
  supervisor_actor parent;
  child_actor<journal_actor> journal;
  std::map<role, child_actor<role_actor>> roles;

  /// Shared with the role that has an assignment, and copied only to change it meanwhile.
  std::shared_ptr<run_state> state = std::make_shared<run_state>();
  /// Counts assignments. Whatever an earlier one still sends is dropped.
  int attempt = 0;
  /// Set while a role has an assignment.
  std::optional<std::stop_source> working;
  int appends_in_flight = 0;
  int role_failures = 0;
  bool pausing = false;
  /// An end that is due as soon as the present step has stopped.
  std::optional<run_ended> ending;
  /// By `time_awake`.
  std::chrono::nanoseconds end_of_hours{};
  bool time_is_up = false;

  ~run_actor_state() {
    if (working)
      working->request_stop();
  }

  void start() {
    // Notes wait in the mailbox until the state is known.
    self->request(*journal, longest_wait, caf::get_atom_v).await([this](const replayed& folded) {
      *state = *folded.state;
      if (const auto hours = budget_left(*state).hours) {
        end_of_hours =
            time_awake() + std::chrono::seconds{std::llround(std::max(*hours * 3600, 0.0))};
        check_hours();
      }
      advance();
    });
  }

  /// A timer goes on while the process is stopped, and so may come too soon.
  void check_hours() {
    const auto left = end_of_hours - time_awake();
    time_is_up = left.count() <= 0;
    if (!time_is_up)
      self->delayed_send(self, left, deadline_atom::value);
  }

  run_state& state_to_change() {
    // Unlike reading the count, letting go of `held` orders this thread after the role's reads.
    if (const auto held = state; held.use_count() > 2)
      state = std::make_shared<run_state>(*held);
    return *state;
  }

  void advance() {
    if (working || pausing || appends_in_flight > 0)
      return;
    if (state->ended)
      finish({});
    else if (ending)
      append(*ending);
    else
      std::visit(overloaded{[this](const event& fact) { append(fact); },
                            [this](stage work) { assign(work); }},
                 next_step(*state));
  }

  void finish(run_outcome outcome) {
    self->send(parent, run_report{order.folder, std::move(outcome)});
    self->quit();
  }

  /// If the Journal dies, the failed request ends this actor too, and the Supervisor restarts both.
  void append(const event& fact, std::function<void()> when_durable = [] {}) {
    ++appends_in_flight;
    self->request(*journal, longest_wait, append_order{fact})
        .then([this, fact, when_durable = std::move(when_durable)](const appended& result) {
          forget_deadline(self);
          --appends_in_flight;
          if (!result.host_fault.empty())
            return finish({result.host_fault});
          fold(state_to_change(), fact, result.time);
          order.on_event(*state, fact);
          when_durable();
          // A call that is only waiting is taken up again, so that it sees what the user just said,
          // or is dropped if a pick has displaced its round.
          if (working && !state->waiting_for.empty() &&
              (std::holds_alternative<preference_stated>(fact) || state->round->displaced))
            working->request_stop();
          end_if_only_waiting();
          advance();
        });
  }

  void assign(stage work) {
    order.meter->begin("");
    if (work == stage::approval)
      return order.on_stage(*state, work);
    const auto who = role_for(work, *state);
    if (!roles.contains(who))
      roles[who] = adopt(spawn_role(self->system(), who, order, pool));
    order.on_stage(*state, work);
    const auto on_result = [this](const step_result& result) {
      forget_deadline(self);
      if (!working)
        return;
      working.reset();
      role_failures = 0;
      if (result.fact)
        append(*result.fact);
      advance();
    };
    const assignment task{work, state, self, ++attempt, working.emplace().get_token()};
    self->request(*roles[who], order.step_deadline, task)
        .then(on_result, [this, who](const caf::error& error) { replace_role(who, error); });
  }

  /// The role died or missed its deadline.
  void replace_role(role who, const caf::error& error) {
    if (!working)
      return;
    std::exchange(working, std::nullopt)->request_stop();
    ++attempt;
    roles.erase(who);
    if (++role_failures > most_restarts)
      end({end_cause::failed,
           fmt::format("the {} keeps failing: {}", name_of(who), self->system().render(error))});
    pausing = true;
    self->delayed_send(self, restart_pause(role_failures), retry_atom::value);
  }

  void end(run_ended reason) {
    if (!ending)
      ending = std::move(reason);
    if (!working)
      return;
    working->request_stop();
    self->delayed_send(self, std::min(6 * stopping_time, order.step_deadline / 3),
                       hung_atom::value);
  }

  /// The run ends without the step, which has not stopped.
  void give_up_step() {
    working.reset();
    ++attempt;
    advance();
  }

  /// When the hours are up, paid work in progress may finish, but waiting may not go on.
  void end_if_only_waiting() {
    if (time_is_up && !state->waiting_for.empty())
      end({end_cause::finished, "its hours are up"});
  }

  caf::result<bool> take_note(const note& message) {
    if ((message.attempt != 0 && message.attempt != attempt) || state->ended)
      return false;
    if (const auto* reason = std::get_if<run_ended>(&message.fact)) {
      end(*reason);
      advance();
      return true;
    }
    auto reply = self->make_response_promise<bool>();
    append(message.fact, [reply]() mutable { reply.deliver(true); });
    return reply;
  }
};

run_actor::behavior_type run_behaviour(run_actor::stateful_pointer<run_actor_state> self,
                                       run_order order, worker_pool_actor pool,
                                       supervisor_actor parent) {
  fail_with_cause(self);
  auto& run = self->state;
  run.self = self;
  run.journal = adopt(spawn_journal(self->system(), order.log, order.fence));
  run.order = std::move(order);
  run.pool = std::move(pool);
  run.parent = std::move(parent);
  run.start();
  return {[&run](const note& message) { return run.take_note(message); },
          [&run](retry_atom) {
            run.pausing = false;
            run.advance();
          },
          [&run](hung_atom) { run.give_up_step(); },
          [&run](deadline_atom) {
            run.check_hours();
            run.end_if_only_waiting();
            run.advance();
          }};
}

} // namespace

run_actor spawn_run(caf::actor_system& system, run_order order, worker_pool_actor pool,
                    supervisor_actor parent) {
  return system.spawn(run_behaviour, std::move(order), std::move(pool), std::move(parent));
}

} // namespace rgc
