#include "actors/roles/roles.hpp"

#include <atomic>
#include <future>

namespace rgc {
namespace {

constexpr std::size_t assets_at_once = 4;

asset_received obtain(const step_context& context, const asset_request& request) {
  const auto& cache = context.state.asset_cache;
  if (const auto found = cache.find(asset_cache_key(request)); found != cache.end())
    return {request, found->second.extension, found->second.blob, "", {.cost_usd = 0}};
  auto made = context.shop.make_asset(context.state.settings.assets, request, context.stop);
  asset_received receipt{request, std::move(made.extension), std::nullopt, std::move(made.problem),
                         made.usage};
  if (receipt.problem.empty())
    receipt.blob = context.shop.blobs.put(made.bytes);
  return receipt;
}

} // namespace

void make_assets(const step_context& context) {
  const auto pending = pending_assets(context.round());
  const auto cost_left = budget_left(context.state).cost_usd;
  std::atomic<double> cost = 0;
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (auto index = next++; index < pending.size(); index = next++) {
      const bool affordable = !cost_left || cost < *cost_left;
      const auto receipt = affordable ? obtain(context, pending[index])
                                      : asset_received{.request = pending[index],
                                                       .problem = "the budget is spent",
                                                       .usage = {.cost_usd = 0}};
      cost += receipt.usage.cost_usd.value_or(0);
      context.record(receipt);
    }
  };
  std::vector<std::future<void>> makers;
  while (makers.size() < std::min(assets_at_once, pending.size()))
    makers.push_back(std::async(std::launch::async, work));
  for (auto& maker : makers)
    maker.get();
}

} // namespace rgc
