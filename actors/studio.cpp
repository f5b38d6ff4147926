#include "actors/studio.hpp"

#include "actors/remote/network.hpp"
#include "actors/spawn.hpp"
#include "actors/system_config.hpp"

#include <caf/all.hpp>

namespace rgc {

struct studio::parts {
  explicit parts(bool networked) : system(configured(networked)) {}

  caf::actor_system_config& configured(bool networked) {
    if (networked)
      load_network(config);
    return config;
  }

  system_config config;
  caf::actor_system system;
  child_actor<supervisor_actor> supervisor;
  child_actor<reception_actor> reception;
  std::vector<std::weak_ptr<workshop>> shops;
};

studio::studio(int workers, engine_factory make_engine, bool networked)
    : parts_(std::make_unique<parts>(networked)) {
  parts_->supervisor = adopt(spawn_supervisor(parts_->system, workers, std::move(make_engine)));
}

studio::~studio() {
  parts_->reception = nullptr;
  parts_->supervisor = nullptr;
  const auto has_hung = [](const std::weak_ptr<workshop>& each) {
    const auto shop = each.lock();
    return shop && !shop->turns.all_end_within(stopping_time);
  };
  // CAF would wait for that thread for ever, and the thread may still use the system if it wakes.
  if (std::ranges::any_of(parts_->shops, has_hung))
    std::ignore = parts_.release();
}

std::future<run_outcome> studio::start(run_order order) {
  parts_->shops.push_back(order.shop);
  const auto promise = std::make_shared<std::promise<run_outcome>>();
  parts_->system.spawn(
      [promise, supervisor = *parts_->supervisor](caf::event_based_actor* self,
                                                  const run_order& given) {
        self->request(supervisor, caf::infinite, given)
            .then([promise](const run_outcome& outcome) { promise->set_value(outcome); },
                  [promise, self](const caf::error& error) {
                    promise->set_value({self->system().render(error)});
                  });
      },
      std::move(order));
  return promise->get_future();
}

bool studio::tell(const std::string& folder, event fact) {
  bool taken = false;
  const caf::scoped_actor client{parts_->system};
  client
      ->request(*parts_->supervisor, std::chrono::seconds{10},
                note_for_run{folder, std::move(fact)})
      .receive([&](bool result) { taken = result; }, [](const caf::error&) {});
  return taken;
}

play_function studio::player(std::stop_token stop, std::shared_ptr<work_meter> meter) {
  return play_through(parts_->system, *parts_->supervisor, std::move(stop), std::move(meter));
}

std::function<void(descriptor)> studio::open_reception(worker_terms terms, news_listener say) {
  parts_->reception =
      adopt(spawn_reception(parts_->system, *parts_->supervisor, std::move(terms), std::move(say)));
  return [this](const descriptor& connection) {
    serve_connection(parts_->system, connection,
                     caf::actor_cast<caf::strong_actor_ptr>(*parts_->reception));
  };
}

} // namespace rgc
