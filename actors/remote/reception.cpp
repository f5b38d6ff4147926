// The host's side of lending: the Reception, and the engine that plays on a worker's machine.
#include "actors/fail_with_cause.hpp"
#include "actors/remote/conversation.hpp"
#include "actors/remote/packed_job.hpp"
#include "actors/spawn.hpp"
#include "messages/text.hpp"
#include "messages/work_time.hpp"

namespace rgc {
namespace {

std::vector<episode> unpacked_episodes(const play_job& job, const std::string& text,
                                       std::vector<std::string>& pngs) try {
  auto episodes = parse_untrusted(text).get<std::vector<episode>>();
  if (episodes.size() > job.episodes.size() || episodes.empty() != job.episodes.empty())
    throw std::invalid_argument("their number is wrong");
  std::size_t next = 0;
  for (auto& played : episodes)
    for (auto& shot : played.pictures)
      shot.png = std::move(pngs.at(next++));
  return episodes;
} catch (const std::exception& error) {
  throw partner_lost{fmt::format("its episodes make no sense ({})", error.what())};
}

struct lent_machine {
  caf::actor_system& system;
  caf::actor_addr reception;
  caf::strong_actor_ptr lender;
  std::weak_ptr<machine> place;
  std::shared_ptr<folder_listings> listings;
};

class remote_engine final : public game_engine {
public:
  explicit remote_engine(lent_machine lent) : lent_(std::move(lent)) {}

  /// A worker's fault is not the run's: the worker is sent away, and the pool deals the job again.
  std::vector<episode> play(const play_job& job, const std::stop_token& stop) override try {
    const packed_job packed{job, *lent_.listings};
    conversation worker{lent_.system, lent_.lender, stop};
    const auto began = time_awake();
    worker.send(packed.text());
    std::optional<std::vector<episode>> episodes;
    while (!episodes)
      worker.receive([&](const std::vector<std::string>& hashes) { return packed.blobs(hashes); },
                     [&](const std::string& text, std::vector<std::string>& pngs) {
                       episodes = unpacked_episodes(job, text, pngs);
                     });
    const std::chrono::duration<double> taken = time_awake() - began;
    for (auto& played : *episodes)
      played.engine_seconds = taken.count() / static_cast<double>(episodes->size());
    return std::move(*episodes);
  } catch (const partner_lost& lost) {
    if (const auto place = lent_.place.lock())
      place->gone = true;
    const auto reason = caf::make_error(caf::sec::runtime_error, std::string{lost.what()});
    // The worker may hang up before the Reception has heard why from its side.
    if (const auto reception = caf::actor_cast<caf::actor>(lent_.reception))
      caf::anon_send(reception, caf::down_msg{lent_.lender->address(), reason});
    caf::anon_send(caf::actor_cast<caf::actor>(lent_.lender), caf::exit_msg{nullptr, reason});
    throw;
  }

private:
  lent_machine lent_;
};

struct reception_state {
  static inline const char* name = "Reception";
  reception_actor::pointer self = nullptr;
  playing_actor pool;
  worker_terms terms;
  news_listener say;
  std::shared_ptr<folder_listings> listings = std::make_shared<folder_listings>();
  std::map<caf::actor_addr, std::pair<std::string, std::shared_ptr<machine>>> workers;

  std::string consider(const std::string& text, const caf::strong_actor_ptr& lender) {
    worker_offer offer;
    try {
      parse_untrusted(text).get_to(offer);
    } catch (const std::exception& error) {
      return fmt::format("its offer makes no sense ({})", error.what());
    }
    const auto [engines, objections] = judge_offer(terms, offer);
    if (engines.empty() || !lender) {
      say(fmt::format("Worker {} is refused: {}", offer.name, objections));
      return objections;
    }
    const auto place = std::make_shared<machine>();
    place->slots = offer.slots;
    place->engines = engines;
    place->make_engine =
        [lent = lent_machine{self->system(), self->address(), lender, place, listings}] {
          return std::make_unique<remote_engine>(lent);
        };
    workers[caf::actor_cast<caf::actor_addr>(lender)] = {offer.name, place};
    self->monitor(lender);
    self->send(pool, machine_joined{place});
    say(fmt::format("Worker {} has joined, to play {} at once{}", offer.name, offer.slots,
                    objections.empty() ? "" : ". It gets only some games: " + objections));
    return "";
  }

  void on_down(const caf::down_msg& end) {
    if (const auto worker = workers.extract(end.source)) {
      const auto& [worker_name, place] = worker.mapped();
      place->gone = true;
      say(fmt::format("Worker {} has left: {}", worker_name,
                      reason_of(self->system(), end.reason)));
    }
  }
};

reception_actor::behavior_type reception(reception_actor::stateful_pointer<reception_state> self,
                                         playing_actor pool, worker_terms terms,
                                         news_listener say) {
  fail_with_cause(self);
  auto& state = self->state;
  state.self = self;
  state.pool = std::move(pool);
  state.terms = std::move(terms);
  state.say = std::move(say);
  self->set_down_handler([&state](const caf::down_msg& end) { state.on_down(end); });
  return {[&state](caf::get_atom) { return json_text(state.terms); },
          [&state](const std::string& offer, const caf::strong_actor_ptr& lender) {
            return state.consider(offer, lender);
          }};
}

} // namespace

reception_actor spawn_reception(caf::actor_system& system, playing_actor pool, worker_terms terms,
                                news_listener say) {
  return system.spawn(reception, std::move(pool), std::move(terms), std::move(say));
}

} // namespace rgc
