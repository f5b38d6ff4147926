#include "actors/fail_with_cause.hpp"
#include "actors/forget_deadline.hpp"
#include "actors/spawn.hpp"
#include "messages/errors.hpp"

#include <caf/all.hpp>

#include <list>

namespace rgc {
namespace {

/// Each client waits for its one order, so this bounds the clients.
constexpr std::size_t most_orders = 4096;
constexpr std::chrono::seconds job_deadline = std::chrono::hours{6};
/// Changing games costs an engine's start, so a worker may stay with one for this long a turn.
constexpr std::chrono::seconds turn_length{3};
/// Within its turn, how long a worker waits for that game's next order while others queue.
constexpr std::chrono::milliseconds next_order_wait{40};
/// A worker gives up its engine after this long without a job, or at most twice as long.
constexpr std::chrono::seconds idle_lifetime{30};

using pool_time = caf::actor_clock::time_point;

struct open_order {
  play_order order;
  caf::typed_response_promise<play_results> reply;
  play_results results;
  /// Indices of the jobs that no worker has.
  std::deque<std::size_t> undealt;
  int in_flight = 0;
  int worker_failures = 0;
  std::unique_ptr<std::stop_callback<std::function<void()>>> on_stop;

  bool wants_worker() const {
    return !undealt.empty() && !results.interrupted && results.host_fault.empty();
  }

  auto job_for(const std::string& game) {
    return std::ranges::find(undealt, game, [this](std::size_t index) -> const std::string& {
      return order.jobs[index].game.folder;
    });
  }
};

using order_list = std::list<std::shared_ptr<open_order>>;

/// Room for one PolicyWorker, which starts only when there is work, since each costs a browser.
struct worker_slot {
  std::shared_ptr<machine> place;
  child_actor<policy_worker_actor> worker;
  bool busy = false;
  /// The folder that its engine has open.
  std::string game;
  pool_time turn_ends;
  /// Until then it plays no other game.
  pool_time kept_until;
  pool_time idle_since;

  bool is_free() const { return !busy && !place->gone; }
};

struct worker_pool_state {
  static inline const char* name = "WorkerPool";
  worker_pool_actor::pointer self = nullptr;
  std::list<worker_slot> slots;
  order_list orders;
  bool sweep_is_due = false;

  /// CAF never fails a promise whose actor has died, and its client would wait for ever.
  ~worker_pool_state() {
    for (const auto& open : orders)
      open->reply.deliver(caf::make_error(caf::sec::request_receiver_down));
  }

  pool_time now() const { return self->clock().now(); }

  void add_slots(const std::shared_ptr<machine>& place) {
    slots.insert(slots.end(), static_cast<std::size_t>(place->slots), {place});
  }

  void deal() {
    slots.remove_if([](const worker_slot& slot) { return !slot.busy && slot.place->gone; });
    answer_ended_orders();
    for (auto& slot : slots)
      if (slot.is_free() && now() < slot.turn_ends)
        carry_on_turn(slot);
    for (auto at = orders.begin(); at != orders.end();) {
      auto* slot = (*at)->wants_worker() ? free_slot_for(**at) : nullptr;
      if (slot == nullptr) {
        ++at;
        continue;
      }
      slot->turn_ends = now() + turn_length;
      at = send_job(*slot, at);
    }
  }

  void answer_ended_orders() {
    orders.remove_if([](const std::shared_ptr<open_order>& open) {
      open->results.interrupted |= open->order.stop.stop_requested();
      if (open->wants_worker() || open->in_flight > 0)
        return false;
      open->reply.deliver(std::move(open->results));
      return true;
    });
  }

  void carry_on_turn(worker_slot& slot) {
    const auto same_game = std::ranges::find_if(orders, [&](const auto& open) {
      return open->wants_worker() && open->job_for(slot.game) != open->undealt.end();
    });
    if (same_game != orders.end())
      send_job(slot, same_game);
  }

  /// One that has the game open is best, and one that has started is better than none.
  worker_slot* free_slot_for(const open_order& open) {
    const auto& game = open.order.jobs[open.undealt.front()].game;
    const auto fitness = [&, time = now()](const worker_slot& slot) {
      const auto& engines = slot.place->engines;
      if (!slot.is_free() || time < slot.kept_until ||
          !(engines.empty() || engines.contains(game.engine)))
        return 0;
      return slot.game == game.folder ? 3 : slot.worker ? 2 : 1;
    };
    const auto best = std::ranges::max_element(slots, {}, fitness);
    return best != slots.end() && fitness(*best) > 0 ? &*best : nullptr;
  }

  /// The order goes to the back of the queue, so that orders take turns. Gives the one after it.
  order_list::iterator send_job(worker_slot& slot, order_list::iterator at) {
    const auto open = orders.emplace_back(*at);
    auto chosen = open->job_for(slot.game);
    if (chosen == open->undealt.end())
      chosen = open->undealt.begin();
    const auto index = *chosen;
    open->undealt.erase(chosen);
    ++open->in_flight;
    if (!slot.worker)
      slot.worker = adopt(spawn_policy_worker(self->system(), slot.place->make_engine));
    slot.busy = true;
    slot.game = open->order.jobs[index].game.folder;
    self->request(*slot.worker, job_deadline,
                  job_order{{open, &open->order.jobs[index]}, open->order.stop})
        .then([=, this, &slot](play_results& played) { take_results(slot, *open, index, played); },
              [=, this, &slot](const caf::error& error) { deal_again(slot, *open, index, error); });
    return orders.erase(at);
  }

