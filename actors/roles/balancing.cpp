#include "actors/playtest/preflight.hpp"
#include "actors/roles/game_folder.hpp"
#include "actors/roles/roles.hpp"
#include "actors/roles/run_plan.hpp"
#include "actors/tuner/balance.hpp"
#include "messages/errors.hpp"
#include "messages/profile.hpp"
#include "messages/stored_json.hpp"

namespace rgc {
namespace {

/// The run's targets always count; a plan can add to them but not move them.
std::vector<target> aims_of(const step_context& context) {
  auto aims = context.state.settings.targets;
  for (const auto& band : context.round().plan->balance)
    if (std::ranges::count(aims, band.name, &target::name) == 0)
      aims.push_back(band);
  return aims;
}

balance_task task_for(const step_context& context, const playtest_plan& plan,
                      const tunable_text& text) {
  const auto& blobs = context.shop.blobs;
  const auto& effort = context.state.settings.play;
  context.meter.begin("proving shortcuts");
  const auto path = preflight(context.play, plan);
  balance_task task{plan, path, text, context.round().candidate.tuning.range, effort};
  context.meter.begin("");
  if (!effort.search_trials)
    task.seconds = effort.minutes * 60;
  task.workers = context.shop.workers;
  for (const auto& step : context.round().search_steps)
    task.earlier_steps.push_back(stored_json::decode<search_step>(blobs.get(step)));
  task.keep = [&](const search_step& step) {
    context.record(search_advanced{blobs.put(json_text(step))});
  };
  task.expect_more = [&](int episodes) { context.meter.expect_more(episodes); };
  return task;
}

} // namespace

candidate_balanced balance_candidate(const step_context& context) {
  const auto& blobs = context.shop.blobs;
  const auto& candidate = context.round().candidate;
  const auto unchanged = [&](std::string why) {
    return candidate_balanced{.version = candidate.version, .shortfall = std::move(why)};
  };
  if (candidate.tuning.range.empty())
    return unchanged("the game declares no tunable numbers");
  if (!candidate.kit.policy)
    return unchanged("the game has no policy to play it");
  auto files = get_tree(blobs, candidate.version);
  std::optional<tunable_text> text;
  try {
    text = tunable_text_of(blobs, files, candidate.tuning);
  } catch (const input_error& error) {
    return unchanged(error.what());
  }

  auto plan = plan_for(context, candidate.version, candidate.kit, stage::balance);
  plan.targets = aims_of(context);
  plan.personas = personas_of(plan.targets);
  // A scenario says nothing about difficulty.
  if (std::ranges::any_of(plan.profiles, starts_ordinarily))
    std::erase_if(plan.profiles, std::not_fn(starts_ordinarily));
  const auto found = balance(context.play, task_for(context, plan, *text));
  for (const auto& [name, content] : text->rewritten(found.values))
    files.at(name).blob = blobs.put(content);
  candidate_balanced result{
      put_tree(blobs, files), {}, found.inert, found.episodes, found.shortfall};
  for (const auto& [name, before] : text->values())
    if (found.values.at(name) != before)
      result.changes.push_back({name, before, found.values.at(name)});
  return result;
}

} // namespace rgc
