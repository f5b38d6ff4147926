#include "actors/playtest/playtest_plan.hpp"

#include "actors/playtest/explorer/explorer.hpp"
#include "actors/playtest/loss_place.hpp"
#include "actors/rules/goals.hpp"
#include "actors/rules/personas.hpp"
#include "messages/profile.hpp"
#include "messages/quit_event.hpp"

#include <set>

namespace rgc {
namespace {

/// Past this many, an area that is visited again is listed again only if the episode ends there.
constexpr std::size_t most_revisits = 200;

std::vector<std::string> areas_visited(const episode& played) {
  std::vector<std::string> areas;
  std::set<std::string> seen;
  bool ends_in_revisit = false;
  for (const auto& state : played.samples) {
    if (state.values.empty() || state.values.front().is_null())
      continue;
    auto area = area_name(state.values.front());
    if (ends_in_revisit && areas.size() > seen.size() + most_revisits)
      areas.pop_back();
    else if (!areas.empty() && areas.back() == area)
      continue;
    ends_in_revisit = !seen.insert(area).second;
    areas.push_back(std::move(area));
  }
  return areas;
}

/// "area" comes first.
std::vector<std::string> watched_by(const playtest_plan& plan) {
  auto paths = paths_read_by(plan.goals);
  paths.insert(paths.begin(), "area");
  return paths;
}

/// Asks for all that the summary and the goals are made from.
void watch_for_summary(const playtest_plan& plan, episode_request& request) {
  // An engine's JSON may escape a letter that the host's does not.
  constexpr int longest_escape = 6;
  request.watch = watched_by(plan);
  for (const auto& test : plan.goals)
    for (const auto* conditions : {&test.when, &test.then})
      for (const auto& each : *conditions)
        if (each.is == comparison_op::emitted)
          request.watch_events.push_back(each.subject);
        else
          request.longest_value =
              std::max(request.longest_value,
                       longest_escape * static_cast<int>(json_text(each.value).size()));
}

/// Scenarios get every fourth seed at most, on which each persona has another.
const std::string& profile_for(const playtest_plan& plan, episode_slot slot) {
  constexpr std::size_t seeds_to_a_scenario = 4;
  const std::size_t number = number_of(slot.seed);
  std::array<std::vector<const std::string*>, 2> kinds;
  auto& [ordinary, scenarios] = kinds;
  for (const auto& profile : plan.profiles)
    (starts_ordinarily(profile) ? ordinary : scenarios).push_back(&profile);
  if (!plan.scenario_frames || ordinary.empty() ||
      scenarios.size() * seeds_to_a_scenario <= plan.profiles.size())
    return plan.profiles[number % plan.profiles.size()];
  const auto turn = number / seeds_to_a_scenario;
  if (number % seeds_to_a_scenario != 0)
    return *ordinary[(number - turn - 1) % ordinary.size()];
  const auto personas = all_of_enum<persona>().size();
  const auto apart = (scenarios.size() + personas - 1) / personas;
  return *scenarios[(turn + static_cast<std::size_t>(slot.persona) * apart) % scenarios.size()];
}

/// With its seed, its start and its time limits.
episode_request bare_request(const playtest_plan& plan, episode_slot slot) {
  episode_request request{.seed = slot.seed,
                          .scenario = scenario_for(plan, slot),
                          .max_frames = plan.max_frames,
                          .stretch_frames = plan.stretch_frames};
  // Where every profile is a scenario, they are what is being measured.
  if (plan.scenario_frames && !request.scenario.empty() &&
      std::ranges::any_of(plan.profiles, starts_ordinarily))
    request.max_frames = request.stretch_frames =
        std::min(*plan.scenario_frames, std::max(plan.max_frames, plan.stretch_frames));
  return request;
}

} // namespace

std::string scenario_for(const playtest_plan& plan, episode_slot game) {
  return scenario_of(profile_for(plan, game));
}

std::vector<episode_slot> slots_of(const playtest_plan& plan, int first, int count) {
  std::vector<episode_slot> slots;
  for (int index = first; index < first + count; ++index)
    for (const auto who : plan.personas)
      slots.push_back({plan.first_seed + index, who});
  return slots;
}

episode_request request_for(const playtest_plan& plan, episode_slot slot) {
  if (!plan.game.policy)
    return request_for(plan, explorer{plan.max_frames, plan.stretch_frames}.plan(slot.seed),
                       slot.persona);
  auto request = bare_request(plan, slot);
  request.profile = strategy_of(profile_for(plan, slot));
  request.handicap = handicap_for(slot.persona, slot.seed);
  watch_for_summary(plan, request);
  return request;
}

episode_request request_for(const playtest_plan& plan, const outing& planned, persona who) {
  auto request = replay_request(plan, {planned.seed, who}, planned.steps.inputs);
  watch_for_summary(plan, request);
  return request;
}

episode_request replay_request(const playtest_plan& plan, episode_slot game, input_record inputs) {
  auto request = bare_request(plan, game);
  request.inputs = std::move(inputs);
  return request;
}

episode_request cut_to_opening(episode_request request) {
  request.stretch_frames = std::min(request.stretch_frames, opening_frames);
  request.max_frames = std::min(request.max_frames, opening_frames);
  return request;
}

episode_request idle_request(const playtest_plan& plan, seed episode) {
  // A scenario may well start a step from victory.
  if (std::ranges::any_of(plan.profiles, starts_ordinarily))
    while (!scenario_for(plan, {episode}).empty())
      episode = episode + 1;
  const auto seconds =
      static_cast<std::size_t>(std::max(plan.max_frames, plan.stretch_frames)) / frames_per_second +
      1;
  return replay_request(plan, {episode},
                        {{action{.duration_ms = 1000}}, std::vector(seconds, std::pair{0, 0})});
}

std::string area_name(const json& area) {
  return area.is_string() ? area.get<std::string>() : area.is_null() ? "" : json_text(area);
}

episode_summary summarise(const playtest_plan& plan, episode_slot slot, const episode& played) {
  episode_summary summary{.seed = slot.seed,
                          .persona = slot.persona,
                          .profile = profile_for(plan, slot),
                          .outcome = played.outcome,
                          .game_seconds = static_cast<double>(played.frames) / frames_per_second,
                          .actions = played.actions,
                          .digest = played.digest};
  if (played.fault)
    summary.fault = played.fault->kind;
  // The explorer never gives up: its inputs last until its time is up.
  if (!plan.game.policy && played.outcome == outcome::stopped && !has_quit(played))
    summary.outcome = outcome::timeout;
  std::vector<std::string> numbers{"score", "progress"};
  for (const auto& band : plan.targets)
    if (auto what = measure_of(band); !what.is_win_rate() && what.number != "game_seconds")
      numbers.push_back(std::move(what.number));
  for (const auto& path : numbers)
    if (const auto& value = value_at(played.final_state, path); value.is_number())
      summary.numbers[path] = value.get<double>();
  summary.areas = areas_visited(played);
  if (auto loss = loss_before_results(played))
    summary.lost_in = std::move(loss->area);
  const auto watched = watched_by(plan);
  for (const auto& test : plan.goals)
    if (const auto passed = evaluate_goal(test, watched, played))
      summary.goals[test.goal] = *passed;
  return summary;
}

play_job job_for(const game_setup& game, shortcuts taken, episode_request request) {
  play_job job{game, taken};
  if (request.inputs)
    job.game.policy.reset();
  job.episodes.push_back(std::move(request));
  return job;
}

std::vector<episode> play_each(const play_function& play, const game_setup& game, shortcuts taken,
                               std::vector<episode_request> requests) {
  std::vector<play_job> jobs;
  jobs.reserve(requests.size());
  for (auto& request : requests)
    jobs.push_back(job_for(game, taken, std::move(request)));
  std::vector<episode> episodes;
  for (auto& result : play(std::move(jobs)))
    episodes.push_back(std::move(result.at(0)));
  return episodes;
}

} // namespace rgc
