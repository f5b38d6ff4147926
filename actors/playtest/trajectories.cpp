#include "actors/playtest/trajectories.hpp"

#include "actors/playtest/input_sequence.hpp"
#include "actors/rules/personas.hpp"
#include "messages/text.hpp"

namespace rgc {
namespace {

json first_line(const rollouts& played, const played_episode& each) {
  const auto& plan = played.plan;
  const auto& policy = plan.game.policy;
  return {{"seed", each.game_seed},
          {"persona", each.summary.persona},
          {"profile", each.summary.profile},
          {"scenario", scenario_for(plan, each.game_slot())},
          {"policy", policy ? json{{"name", policy->name}, {"sha256", sha256(policy->source)}}
                            : json{{"name", "explorer"}}},
          {"settings",
           {{"handicap", policy ? handicap_for(each.summary.persona, each.game_seed) : handicap{}},
            {"max_frames", plan.max_frames},
            {"stretch_frames", plan.stretch_frames},
            {"viewport", plan.game.viewport}}}};
}

json last_line(const episode& record, outcome ending) {
  return {
      {"type", "end"},           {"time", static_cast<double>(record.frames) / frames_per_second},
      {"outcome", ending},       {"fault", record.fault},
      {"digest", record.digest}, {"state", record.final_state}};
}

} // namespace

std::string trajectory_lines(json start, const episode& record) {
  start.update({{"type", "start"},
                {"inputs", record.inputs},
                {"frames", record.frames},
                {"state", record.first_state}});
  auto lines = json_text(start) + "\n";
  const auto ends = step_ends(record.inputs);
  auto event = record.events.begin();
  for (std::size_t step = 0; step < ends.size(); ++step) {
    const int frame = std::min(ends[step], record.frames);
    // The first state comes before any step, and a step that failed has none.
    const auto state =
        step + 1 < record.states.size() ? parse_untrusted(record.states[step + 1]) : json{};
    json events = json::array();
    for (; event != record.events.end() && event->frame <= frame; ++event)
      events.push_back(event->name);
    lines += json_text({{"type", "step"},
                        {"frame", frame},
                        {"time", static_cast<double>(frame) / frames_per_second},
                        {"delay_frames", record.inputs.steps[step].first},
                        {"action", action_at(record.inputs, step)},
                        {"events", std::move(events)},
                        {"progress", value_at(state, "progress")},
                        {"outcome", value_at(state, "outcome")},
                        {"state", state}});
    lines += '\n';
  }
  return lines + json_text(last_line(record, record.outcome)) + "\n";
}

std::string trajectory_of(const rollouts& played, const played_episode& each,
                          const episode& record) {
  return with_ending(trajectory_lines(first_line(played, each), record), record,
                     each.summary.outcome);
}

std::string with_ending(std::string lines, const episode& record, outcome ending) {
  lines.resize(lines.rfind('\n', lines.size() - 2) + 1);
  return lines + json_text(last_line(record, ending)) + "\n";
}

} // namespace rgc
