#include "actors/roles/run_plan.hpp"

#include "messages/errors.hpp"

namespace rgc {

namespace {

int frames_in_seconds(double seconds) {
  return std::max(1, static_cast<int>(std::lround(seconds * frames_per_second)));
}

} // namespace

playtest_plan plan_from(const run_settings& settings) {
  const auto& game = settings.game;
  playtest_plan plan{.game = {.engine = game.engine,
                              .build = game.build,
                              .entry = game.entry,
                              .viewport = game.viewport,
                              .start = game.start},
                     .profiles = game.profiles,
                     .max_frames = frames_in_seconds(game.max_seconds),
                     .scenario_frames = frames_in_seconds(settings.play.scenario_seconds),
                     .targets = settings.targets};
  plan.stretch_frames = plan.max_frames * settings.play.stretch;
  if (!plan.targets.empty() || !settings.play.personas.empty())
    plan.personas = personas_of(plan.targets, settings.play.personas);
  plan.winnable = expects_wins(plan.targets);
  return plan;
}

playtest_plan plan_with(const run_state& state, const blob_store& blobs, const player_kit& kit) {
  const auto load = [&](const std::optional<stored_script>& stored) {
    return stored ? std::optional{script{stored->name, blobs.get(stored->blob)}} : std::nullopt;
  };
  auto plan = plan_from(state.settings);
  plan.game.policy = load(kit.policy);
  plan.game.probe = load(kit.probe);
  plan.game.preload = load(state.start.preload);
  plan.profiles = kit.profiles;
  // A run's episodes must be the same whenever they are played again.
  if (state.start.rules < 3) {
    plan.scenario_frames.reset();
    plan.game.renderer_shares_chance = true;
  }
  if (plan.targets.empty() && state.settings.play.personas.empty() && kit.policy)
    plan.personas = all_of_enum<persona>();
  return plan;
}

playtest_plan plan_for(const step_context& context, const version_id& version,
                       const player_kit& kit, stage purpose) {
  auto plan = plan_with(context.state, context.shop.blobs, kit);
  // A step that wakes late must not push its replacement's folders out.
  if (context.stop.stop_requested())
    throw interrupted{};
  plan.game.folder = context.shop.folder_of(context.state, version);
  plan.first_seed = first_seed_for(context.state, purpose);
  return plan;
}

} // namespace rgc
