#include "actors/roles/evidence.hpp"
#include "actors/roles/game_folder.hpp"
#include "actors/roles/roles.hpp"
#include "engines/games/engine_support.hpp"
#include "messages/errors.hpp"
#include "messages/profile.hpp"

namespace rgc {
namespace {

/// The first of the inherited name and the usual ones that the workspace holds.
std::optional<stored_script> script_in(const file_tree& workspace,
                                       const std::optional<stored_script>& inherited,
                                       std::vector<std::string> names) {
  if (inherited)
    names.insert(names.begin(), inherited->name);
  for (const auto& name : names)
    if (const auto found = workspace.find(name); found != workspace.end())
      return stored_script{name, found->second.blob};
  return std::nullopt;
}

written_policy accept_policy(const step_context& context, const call& request, const json& answer) {
  const auto& round = context.round();
  const auto engine = context.state.settings.game.engine;
  const auto policy_name = usual_script_name(engine, "policy");
  const auto workspace = request.workspace().files;
  const auto& inherited = round.candidate.kit;
  auto accepted = answer.get<written_policy>();
  accepted.kit.policy = script_in(workspace, inherited.policy, {policy_name, "policy.py"});
  accepted.kit.probe = script_in(workspace, inherited.probe, {usual_script_name(engine, "probe")});
  if (!accepted.kit.policy)
    throw input_error("there is no workspace/{}", policy_name);
  if (!answer.at("profiles").empty())
    answer.at("profiles").get_to(accepted.kit.profiles);
  if (!answer.at("profiles").empty() &&
      std::ranges::none_of(accepted.kit.profiles, starts_ordinarily))
    throw input_error("every profile names a scenario; one at least must play from the start");
  for (const auto& test : accepted.tests)
    if (test.expect != expectation::by_eye && test.then.empty())
      throw input_error(
          "the test of {} has nothing in \"then\"; if only eyes can judge it, expect by_eye",
          test.goal);
  for (const auto& each : round.plan->goals)
    if (std::ranges::count(accepted.tests, each.id, &goal_test::goal) +
            std::ranges::count(round.candidate.tests, each.id, &goal_test::goal) ==
        0)
      accepted.tests.push_back({each.id});
  return accepted;
}

/// Only this round's goals can be given tests, so an inherited test is never edited.
void limit_tests_to(json& schema, const std::vector<goal>& goals) {
  auto& tests = schema["properties"]["tests"];
  tests["maxItems"] = goals.size();
  for (const auto& each : goals)
    tests["items"]["properties"]["goal"]["enum"].push_back(each.id);
}

} // namespace

call_received write_policy(const step_context& context) {
  const auto& state = context.state;
  const auto& round = context.round();
  const auto& blobs = context.shop.blobs;
  const bool repairing = round.call->task == call_task::repair_policy;
  call request{context, "policy"};
  limit_tests_to(request.schema, round.plan->goals);
  request.prompts = {"player", "player-" + name_of(state.settings.game.engine)};
  request.add_tree("inputs/game/", playable_tree(blobs, state, round.candidate));
  if (state.best)
    request.add_tree("inputs/previous-game/", playable_tree(blobs, state, *state.best));
  request.add_json("inputs/new-goals.json", round.plan->goals);
  request.add_json("inputs/goals.json", goals_with_results(round.candidate));
  request.add_json("inputs/profiles.json", round.candidate.kit.profiles);
  request.add_text("inputs/builder-notes.md",
                   (round.build ? round.build->notes_for_player : "") + "\n");
  request.add_tree("inputs/samples/", get_tree(blobs, round.check.value().evidence));
  if (repairing) {
    request.prompts.emplace_back("player-repair");
    add_problem(request, context);
  }
  file_tree scripts;
  for (const auto& script : {round.candidate.kit.policy, round.candidate.kit.probe})
    if (script && (state.settings.method.inheritance || repairing))
      scripts[script->name] = {script->blob};
  request.add_workspace(scripts);
  return request.make([&](const json& answer) { return accept_policy(context, request, answer); });
}

} // namespace rgc
