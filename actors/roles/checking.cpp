#include "actors/files/version_files.hpp"
#include "actors/playtest/fault_text.hpp"
#include "actors/playtest/wrong_case.hpp"
#include "actors/roles/roles.hpp"
#include "actors/roles/run_plan.hpp"
#include "engines/games/engine_support.hpp"

#include <algorithm>

namespace rgc {

candidate_checked check_candidate(const step_context& context) {
  const auto& blobs = context.shop.blobs;
  const auto& candidate = context.round().candidate;
  const auto& game = context.state.settings.game;
  const auto& project = support_of(game.engine).project;
  const auto entry = project ? project->file : game.entry;
  if (game.build.empty() && !played_tree(blobs, context.state, candidate.version).contains(entry))
    return {fmt::format("crash: the game has no {}", entry), put_tree(blobs, {})};

  auto plan = plan_for(context, candidate.version, {.probe = candidate.kit.probe}, stage::check);
  std::vector<episode_request> requests;
  for (const int seconds : {1, 8}) {
    plan.max_frames = plan.stretch_frames = seconds * frames_per_second;
    requests.push_back(request_for(plan, episode_slot{plan.first_seed + seconds}));
    requests.back().capture = {plan.max_frames};
  }
  const auto episodes = play_each(context.play, plan.game, {}, requests);

  file_tree evidence;
  json samples =
      json::array({{{"game_seconds", 0}, {"observation", episodes.front().first_state}}});
  for (const auto& played : episodes) {
    auto& sample = samples.emplace_back(json{{"game_seconds", played.frames / frames_per_second},
                                             {"observation", played.final_state}});
    if (played.fault)
      sample["fault"] = *played.fault;
    if (!played.pictures.empty())
      evidence[fmt::format("frame-{}.png", samples.size() - 1)] = {
          blobs.put(played.pictures.front().png)};
  }
  evidence["observations.json"] = {blobs.put(
      json_text({{"game_has_bridge", episodes.front().observable}, {"samples", samples}}, 1))};
  candidate_checked result{.evidence = put_tree(blobs, evidence)};
  // A fault that only some input provokes may be an old one, which rollouts will tell.
  if (std::ranges::all_of(episodes,
                          [](const episode& played) { return played.fault.has_value(); })) {
    const auto& cause = *episodes.front().fault;
    result.problem = fmt::format("{} within its first second (seed {}): {}", name_of(cause.kind),
                                 number_of(requests.front().seed), message_with_calls(cause));
    for (const auto& path : failed_references(episodes.front()))
      if (const auto message = wrong_case_in(plan.game, path))
        result.problem += "\nwrong_case: " + *message;
  }
  return result;
}

} // namespace rgc
