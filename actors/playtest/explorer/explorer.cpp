#include "actors/playtest/explorer/explorer.hpp"

#include "actors/playtest/input_sequence.hpp"
#include "messages/text.hpp"

#include <set>

namespace rgc {
namespace {

constexpr std::size_t most_states = 2048;
constexpr double share_of_fresh_starts = 0.15;

} // namespace

outing explorer::plan(seed own, unsigned variation) {
  dice random{(std::uint64_t{number_of(own)} << 8) | variation};
  outing next{own};
  const bool skips_loops = random.chance(skipping_loops_.odds());
  auto* goal = random.chance(share_of_fresh_starts) ? nullptr : choose_landing(skips_loops, random);
  if (goal != nullptr) {
    ++goal->returns;
    next.goal = goal->state;
    next.steps.inputs = steps_to(*goal, skips_loops);
    next.skips_loops = next.steps.inputs.steps.size() < goal->steps;
    next.changes_seed = random.chance(changing_seed_.odds());
    next.seed = next.changes_seed ? own : goal->by->seed;
  }
  const int used = frames_in(next.steps.inputs);
  const int until = std::clamp(used + max_frames_ / 2, max_frames_, stretch_frames_);
  controls_.improvise(next.steps, until - used, random);
  return next;
}

explorer::landing* explorer::choose_landing(bool skips_loops, dice& random) {
  std::vector<landing*> open;
  std::vector<double> totals;
  for (auto& [cell, each] : archive_) {
    if (each.is_ending || each.steps == 0)
      continue;
    const double rarity = 1 / (1 + each.visits + 4 * each.returns);
    // A route that takes all the time there is leaves none to push on.
    const double time_left =
        skips_loops ? 1 : std::max(0.01, 1 - static_cast<double>(each.frames) / stretch_frames_);
    open.push_back(&each);
    totals.push_back((totals.empty() ? 0 : totals.back()) + rarity * rarity * time_left);
  }
  return open.empty() ? nullptr : open[random.pick(totals)];
}

input_record explorer::steps_to(const landing& goal, bool skips_loops) {
  const auto& [seed, inputs, cells] = *goal.by;
  std::map<std::uint64_t, std::size_t> last_visit;
  for (std::size_t step = 0; step <= goal.steps; ++step)
    last_visit[cells[step]] = step;
  input_record way;
  std::map<int, int> renumbered;
  // Until the state first changes, as in an introduction, there is no telling what a step is for.
  bool has_begun = false;
  for (std::size_t step = 0; step < goal.steps; ++step) {
    has_begun = has_begun || cells[step] != cells[0];
    if (skips_loops && has_begun)
      step = last_visit[cells[step]];
    if (step == goal.steps)
      break;
    const auto [delay, index] = inputs.steps[step];
    const auto [place, is_new] = renumbered.emplace(index, static_cast<int>(way.actions.size()));
    if (is_new)
      way.actions.push_back(action_at(inputs, step));
    way.steps.emplace_back(delay, place->second);
  }
  return way;
}

void explorer::study(const std::vector<outing_played>& wave) {
  std::vector<walk> walks;
  walks.reserve(wave.size());
  for (const auto& played : wave)
    walks.push_back(read_walk(played.record));
  grid_.revise();
  refile();
  for (std::size_t index = 0; index < wave.size(); ++index)
    if (!walks[index].readings.empty())
      remember(wave[index], walks[index]);
  constexpr int most_coarsenings = 200;
  constexpr std::size_t readings_compared = 256;
  for (int turn = 0; turn < most_coarsenings && archive_.size() > most_states; ++turn) {
    std::vector<const reading*> some;
    for (auto each = archive_.begin(); some.size() < readings_compared; ++each)
      some.push_back(&each->second.state);
    grid_.coarsen(some);
    refile();
  }
  while (archive_.size() > most_states)
    archive_.erase(archive_.begin());
  episodes_ += static_cast<int>(wave.size());
}

explorer::walk explorer::read_walk(const episode& record) {
  walk seen{.ends = step_ends(record.inputs)};
  if (!record.observable || record.samples.empty())
    return seen;
  // The last step has no observation of its own if the time limit or a fault cut it short.
  while (!seen.ends.empty() && seen.ends.back() + (record.fault ? 1 : 0) > record.frames)
    seen.ends.pop_back();
  const auto has_offers = [](const sample& each) {
    return !list_at(each.values.back(), "actions").empty();
  };
  if (std::ranges::any_of(record.samples, has_offers))
    controls_.prefer_offers();
  if (has_offers(record.samples.front()))
    controls_.skip_greeting();
  for (const auto& each : record.samples)
    seen.readings.push_back(grid_.read(each.values.back()));
  seen.at.push_back(0);
  for (std::size_t step = 0; step < seen.ends.size(); ++step) {
    auto latest = seen.at.back();
    while (latest + 1 < record.samples.size() &&
           record.samples[latest + 1].frame <= seen.ends[step])
      ++latest;
    grid_.note_step(seen.readings[seen.at.back()], seen.readings[latest],
                    is_wait(action_at(record.inputs, step)));
    seen.at.push_back(latest);
  }
  return seen;
}

void explorer::remember(const outing_played& played, const walk& seen) {
  const auto& [planned, record] = played;
  const auto way = std::make_shared<route>(route{planned.seed, record.inputs});
  const bool has_ended = record.outcome == outcome::won || record.outcome == outcome::lost;
  std::set<std::uint64_t> visited;
  for (std::size_t step = 0; step < seen.at.size(); ++step) {
    const auto& state = seen.readings[seen.at[step]];
    const auto cell = way->cells.emplace_back(grid_.cell_of(state));
    const bool is_first_visit = visited.insert(cell).second;
    if (const auto& tried = planned.steps.controls;
        step > 0 && step <= tried.size() && tried[step - 1])
      controls_.note(*tried[step - 1], grid_.differ(seen.readings[seen.at[step - 1]], state),
                     is_first_visit);
    if (is_first_visit)
      file(cell, {.state = state,
                  .by = way,
                  .steps = step,
                  .frames = step > 0 ? seen.ends[step - 1] : 0,
                  .is_ending = has_ended && step == record.inputs.steps.size(),
                  .visits = 1});
    else if (cell != way->cells[step - 1])
      ++archive_.at(cell).visits;
  }
  if (!planned.goal)
    return;
  const int arrivals = visited.contains(grid_.cell_of(*planned.goal)) ? 1 : 0;
  if (planned.skips_loops)
    skipping_loops_ = {skipping_loops_.tries + 1, skipping_loops_.successes + arrivals};
  if (planned.changes_seed)
    changing_seed_ = {changing_seed_.tries + 1, changing_seed_.successes + arrivals};
}

void explorer::file(std::uint64_t cell, landing found) {
  const auto known = archive_.find(cell);
  if (known == archive_.end()) {
    archive_.emplace(cell, std::move(found));
    return;
  }
  auto& kept = known->second;
  if (std::pair{found.is_ending, found.frames} < std::pair{kept.is_ending, kept.frames})
    std::swap(found, kept);
  kept.visits += found.visits;
  kept.returns += found.returns;
}

void explorer::refile() {
  for (auto& [old_cell, each] : std::exchange(archive_, {})) {
    const auto cell = grid_.cell_of(each.state);
    file(cell, std::move(each));
  }
}

void explorer::adopt(const input_record& inputs) {
  for (const auto& each : inputs.actions)
    controls_.adopt(each);
}

exploration explorer::summary() const {
  return {episodes_, static_cast<int>(archive_.size()), controls_.responsive()};
}

} // namespace rgc
