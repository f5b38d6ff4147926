#include "actors/roles/evidence.hpp"
#include "actors/roles/game_folder.hpp"
#include "actors/roles/roles.hpp"
#include "actors/rules/feedback.hpp"
#include "engines/assets/kit.hpp"
#include "messages/errors.hpp"

namespace rgc {
namespace {

std::string asset_path(const asset_received& made) {
  return fmt::format("assets/{}.{}", made.request.name, made.extension);
}

/// Puts the assets that were made into the game, and lists them with those that failed.
json deliver_assets(const round_state& round, file_tree& files) {
  json list = json::array();
  for (const auto& made : round.assets) {
    auto& entry = list.emplace_back(made.request);
    if (made.blob) {
      files[asset_path(made)] = {*made.blob};
      entry["file"] = asset_path(made);
    } else {
      entry["failed"] = made.problem;
    }
  }
  // They arrived in whatever order they were finished.
  std::sort(list.begin(), list.end(),
            [](const json& a, const json& b) { return a["name"] < b["name"]; });
  return list;
}

void offer_kit(call& request, const step_context& context) {
  const auto& settings = context.state.settings;
  if (!settings.assets.kit || settings.game.engine != engine_kind::html ||
      is_tuner(settings.agents.builder))
    return;
  const auto kit = load_kit(pinned_kit(), context.stop);
  for (const auto& [path, content] : kit.files)
    request.add_text("inputs/kit/" + path, content);
  request.further_prompt += kit.description;
}

tuning_settings declared_numbers(const json& tunable) {
  tuning_settings tuning;
  for (const auto& number : tunable) {
    const auto name = number.at("name").get<std::string>();
    const auto range = number.get<number_range>();
    require_valid(name, range);
    tuning.range[name] = range;
    if (const auto file = number.at("file").get<std::string>();
        std::ranges::count(tuning.file, file) == 0)
      tuning.file.push_back(file);
  }
  return tuning;
}

build accept_build(const step_context& context, const call& request, const json& answer) {
  const auto& blobs = context.shop.blobs;
  const auto& candidate = context.round().candidate;
  auto accepted = answer.get<build>();
  accepted.tuning = declared_numbers(answer.at("tunable"));
  auto tuned = candidate.tuning.file;
  tuned.insert(tuned.end(), accepted.tuning.file.begin(), accepted.tuning.file.end());
  auto left = request.workspace();
  const auto files = without_supplies(
      without_companions(std::move(left.files), candidate.kit, context.state.start.preload), blobs,
      context.state, tuned);
  accepted.version = put_tree(blobs, files);
  accepted.left_out = left.left_out;
  tunable_text_of(blobs, files, accepted.tuning);
  return accepted;
}

} // namespace

call_received build_candidate(const step_context& context) {
  const auto& state = context.state;
  const auto& round = context.round();
  const auto task = round.call->task;
  call request{context, "build"};
  request.prompts = {"builder", "builder-" + name_of(task), "game-contract",
                     "builder-" + name_of(state.settings.game.engine)};
  request.add_json("inputs/plan.json", *round.plan);
  request.add_preferences({{"stated", stated_preferences(state)}});
  request.add_json("inputs/goals.json", goals_with_results(round.candidate));
  json addressed = json::array();
  for (const auto& tracked : state.open_issues)
    if (std::ranges::count(round.plan->addresses_issues, tracked.id) > 0) {
      addressed.emplace_back(tracked.issue).erase("seen_in");
      addressed.back()["id"] = tracked.id;
    }
  request.add_json("inputs/issues.json", addressed);
  auto files = playable_tree(context.shop.blobs, state, round.candidate);
  if (task == call_task::draft && state.best)
    add_evidence(request, context.shop.blobs, state.best->measured.value());
  if (round.build)
    request.add_json(
        "inputs/earlier-work.json",
        {{"summary", round.build->summary}, {"notes_for_player", round.build->notes_for_player}});
  if (task == call_task::integrate)
    request.add_json("inputs/assets.json", deliver_assets(round, files));
  if (task == call_task::repair)
    add_problem(request, context);
  offer_kit(request, context);
  request.add_workspace(files);
  return request.make([&](const json& answer) { return accept_build(context, request, answer); });
}

} // namespace rgc
