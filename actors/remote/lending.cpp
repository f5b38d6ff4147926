#include "actors/remote/lending.hpp"

#include "actors/fail_with_cause.hpp"
#include "actors/remote/conversation.hpp"
#include "actors/spawn.hpp"
#include "actors/system_config.hpp"

namespace rgc {
namespace {

struct lent_pool {
  playing_actor pool;
  job_unpacker* unpacker = nullptr;
  std::shared_ptr<work_meter> meter;
  /// Triggered when the Lender ends.
  std::stop_token leaving;
};

using lent_result = caf::result<std::string, std::vector<std::string>>;

lent_result play_lent_job(caf::actor_system& system, const lent_pool& lent,
                          const caf::strong_actor_ptr& client, const std::string& text) {
  const std::stop_source dropped;
  const auto drop = [dropped] { dropped.request_stop(); };
  client->get()->attach_functor(drop);
  const std::stop_callback on_leaving{lent.leaving, drop};
  const auto unpacked = lent.unpacker->unpack(text, [&](const std::vector<std::string>& hashes) {
    return conversation{system, client, dropped.get_token()}.ask<std::vector<std::string>>(hashes);
  });
  auto episodes = std::move(
      play_through(system, lent.pool, dropped.get_token(), lent.meter)({unpacked.job}).front());
  std::vector<std::string> pngs;
  for (auto& played : episodes)
    for (auto& shot : played.pictures)
      pngs.push_back(std::move(shot.png));
  return {json_text(episodes), std::move(pngs)};
}

/// Has a thread for its one job, since fetching and playing both block.
lender_actor::behavior_type job_player(lender_actor::pointer self, const lent_pool& lent) {
  return {[self, lent](const std::string& text) -> lent_result {
    self->quit();
    try {
      return play_lent_job(self->system(), lent, self->current_sender(), text);
    } catch (const interrupted&) {
      return caf::exit_reason::remote_link_unreachable;
    } catch (const std::exception& error) {
      return caf::make_error(caf::sec::runtime_error, std::string{error.what()});
    }
  }};
}

lender_actor::behavior_type lender(lender_actor::pointer self, const lent_pool& lent) {
  fail_with_cause(self);
  return {[self, lent](std::string& text) {
    return self->delegate(self->spawn<caf::detached>(job_player, lent), std::move(text));
  }};
}

void lend_to(caf::actor_system& system, const caf::strong_actor_ptr& reception,
             const lending_plan& plan, job_unpacker& unpacker, const std::stop_token& stop) {
  conversation host{system, reception, stop};
  const auto [offer, make_engine] =
      plan.prepare(json::parse(host.ask<std::string>(caf::get_atom_v)).get<worker_terms>());
  const auto supervisor = adopt(spawn_supervisor(system, offer.slots, make_engine));
  const std::stop_source leaving;
  const auto own = adopt(
      system.spawn(lender, lent_pool{*supervisor, &unpacker, plan.meter, leaving.get_token()}));
  (*own)->attach_functor([leaving] { leaving.request_stop(); });
  const auto handle = caf::actor_cast<caf::strong_actor_ptr>(*own);
  if (const auto refusal = host.ask<std::string>(json_text(offer), handle); !refusal.empty())
    throw input_error("the host has refused this worker: {}", refusal);
  plan.on_joined();
  // The host ends the Lender if a job has failed here.
  conversation sent_away{system, handle, stop};
  reception->get()->attach_functor([address = own->address()] {
    caf::anon_send_exit(address, caf::exit_reason::remote_link_unreachable);
  });
  try {
    sent_away.receive();
  } catch (const partner_lost& end) {
    if (end.what() != connection_ended)
      throw host_fault("this worker cannot play: {}", end.what());
  }
}

} // namespace

void lend_machine(const descriptor& connection, const lending_plan& plan, job_unpacker& unpacker,
                  const std::stop_token& stop) {
  // Each connection has a system of its own, so that nothing of an earlier one lingers.
  system_config config;
  load_network(config);
  caf::actor_system system{config};
  try {
    if (const auto reception = join_connection(system, connection))
      lend_to(system, reception, plan, unpacker, stop);
  } catch (const partner_lost&) {
    return;
  }
}

} // namespace rgc
