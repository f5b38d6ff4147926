#include "actors/batch/sharing.hpp"

#include "engines/agents/agent_kinds.hpp"
#include "engines/agents/provider/usage_meter.hpp"

#include <limits>

namespace rgc {
namespace {

template <class Amount>
std::optional<Amount> tighter(std::optional<Amount> own, std::optional<Amount> granted) {
  return own && granted ? std::min(own, granted) : own ? own : granted;
}

class sharing_agent final : public agent {
public:
  sharing_agent(std::unique_ptr<agent> inner, agent_choice choice, std::string run,
                provider_queue& providers, shared_budget& budget)
      : inner_(std::move(inner)), choice_(std::move(choice)), run_(std::move(run)),
        provider_(provider_of(choice_)), providers_(providers), budget_(budget) {}

  agent_reply answer(const agent_call& call, const std::stop_token& stop) override {
    // A call that a crash cut short has spent something already.
    auto used = usage_meter{call, choice_}.total();
    budget_.settle(run_, used);
    const provider_queue::place place{providers_, provider_};
    if (!place.has_turn()) {
      call.waiting(fmt::format("its turn with {}", provider_));
      place.await_turn(stop);
      call.waiting("");
    }
    for (;;) {
      try {
        return answer_within_grant(call, used, stop);
      } catch (const shared_budget_spent&) {
        throw;
      } catch (const budget_spent& spent) {
        // Only its grant has run out, so the call carries on with another.
        budget_.settle(run_, spent.so_far);
        if (reaches(spent.so_far, {call.cost_usd_left, call.tokens_left}))
          throw;
        if (json(std::exchange(used, spent.so_far)) == json(spent.so_far))
          throw shared_budget_spent{used};
      } catch (...) {
        budget_.settle(run_, usage_meter{call, choice_}.total());
        throw;
      }
    }
  }

private:
  agent_reply answer_within_grant(agent_call call, const usage& used, const std::stop_token& stop) {
    const int limit = providers_.limit_of(provider_);
    const auto granted = budget_.grant(
        run_, static_cast<std::size_t>(limit > 0 ? limit : std::numeric_limits<int>::max()), stop);
    if (!granted)
      throw shared_budget_spent{used};
    call.cost_usd_left = tighter(call.cost_usd_left, granted->cost_usd);
    call.tokens_left = tighter(call.tokens_left, granted->tokens);
    auto reply = inner_->answer(call, stop);
    budget_.settle(run_, reply.usage);
    return reply;
  }

  std::unique_ptr<agent> inner_;
  agent_choice choice_;
  std::string run_;
  std::string provider_;
  provider_queue& providers_;
  shared_budget& budget_;
};

} // namespace

void share(run_order& order, provider_queue& providers, shared_budget& budget) {
  auto& shop = *order.shop;
  shop.make_agent = [&providers, &budget, run = order.folder, make_own = shop.make_agent](
                        const agent_choice& choice) -> std::unique_ptr<agent> {
    if (is_tuner(choice))
      return make_own(choice);
    return std::make_unique<sharing_agent>(make_own(choice), choice, run, providers, budget);
  };
  shop.make_asset = [&providers, &budget, make_own = shop.make_asset](
                        const asset_settings& settings, const asset_request& request,
                        const std::stop_token& stop) {
    std::optional<provider_queue::place> place;
    if (request.kind == asset_kind::image)
      place
          .emplace(providers,
                   provider_of({.agent = "openai", .base_url = settings.images.base_url}))
          .await_turn(stop);
    if (budget.is_spent())
      throw shared_budget_spent{usage{}};
    return make_own(settings, request, stop);
  };
  order.on_event = [&budget, run = order.folder, tell = order.on_event](const run_state& state,
                                                                        const event& fact) {
    budget.update(run, state);
    tell(state, fact);
  };
}

} // namespace rgc
