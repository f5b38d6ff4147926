#include "actors/tuner/trial_player.hpp"

#include "actors/playtest/time_budget.hpp"

namespace rgc {
namespace {

play_job job_of(const balance_task& task, const trial_order& order) {
  play_job job{task.plan.game, task.path.shortcuts};
  job.game.overlay = task.text.rewritten(order.values);
  for (const auto slot : order.slots)
    job.episodes.push_back(request_for(task.plan, slot));
  if (order.has_idle_episode)
    job.episodes.push_back(idle_request(task.plan, order.slots.front().seed));
  return job;
}

std::string key_of(const std::vector<trial_order>& orders) {
  json described = json::array();
  for (const auto& order : orders)
    described.push_back(
        {order.values, order.slots.front().seed, order.slots.size(), order.has_idle_episode});
  return sha256(json_text(described));
}

search_step play_step(const play_function& play, const balance_task& task,
                      const std::vector<trial_order>& orders) {
  std::vector<play_job> jobs;
  jobs.reserve(orders.size());
  for (const auto& order : orders)
    jobs.push_back(job_of(task, order));
  const auto results = play(std::move(jobs));
  search_step step{.key = key_of(orders), .seconds = seconds_to_play(results, task.workers)};
  for (std::size_t job = 0; job < orders.size(); ++job) {
    auto& summaries = step.trials.emplace_back();
    const auto& slots = orders[job].slots;
    for (const auto& played : results[job]) {
      const auto slot = slots[std::min(summaries.size(), slots.size() - 1)];
      (summaries.empty() ? step.first_seconds : step.later_seconds) += played.engine_seconds;
      summaries.emplace_back(summarise(task.plan, slot, played)).digest =
          sha256(json_text(played.inputs.steps));
    }
  }
  return step;
}

} // namespace

const search_step& trial_player::play(const std::vector<trial_order>& orders) {
  if (const auto known = std::ranges::find(task_.earlier_steps, key_of(orders), &search_step::key);
      known != task_.earlier_steps.end())
    last_ = *known;
  else
    task_.keep(last_ = play_step(play_, task_, orders));
  seconds_ += last_.seconds;
  for (const auto& summaries : last_.trials)
    episodes_ += static_cast<int>(summaries.size());
  return last_;
}

} // namespace rgc
