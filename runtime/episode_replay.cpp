#include "runtime/episode_replay.hpp"

#include "actors/files/version_files.hpp"
#include "actors/playtest/preflight.hpp"
#include "actors/playtest/rollouts.hpp"
#include "actors/roles/run_plan.hpp"
#include "messages/errors.hpp"

namespace rgc {
namespace {

/// The explorer's episode follows from all those before it, so they are played too.
std::pair<seed, episode> explored_episode(const play_function& play, const replay_source& source,
                                          episode_slot slot) {
  constexpr std::uint32_t most_seeds = 10'000;
  const auto& plan = source.plan;
  const auto earlier = number_of(slot.seed) - number_of(plan.first_seed);
  if (earlier >= most_seeds)
    throw input_error("the explorer starts at seed {}; give its first seed with --set seed=N",
                      number_of(plan.first_seed));
  const int total = static_cast<int>(earlier) + 1;
  rollouts played{plan, source.path ? *source.path : preflight(play, plan)};
  while (played.count < total)
    played.extend_to(play, std::min(total, std::max(source.first_batch, 2 * played.count)));
  for (const auto& each : played.episodes)
    if (each.summary.seed == slot.seed && each.summary.persona == slot.persona)
      return {each.game_seed, played.record_of(each)};
  throw input_error("the explorer did not play seed {} as {}", number_of(slot.seed),
                    name_of(slot.persona));
}

} // namespace

replay_source source_in_run(const blob_store& blobs, const run_state& state, const edition& chosen,
                            const fs::path& checkout) {
  check_out(blobs, played_tree(blobs, state, chosen.version), checkout);
  replay_source source{plan_with(state, blobs, chosen.kit)};
  source.plan.game.folder = checkout;
  json::parse(blobs.get(chosen.measured->episodes)).get_to(source.measured);
  if (source.measured.empty())
    throw input_error("the run has no episodes of that version");
  source.plan.first_seed = std::ranges::min(source.measured, {}, &episode_summary::seed).seed;
  source.path = fast_path{chosen.measured->report.shortcuts};
  source.first_batch = state.settings.play.episodes.value_or(usual_episodes);
  return source;
}

void require_played(const replay_source& source, episode_slot slot) {
  if (!source.measured.empty() && std::ranges::none_of(source.measured, [&](const auto& each) {
        return each.seed == slot.seed && each.persona == slot.persona;
      }))
    throw input_error("the run played seeds {} to {} of that version, and not {} as {}",
                      number_of(source.plan.first_seed),
                      number_of(std::ranges::max(source.measured, {}, &episode_summary::seed).seed),
                      number_of(slot.seed), name_of(slot.persona));
}

replay_order order_for(const play_function& play, const replay_source& source, episode_slot slot) {
  const auto& plan = source.plan;
  const auto [game_seed, record] =
      plan.game.policy ? std::pair{slot.seed, play_each(play, plan.game, {.muted_drawing = true},
                                                        {request_for(plan, slot)})[0]}
                       : explored_episode(play, source, slot);
  replay_order order{replay_request(plan, {game_seed, slot.persona}, record.inputs), record.digest};
  for (const auto& each : source.measured)
    if (each.seed == slot.seed && each.persona == slot.persona) {
      order.digest = each.digest;
      order.outcome = each.outcome;
    }
  return order;
}

replay_order idle_order(const play_function& play, const replay_source& source, seed chance) {
  const auto& plan = source.plan;
  const auto request = idle_request(plan, chance);
  const auto record = play_each(play, plan.game, {.muted_drawing = true}, {request}).front();
  return {replay_request(plan, {request.seed}, record.inputs), record.digest};
}

} // namespace rgc
