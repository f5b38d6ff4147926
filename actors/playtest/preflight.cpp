#include "actors/playtest/preflight.hpp"

#include <algorithm>

namespace rgc {
namespace {

bool all_reproduce(const std::vector<episode>& originals, const std::vector<episode>& repeats) {
  return std::ranges::equal(originals, repeats, reproduces);
}

} // namespace

episode_request repeat_request(const playtest_plan& plan, episode_slot slot,
                               const episode& original) {
  return original.fault && plan.game.policy ? request_for(plan, slot)
                                            : replay_request(plan, slot, original.inputs);
}

bool reproduces(const episode& original, const episode& repeat) {
  if (original.fault || repeat.fault)
    return original.outcome == repeat.outcome;
  return original.digest == repeat.digest && original.frames == repeat.frames;
}

shortcuts harmless_shortcuts(const play_function& play, play_job job,
                             const std::vector<episode>& faithful) {
  const json tried = job.shortcuts;
  shortcuts proven;
  for_each_field(proven, [&](const char* name, bool& taken) {
    taken = tried[name] == true;
    job.shortcuts = proven;
    taken = taken && all_reproduce(faithful, play({job}).front());
  });
  // A trial that cleared every shortcut has missed the cause.
  return json(proven) == tried ? shortcuts{} : proven;
}

fast_path preflight(const play_function& play, const playtest_plan& plan) {
  std::vector<episode_slot> slots;
  play_job job{plan.game, all_shortcuts()};
  for (int index = 0; index < preflight_episodes; ++index) {
    // The strongest persona goes first, since it sees the most of the game.
    slots.push_back(
        {plan.first_seed + index, plan.personas.rbegin()[index % std::ssize(plan.personas)]});
    job.episodes.push_back(cut_to_opening(request_for(plan, slots.back())));
  }
  const auto fast = std::move(play({job}).front());
  const bool stalls = fast.size() < slots.size();
  job.episodes.clear();
  for (std::size_t index = 0; index < fast.size(); ++index)
    job.episodes.push_back(cut_to_opening(repeat_request(plan, slots[index], fast[index])));

  const auto faithful = play_each(play, plan.game, {}, job.episodes);
  if (all_reproduce(fast, faithful) ||
      !all_reproduce(faithful, play_each(play, plan.game, {}, job.episodes)))
    return {all_shortcuts(), stalls};

  return {harmless_shortcuts(play, std::move(job), faithful), stalls};
}

} // namespace rgc