  void take_results(worker_slot& slot, open_order& open, std::size_t index, play_results& played) {
    forget_deadline(self);
    --open.in_flight;
    open.results.interrupted |= played.interrupted;
    if (!played.host_fault.empty())
      open.results.host_fault = played.host_fault;
    if (!played.jobs.empty()) {
      const auto& episodes = open.results.jobs[index] = std::move(played.jobs.front());
      // An engine on another machine has told nobody yet.
      if (const auto& tell = open.order.jobs[index].on_played)
        for (std::size_t place = 0; place < episodes.size(); ++place)
          tell(place, episodes[place]);
    }
    slot.busy = false;
    slot.idle_since = now();
    if (!open.wants_worker() && now() < slot.turn_ends &&
        std::ranges::any_of(orders, &open_order::wants_worker)) {
      slot.kept_until = now() + next_order_wait;
      self->delayed_send(self, next_order_wait, retry_atom::value);
    }
    plan_sweep();
    deal();
  }

  void deal_again(worker_slot& slot, open_order& open, std::size_t index, const caf::error& error) {
    forget_deadline(self);
    --open.in_flight;
    open.undealt.push_front(index);
    if (!slot.place->gone && ++open.worker_failures > most_restarts)
      open.results.host_fault = "a worker keeps failing: " + self->system().render(error);
    slot = {slot.place};
    deal();
  }

  void plan_sweep() {
    if (!std::exchange(sweep_is_due, true))
      self->delayed_send(self, idle_lifetime, deadline_atom::value);
  }

  void sweep_idle_workers() {
    sweep_is_due = false;
    for (auto& slot : slots) {
      if (!slot.busy && now() >= slot.idle_since + idle_lifetime)
        slot = {slot.place};
      if (slot.worker)
        plan_sweep();
    }
  }

  caf::typed_response_promise<play_results> take_order(play_order order) {
    const auto open = std::make_shared<open_order>(
        open_order{std::move(order), self->make_response_promise<play_results>()});
    open->results.jobs.resize(open->order.jobs.size());
    for (std::size_t index = 0; index < open->order.jobs.size(); ++index)
      open->undealt.push_back(index);
    if (orders.size() >= most_orders)
      open->results.host_fault = fmt::format("more than {} runs are waiting to play", most_orders);
    // With no worker at all, nothing else would notice the stop.
    open->on_stop = std::make_unique<std::stop_callback<std::function<void()>>>(
        open->order.stop, [address = self->address()] {
          if (const auto pool = caf::actor_cast<caf::actor>(address))
            caf::anon_send(pool, retry_atom::value);
        });
    auto reply = open->reply;
    orders.push_back(open);
    deal();
    return reply;
  }
};

worker_pool_actor::behavior_type
worker_pool(worker_pool_actor::stateful_pointer<worker_pool_state> self,
            const std::vector<std::shared_ptr<machine>>& machines) {
  fail_with_cause(self);
  auto& pool = self->state;
  pool.self = self;
  for (const auto& place : machines)
    pool.add_slots(place);
  return {[&pool](play_order& order) { return pool.take_order(std::move(order)); },
          [&pool](const machine_joined& joined) {
            pool.add_slots(joined.place);
            pool.deal();
          },
          [&pool](retry_atom) { pool.deal(); },
          [&pool](deadline_atom) { pool.sweep_idle_workers(); }};
}

} // namespace

worker_pool_actor spawn_worker_pool(caf::actor_system& system,
                                    const std::vector<std::shared_ptr<machine>>& machines) {
  return system.spawn(worker_pool, machines);
}

play_function play_through(caf::actor_system& system, playing_actor pool, std::stop_token stop,
                           std::shared_ptr<work_meter> meter) {
  return [&system, pool = std::move(pool), stop = std::move(stop),
          meter = std::move(meter)](std::vector<play_job> jobs) {
    int ordered = 0;
    for (auto& job : jobs) {
      ordered += static_cast<int>(job.episodes.size());
      job.on_played = [meter, told = std::make_shared<std::atomic<std::size_t>>()](
                          std::size_t place, const episode& played) {
        if (told->compare_exchange_strong(place, place + 1))
          meter->count_played(played);
      };
    }
    meter->count_ordered(ordered);
    play_results results;
    const caf::scoped_actor client{system};
    client->request(pool, longest_wait, play_order{std::move(jobs), stop})
        .receive([&](play_results& played) { results = std::move(played); },
                 [&](const caf::error& error) {
                   throw std::runtime_error("the worker pool failed: " + system.render(error));
                 });
    if (!results.host_fault.empty())
      throw host_fault("{}", results.host_fault);
    if (results.interrupted)
      throw play_interrupted{std::move(results.jobs)};
    for (const auto& episodes : results.jobs)
      ordered -= static_cast<int>(episodes.size());
    meter->count_ordered(-ordered);
    return std::move(results.jobs);
  };
}

} // namespace rgc
