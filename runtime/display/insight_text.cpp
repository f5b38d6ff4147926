#include "runtime/display/insight_text.hpp"

#include "actors/playtest/input_sequence.hpp"
#include "runtime/display/terminal.hpp"

#include <fmt/ranges.h>

namespace rgc {
namespace {

constexpr std::size_t longest_insight_line = 200;

template <class Parts>
std::string labelled_list(std::string_view label, const Parts& parts) {
  if (parts.empty())
    return "";
  return one_line(fmt::format("{}: {}", label, fmt::join(parts, ", ")), longest_insight_line) +
         "\n";
}

std::string groups_text(const std::map<std::string, group_insight>& groups) {
  constexpr std::size_t most_controls_shown = 5;
  std::string text;
  for (const auto& [name, group] : groups) {
    std::vector<std::string> controls;
    for (const auto& each : group.controls)
      if (controls.size() < most_controls_shown)
        controls.push_back(fmt::format("{} {:.0f}%", each.control, 100 * each.share));
    std::vector<std::pair<int, std::string>> rarest_first;
    rarest_first.reserve(group.events.size());
    for (const auto& [event, episodes] : group.events)
      rarest_first.emplace_back(episodes, event);
    std::ranges::sort(rarest_first);
    std::vector<std::string> events;
    events.reserve(rarest_first.size());
    for (const auto& [episodes, event] : rarest_first)
      events.push_back(fmt::format("{} {}", event, episodes));
    text += labelled_list(fmt::format("Presses ({})", name), controls) +
            labelled_list(fmt::format("Episodes with each event ({})", name), events);
  }
  return text;
}

std::string endings_text(const std::vector<heat_map>& maps) {
  constexpr std::size_t most_places_shown = 5;
  std::vector<std::pair<const heat_map*, ending_place>> places;
  for (const auto& map : maps)
    for (const auto& place : map.endings)
      places.emplace_back(&map, place);
  std::ranges::stable_sort(places, std::greater{},
                           [](const auto& each) { return each.second.lost + each.second.stalled; });
  places.resize(std::min(places.size(), most_places_shown));
  std::vector<std::vector<std::string>> rows{{"ended near", "in area", "lost", "stalled"}};
  for (const auto& [map, place] : places)
    rows.push_back({fmt::format("{:.6g}, {:.6g}", place.position[0], place.position[1]),
                    one_line(map->area, 40), std::to_string(place.lost),
                    std::to_string(place.stalled)});
  return places.empty() ? "" : table(rows) + "\n";
}

std::string skill_text(const skill_insight& skill) {
  const std::array verdicts{"Skill is rewarded", "Skill is punished",
                            "Skill makes no clear difference"};
  return fmt::format("{}: {} did better than {} on {} of {} seeds, and worse on {}.\n",
                     verdicts.at(static_cast<std::size_t>(skill.verdict)), name_of(skill.stronger),
                     name_of(skill.weaker), skill.better, skill.seeds, skill.worse);
}

std::string dominance_text(const dominance_insight& trial) {
  return fmt::format("{}: {} alone did as well as the policy on {} of {} seeds.\n",
                     trial.dominates ? "One action dominates"
                                     : "The commonest action is not enough",
                     one_line(trial.control, 60), trial.matched, trial.seeds);
}

} // namespace

std::string insight_text(const insight& seen) {
  auto text = groups_text(seen.personas) + groups_text(seen.profiles);
  if (seen.skill)
    text += skill_text(*seen.skill);
  if (seen.dominance)
    text += dominance_text(*seen.dominance);
  if (const auto& scout = seen.explorer)
    text += scout->states == 0
                ? "The game does not tell its state, so the explorer played blind. A probe would "
                  "let it learn.\n"
                : fmt::format("The explorer told {} states apart in {} episodes.\n", scout->states,
                              scout->episodes) +
                      labelled_list("The game responds to", scout->responsive_controls);
  for (const auto& name : seen.missing)
    text += fmt::format("The game asked in vain for {}\n", one_line(name, longest_insight_line));
  if (seen.unfilmed > 0)
    text += fmt::format("Taking pictures killed the engine in {} of the replays, which therefore "
                        "have none. Raise engines.memory_mb.\n",
                        seen.unfilmed);
  return endings_text(seen.heat_maps) + text + (text.empty() ? "" : "\n");
}

std::string inputs_text(const input_record& inputs, std::size_t most_parts) {
  std::vector<std::string> parts;
  for (std::size_t step = 0; step < inputs.steps.size();) {
    const auto& next = action_at(inputs, step);
    auto part = control_name(next);
    std::size_t repeats = 0;
    int frames = 0;
    for (; step < inputs.steps.size() && control_name(action_at(inputs, step)) == part; ++step) {
      ++repeats;
      frames += frames_of(action_at(inputs, step));
    }
    if (is_wait(next) || !next.keys.empty())
      part += fmt::format(" {:.1f} s", static_cast<double>(frames) / frames_per_second);
    else if (repeats > 1)
      part += fmt::format(" ×{}", repeats);
    parts.push_back(one_line(part, 60));
  }
  // The cause is most often at the end.
  if (parts.size() > most_parts) {
    parts.erase(parts.begin(), parts.end() - static_cast<std::ptrdiff_t>(most_parts));
    parts.front() = "…";
  }
  return parts.empty() ? "no input" : fmt::to_string(fmt::join(parts, ", "));
}

} // namespace rgc
