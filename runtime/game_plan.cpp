#include "runtime/game_plan.hpp"

#include "actors/roles/run_plan.hpp"
#include "messages/errors.hpp"
#include "messages/nearest_name.hpp"
#include "messages/saved_text.hpp"
#include "messages/schema.hpp"
#include "messages/text.hpp"
#include "runtime/settings/user_files.hpp"

#include <set>

namespace rgc {
namespace {

std::vector<goal_test> goal_tests_in(const fs::path& file) {
  const auto text = read_text_file(file);
  const auto tests = parse_untrusted(text);
  if (tests.is_discarded())
    throw input_error("--goals {} {}", file.string(), json_problem(text));
  if (const auto violation = schema_violation(schema_named("policy")["properties"]["tests"], tests))
    throw input_error("--goals {} is not a list of goal tests: {}", file.string(), *violation);
  return tests.get<std::vector<goal_test>>();
}

} // namespace

game_source open_game_folder(const arguments& given) {
  if (fs::is_regular_file(given.text("GAME")))
    throw input_error("{} is a file; name the game's folder, and its page with --entry",
                      given.text("GAME"));
  if (benchmark_of_task(given.text("GAME")))
    throw input_error("{} is a benchmark's task, and no game yet; make one with 'rgc run'",
                      given.text("GAME"));
  return open_game(given);
}

std::vector<persona> personas_named(const arguments& given) {
  std::set<persona> chosen;
  for (const auto& name : given.all("--persona")) {
    const auto who = enum_named<persona>(name);
    if (!who)
      throw input_error("there is no --persona {}{}", name,
                        suggestion_or_all(name, names_of_enum<persona>()));
    chosen.insert(*who);
  }
  return {chosen.begin(), chosen.end()};
}

playtest_plan playtest_plan_of(const arguments& given, const game_source& source) {
  auto plan = plan_from(source.settings.run);
  plan.game.folder = *source.folder;
  plan.game.policy = source.policy;
  plan.game.probe = source.probe;
  plan.game.preload = source.preload;
  plan.first_seed = seed{source.settings.run.seed};
  if (given.has("--max-seconds"))
    plan.stretch_frames = plan.max_frames;
  if (given.has("--persona"))
    plan.personas = personas_named(given);
  if (given.has("--profile"))
    plan.profiles = given.all("--profile");
  if (given.has("--goals"))
    plan.goals = goal_tests_in(given.text("--goals"));
  // A weaker persona's losses say nothing of a target that another is meant to meet.
  std::erase_if(plan.targets, [&](const target& band) {
    return std::ranges::count(plan.personas, measure_of(band).persona) == 0;
  });
  plan.winnable = expects_wins(plan.targets);
  return plan;
}

} // namespace rgc
