#include "actors/playtest/blank_screen.hpp"

#include "actors/playtest/input_sequence.hpp"
#include "actors/playtest/waking.hpp"

namespace rgc {

symptom blank_screen_symptom(const input_record& played) {
  constexpr int trial_seconds = 45;
  const auto stays_blank = [](const episode& trial, int lead_frames) {
    // A screen may fade out as the game ends, unless the game ends without ever drawing.
    const bool has_lasted = trial.frames >= lead_frames + 2 * frames_per_second ||
                            (lead_frames == 0 && trial.frames > 1);
    return !trial.fault && has_lasted && !trial.pictures.empty() &&
           std::ranges::all_of(trial.pictures, &picture::blank);
  };
  // The first picture shows that the inputs led to it, and not the attempts that follow them.
  return {.shown_by = stays_blank,
          .afterwards = attempts_to_wake(played, trial_seconds),
          .capture = {0, 45, 130, 400, 1100, trial_seconds * frames_per_second},
          .most_trials = 32};
}

std::optional<input_record> inputs_to_blank_screen(const play_function& play,
                                                   const rollouts& played, episode_slot game,
                                                   const episode& filmed) {
  const auto blank = std::ranges::find_if(filmed.pictures, [&](const picture& each) {
    return each.blank && each.frame >= filmed.frames / 2 && each.frame < filmed.frames;
  });
  if (filmed.fault || blank == filmed.pictures.end())
    return std::nullopt;
  auto lead = filmed.inputs;
  const auto ends = step_ends(lead);
  const auto reached = std::ranges::lower_bound(ends, blank->frame) - ends.begin() + 1;
  lead.steps.resize(std::min(lead.steps.size(), static_cast<std::size_t>(reached)));
  const auto sought = blank_screen_symptom(filmed.inputs);
  const std::vector<input_record> leads{{}, std::move(lead)};
  const auto trials = played.play_inputs(play,
                                         {trial_request(played.plan, game, leads[0], sought),
                                          trial_request(played.plan, game, leads[1], sought)},
                                         1);
  for (std::size_t index = 0; index < leads.size(); ++index)
    if (sought.shown_by(trials[index].value(), frames_in(leads[index])))
      return leads[index];
  return std::nullopt;
}

} // namespace rgc
