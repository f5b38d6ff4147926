#include "actors/roles/evidence.hpp"
#include "actors/roles/game_folder.hpp"
#include "actors/roles/roles.hpp"
#include "actors/rules/feedback.hpp"
#include "actors/rules/people.hpp"
#include "messages/errors.hpp"
#include "messages/text.hpp"

#include <fmt/ranges.h>

#include <set>
#include <span>

namespace rgc {
namespace {

void require_no_blank(const plan& proposed) {
  const auto require_text = [](const std::string& text, const std::string& field,
                               const char* what) {
    if (trimmed(text).empty())
      throw input_error("{} is blank, but must say {}", field, what);
  };
  require_text(proposed.hypothesis, "hypothesis", "what will make the game better");
  if (proposed.changes.empty() && proposed.assets.empty() && proposed.balance.empty())
    throw input_error(
        "the plan asks for nothing: list changes for the Builder, or bands in balance");
  for (std::size_t index = 0; index < proposed.changes.size(); ++index)
    require_text(proposed.changes[index], fmt::format("changes[{}]", index), "what to change");
  for (std::size_t index = 0; index < proposed.goals.size(); ++index)
    require_text(proposed.goals[index].result, fmt::format("goals[{}].result", index),
                 "what can be observed");
  for (std::size_t index = 0; index < proposed.assets.size(); ++index)
    require_text(proposed.assets[index].description, fmt::format("assets[{}].description", index),
                 "what to make or find");
}

/// Each of `named` must be the id of one of `known`.
template <class Item>
void require_known_ids(const char* field, const std::vector<std::string>& named, const char* what,
                       const std::vector<Item>& known) {
  constexpr std::size_t most_listed = 30;
  std::vector<std::string> ids;
  std::ranges::transform(known, std::back_inserter(ids), &Item::id);
  const auto latest = std::span{ids}.last(std::min(ids.size(), most_listed));
  for (const auto& id : named)
    if (std::ranges::count(ids, id) == 0)
      throw input_error("{} holds {}, which is not the id of {}; {}", field, json_text(id), what,
                        ids.empty() ? "there is none, so leave the list empty"
                                    : fmt::format("choose among {}", fmt::join(latest, ", ")));
}

plan accept_plan(const json& answer, const run_state& state) {
  const auto& round = state.round.value();
  auto accepted = answer.get<plan>();
  require_no_blank(accepted);
  require_known_ids("addresses_issues", accepted.addresses_issues, "an open issue",
                    state.open_issues);
  require_known_ids("retire_goals", accepted.retire_goals, "a goal in force",
                    round.candidate.goals);
  for (std::size_t index = 0; index < accepted.goals.size(); ++index)
    accepted.goals[index].id = fmt::format("r{}-goal{}", round.number, index + 1);
  std::set<std::string> names;
  for (const auto& asset : accepted.assets)
    if (!names.insert(asset.name).second)
      throw input_error("two assets are named {}", asset.name);
  for (const auto& band : accepted.balance)
    measure_of(band);
  return accepted;
}

/// What the best version's play has cost, so that a plan can weigh longer episodes or a search.
json cost_of_play(const step_context& context) {
  const auto& state = context.state;
  const auto& effort = state.settings.play;
  json cost{{"minutes_for_measuring", effort.episodes ? json{} : json(effort.minutes)},
            {"minutes_for_a_search", effort.search_trials ? json{} : json(effort.minutes)}};
  if (!state.best || state.best->measured.value().seconds_per_episode == 0)
    return cost;
  const auto& measured = *state.best->measured;
  cost["most_seconds_per_episode"] = measured.seconds_per_episode;
  cost["whole_episodes_last_measured"] = measured.report.episodes();
  // Below a second, the count is seldom limited by time.
  if (!effort.search_trials && measured.seconds_per_episode > 1)
    cost["episodes_that_a_search_can_afford"] =
        std::lround(effort.minutes * 60 * context.shop.workers / measured.seconds_per_episode);
  return cost;
}

} // namespace

call_received design(const step_context& context) {
  const auto& state = context.state;
  call request{context, "plan"};
  request.schema["properties"]["assets"]["items"]["properties"]["kind"]["enum"] =
      available_asset_kinds(state.settings.assets);
  request.prompts = {"designer"};
  request.further_prompt = "## Assets\n\n" + describe_asset_sources(state.settings.assets);
  request.add_preferences(preferences_for_designer(state));
  request.add_json("inputs/feedback.json", feedback_for_designer(state));
  request.add_json("inputs/limits.json", {{"engine", state.settings.game.engine},
                                          {"targets", state.settings.targets},
                                          {"viewport", state.settings.game.viewport},
                                          {"max_seconds", state.settings.game.max_seconds},
                                          {"cost_of_play", cost_of_play(context)}});
  request.add_json("inputs/rubric.json", state.rubric.value());
  for (const auto& played : plays_for_designer(state))
    request.add_tree("inputs/", {{trajectory_name(played), {played.trajectory}}});
  if (state.best) {
    request.add_tree("inputs/game/", playable_tree(context.shop.blobs, state, *state.best));
    request.add_json("inputs/goals.json", goals_with_results(*state.best));
    add_evidence(request, context.shop.blobs, state.best->measured.value());
  }
  return request.make([&](const json& answer) { return accept_plan(answer, state); });
}

} // namespace rgc
