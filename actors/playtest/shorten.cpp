#include "actors/playtest/shorten.hpp"

#include "actors/playtest/input_sequence.hpp"

namespace rgc {
namespace {

/// Fixed, so that the result does not depend on the number of workers.
constexpr std::size_t cuts_tried_together = 4;
/// Only a heavy game comes near this. It limits how short a reproduction gets, and never a finding.
constexpr double most_shortening_seconds = 30;

struct cut {
  std::size_t first = 0;
  std::size_t count = 0;
  bool keeps_time = false;
};

input_record after_cut(input_record inputs, cut part) {
  const auto begin = inputs.steps.begin() + static_cast<std::ptrdiff_t>(part.first);
  const int frames = frames_in(inputs);
  inputs.steps.erase(begin, begin + static_cast<std::ptrdiff_t>(part.count));
  if (part.keeps_time) {
    inputs.actions.push_back(wait_for(frames - frames_in(inputs)));
    inputs.steps.emplace(inputs.steps.begin() + static_cast<std::ptrdiff_t>(part.first), 0,
                         static_cast<int>(inputs.actions.size()) - 1);
  }
  return inputs;
}

struct shortening {
  const play_function& play;
  const rollouts& played;
  episode_slot game;
  const symptom& sought;
  input_record best;
  int trials = 0;
  int sightings = 0;
  double engine_seconds = 0;

  bool may_go_on(int trial_limit) const {
    return trials < trial_limit && sightings < sought.most_sightings &&
           engine_seconds < most_shortening_seconds;
  }

  bool is_worth_trying(cut part) const {
    return part.count > 1 ||
           (part.count == 1 && !(part.keeps_time && is_wait(action_at(best, part.first))));
  }

  /// Makes the first of the cuts that keeps the symptom, and returns it.
  std::optional<cut> make_one_of(const std::vector<cut>& cuts) {
    std::vector<input_record> leads;
    std::vector<episode_request> requests;
    requests.reserve(cuts.size());
    for (const auto part : cuts)
      requests.push_back(
          trial_request(played.plan, game, leads.emplace_back(after_cut(best, part)), sought));
    trials += static_cast<int>(cuts.size());
    const auto results = played.play_inputs(play, std::move(requests));
    for (const auto& result : results)
      engine_seconds += result ? result->engine_seconds : 0;
    for (std::size_t index = 0; index < cuts.size(); ++index) {
      if (!results[index] || !sought.shown_by(*results[index], frames_in(leads[index])))
        continue;
      ++sightings;
      best = std::move(leads[index]);
      best.steps.resize(std::min(best.steps.size(), results[index]->inputs.steps.size()));
      return cuts[index];
    }
    return std::nullopt;
  }

  /// The cause is most often in the last few steps, or in time alone.
  void keep_only_the_end() {
    for (const auto& kept_counts : {std::array<std::size_t, 2>{0, 1}, {4, 16}}) {
      std::vector<cut> cuts;
      for (const auto kept : kept_counts)
        for (const bool keeps_time : {false, true})
          if (kept < best.steps.size() &&
              is_worth_trying({0, best.steps.size() - kept, keeps_time}))
            cuts.push_back({0, best.steps.size() - kept, keeps_time});
      if (!may_go_on(sought.most_trials) || make_one_of(cuts))
        return;
    }
  }

  /// Returns whether it cut anything.
  bool sweep(std::size_t size, bool keeps_time, int trial_limit) {
    const int sightings_before = sightings;
    for (std::size_t next = 0; next < best.steps.size() && may_go_on(trial_limit);) {
      std::vector<cut> cuts;
      for (; next < best.steps.size() && cuts.size() < cuts_tried_together; next += size)
        if (const cut part{next, std::min(size, best.steps.size() - next), keeps_time};
            is_worth_trying(part))
          cuts.push_back(part);
      if (const auto made = make_one_of(cuts))
        next = made->first + (keeps_time ? 1 : 0);
    }
    return sightings > sightings_before;
  }

  void halve(bool keeps_time, int trial_limit) {
    for (auto size = best.steps.size() / 2; size > 1; size = std::min(size, best.steps.size()) / 2)
      sweep(size, keeps_time, trial_limit);
    for (bool again = true; again;)
      again = sweep(1, keeps_time, trial_limit) && !keeps_time;
  }
};

} // namespace

episode_request trial_request(const playtest_plan& plan, episode_slot game,
                              const input_record& lead, const symptom& sought) {
  episode_request request{.seed = game.seed,
                          .scenario = scenario_for(plan, game),
                          .inputs = lead,
                          .watch = sought.watch};
  append(*request.inputs, sought.afterwards);
  request.max_frames = std::max(1, frames_in(*request.inputs));
  for (const int offset : sought.capture)
    request.capture.push_back(frames_in(lead) + offset);
  return request;
}

input_record shorten(const play_function& play, const rollouts& played, episode_slot game,
                     input_record inputs, const symptom& sought) {
  shortening search{play, played, game, sought, std::move(inputs)};
  search.keep_only_the_end();
  // In a game of timing no step can be left out, so some trials are kept for waiting instead.
  search.halve(false, sought.most_trials * 3 / 4);
  search.halve(true, sought.most_trials);
  return tidied(search.best);
}

} // namespace rgc
