#include "actors/playtest/play_tally.hpp"

#include "actors/playtest/input_sequence.hpp"
#include "actors/playtest/loss_place.hpp"
#include "actors/playtest/playtest_plan.hpp"
#include "actors/playtest/wrong_case.hpp"

namespace rgc {
namespace {

constexpr std::size_t most_names = 256;
/// More than there are keys and places to click, so that the commonest is never left out.
constexpr std::size_t most_controls = 4096;
constexpr std::size_t most_mapped_areas = 12;
constexpr std::size_t most_missing = 20;

template <class Table>
bool has_room_for(const Table& table, const std::string& name, std::size_t limit) {
  return table.size() < limit || table.contains(name);
}

/// How often each of the record's actions was begun. Going on holding a key is no new press.
std::vector<int> presses_in(const input_record& inputs) {
  std::vector<int> presses(inputs.actions.size());
  for (std::size_t step = 0; step < inputs.steps.size(); ++step) {
    const auto& next = action_at(inputs, step);
    const bool only_holds = next.tap.empty() && !next.pointer && !next.wheel && next.text.empty();
    if (!only_holds ||
        (!next.keys.empty() && (step == 0 || action_at(inputs, step - 1).keys != next.keys)))
      ++presses[static_cast<std::size_t>(inputs.steps[step].second)];
  }
  return presses;
}

} // namespace

void play_tally::add(const episode_summary& summary, const episode& record) {
  const std::array groups{&personas[name_of(summary.persona)], &profiles[summary.profile]};
  const auto presses = presses_in(record.inputs);
  for (std::size_t index = 0; index < presses.size(); ++index) {
    const auto& pressed = record.inputs.actions[index];
    const auto name = control_name(pressed);
    for (auto* group : groups) {
      group->presses += presses[index];
      if (presses[index] > 0 && has_room_for(group->controls, name, most_controls))
        group->controls.try_emplace(name, habits::use{pressed}).first->second.presses +=
            presses[index];
    }
  }
  std::set<std::string> events;
  for (const auto& emitted : record.events)
    events.insert(emitted.name);
  for (const auto& name : events)
    for (auto* group : groups)
      if (has_room_for(group->events, name, most_names))
        ++group->events[name];
  for (const auto& name : record.missing)
    if (missing.size() < most_missing)
      missing.insert(name);
  const bool lost = summary.outcome == outcome::lost;
  if (const auto loss = loss_before_results(record))
    add_stay(loss->area, loss->position, {.lost = 1});
  else if (summary.outcome != outcome::won)
    add_stay(value_at(record.final_state, "area"), value_at(record.final_state, "position"),
             {.lost = lost ? 1 : 0, .stalled = lost ? 0 : 1});
}

void play_tally::add_failed_loads(const game_setup& game, const episode_summary& summary,
                                  const episode& record) {
  // Looking for the file is slow, so that is done only once names could crowd it out.
  for (const auto& path : failed_references(record))
    if (has_room_for(failed_loads, path, most_names) || wrong_case_in(game, path))
      ++failed_loads.try_emplace(path, failed_load{summary.seed, summary.persona})
            .first->second.episodes;
}

void play_tally::add_stay(const json& area, const json& position, heat_grid::counts stay) {
  if (!position.is_array())
    return;
  if (const auto name = area_name(area); has_room_for(places, name, most_mapped_areas))
    places[name].add(position, stay);
}

} // namespace rgc
