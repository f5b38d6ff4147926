#include "actors/playtest/soft_lock.hpp"

#include "actors/playtest/input_sequence.hpp"
#include "actors/playtest/insight.hpp"
#include "actors/playtest/landmarks.hpp"
#include "actors/playtest/waking.hpp"
#include "messages/quit_event.hpp"

#include <span>

namespace rgc {
namespace {

/// Long enough to try each control once.
constexpr int short_trial_seconds = 30;
/// Enough for the episode's own actions and the commonest keys.
constexpr int shortening_trial_seconds = 8;
/// Longer than any cut scene, and enough clicks to find a small button.
constexpr int long_trial_seconds = 300;
constexpr std::size_t suspects_at_once = 4;
constexpr std::size_t most_suspects = 16;
/// As many as three switches make, such as pause, mute and the way that the hero faces.
constexpr std::size_t most_states_of_a_lock = 8;

/// The landmarks, then the observation's other fields.
std::vector<std::string> fields_to_watch(const json& state) {
  auto fields = landmark_fields;
  for (const auto& [name, value] : state.items())
    if (std::ranges::count(landmark_fields, name) == 0 && !name.empty() &&
        name.find('.') == std::string::npos)
      fields.push_back(name);
  return fields;
}

/// The state at `frame`, and each later one.
std::span<const sample> samples_from(const episode& trial, int frame) {
  const auto later = std::ranges::upper_bound(trial.samples, frame, {}, &sample::frame);
  return {later == trial.samples.begin() ? later : later - 1, trial.samples.end()};
}

bool stays_the_same(std::span<const sample> states, std::size_t field) {
  return std::ranges::all_of(states, [&](const sample& each) {
    return each.values[field] == states.front().values[field];
  });
}

bool is_unfinished(const episode& trial) {
  return trial.outcome == outcome::timeout ||
         (trial.outcome == outcome::stopped && !has_quit(trial));
}

/// The first watched fields must be the landmarks.
bool stood_still(const std::optional<episode>& trial, int since) {
  if (!trial || !is_unfinished(*trial))
    return false;
  for (std::size_t field = 0; field < landmark_fields.size(); ++field)
    if (!stays_the_same(samples_from(*trial, since), field))
      return false;
  return true;
}

/// Leaves out the fields that change with no input too.
std::size_t states_that_input_reached(const episode& active, const episode& idle, int since) {
  std::vector<std::size_t> quiet;
  const auto unprompted = samples_from(idle, since);
  for (std::size_t field = 0; !unprompted.empty() && field < unprompted[0].values.size(); ++field)
    if (stays_the_same(unprompted, field))
      quiet.push_back(field);
  std::set<std::string> states;
  for (const auto& each : samples_from(active, since)) {
    std::string state;
    for (const auto field : quiet)
      state += json_text(each.values[field]) + "\n";
    states.insert(std::move(state));
  }
  return states.size();
}

episode_request first_trial(const rollouts& played, const played_episode& suspect,
                            const episode& record) {
  auto request = trial_request(played.plan, suspect.game_slot(), record.inputs,
                               standstill_symptom(record.inputs));
  // Negative steps take the observation's `actions`, where it has any.
  auto& steps = request.inputs->steps;
  for (int offer = 1; offer <= 8; ++offer)
    steps.emplace(steps.begin() + std::ssize(record.inputs.steps), 0, -offer);
  return request;
}

/// The same request, with nothing touched after the first `kept` steps of what it played.
episode_request left_alone(episode_request request, input_record inputs, std::size_t kept) {
  auto rest = untouched(inputs);
  kept = std::min(kept, inputs.steps.size());
  rest.steps.erase(rest.steps.begin(), rest.steps.begin() + static_cast<std::ptrdiff_t>(kept));
  inputs.steps.resize(kept);
  append(inputs, rest);
  request.inputs = std::move(inputs);
  return request;
}

/// For a suspect whose landmarks stood still in its first trial.
bool is_locked(const play_function& play, const rollouts& played, const played_episode& suspect,
               const episode& record, const episode& first) {
  const int since = frames_in(record.inputs);
  const auto lead_steps = record.inputs.steps.size();
  const auto& position = value_at(record.final_state, "position");
  const bool has_walked =
      !position.is_null() && position != value_at(record.first_state, "position");
  const auto controls = played.play_inputs(
      play,
      {left_alone(first_trial(played, suspect, record), first.inputs, lead_steps),
       replay_request(played.plan, suspect.game_slot(), untouched(record.inputs))},
      1);
  if (!stood_still(controls[0], since) || (controls[0]->digest != first.digest && !has_walked))
    return false;
  // Where no input has ever shown in the observation, as on a title screen, silence proves nothing.
  if (controls[1] && controls[1]->digest == record.digest &&
      same_landmarks(record.first_state, record.final_state))
    return false;

  const auto request =
      trial_request(played.plan, suspect.game_slot(), record.inputs,
                    {.afterwards = attempts_to_wake(first.inputs, long_trial_seconds),
                     .watch = fields_to_watch(record.final_state)});
  const auto trials =
      played.play_inputs(play, {request, left_alone(request, *request.inputs, lead_steps)}, 1);
  if (!stood_still(trials[0], since) || !stood_still(trials[1], since))
    return false;
  return trials[0]->digest == trials[1]->digest ||
         (has_walked &&
          states_that_input_reached(*trials[0], *trials[1], since) <= most_states_of_a_lock);
}

/// Tries each suspect, and returns whether any was locked.
bool try_suspects(const play_function& play, rollouts& played,
                  std::span<played_episode*> suspects) {
  std::vector<episode> records;
  std::vector<episode_request> requests;
  for (const auto* suspect : suspects)
    requests.push_back(
        first_trial(played, *suspect, records.emplace_back(played.record_of(*suspect))));
  const auto firsts = played.play_inputs(play, std::move(requests));
  bool any = false;
  for (std::size_t index = 0; index < suspects.size(); ++index) {
    if (!stood_still(firsts[index], frames_in(records[index].inputs)) ||
        !is_locked(play, played, *suspects[index], records[index], *firsts[index]))
      continue;
    any = true;
    for (auto& each : played.episodes)
      if (&each == suspects[index] || (each.summary.digest == records[index].digest &&
                                       each.summary.outcome == records[index].outcome)) {
        each.summary.outcome = outcome::stuck;
        each.summary.fault = finding_kind::soft_lock;
      }
  }
  return any;
}

/// One that was locked early has got least far. Of those that ended alike, one comes first.
std::vector<played_episode*> suspects_in(rollouts& played) {
  std::vector<played_episode*> unfinished;
  std::set<std::string_view> digests;
  for (auto& each : played.episodes)
    if (each.observable &&
        (each.summary.outcome == outcome::timeout ||
         (each.summary.outcome == outcome::stopped && played.plan.winnable)) &&
        digests.insert(each.summary.digest).second)
      unfinished.push_back(&each);
  std::ranges::stable_sort(unfinished, {},
                           [](const played_episode* each) { return standing_of(each->summary); });
  std::set<std::pair<std::map<std::string, double>, std::string>> endings;
  std::vector<played_episode*> suspects;
  std::vector<played_episode*> repeats;
  for (auto* each : unfinished) {
    const auto& areas = each->summary.areas;
    const bool is_new =
        endings.emplace(each->summary.numbers, areas.empty() ? "" : areas.back()).second;
    (is_new ? suspects : repeats).push_back(each);
  }
  suspects.insert(suspects.end(), repeats.begin(), repeats.end());
  suspects.resize(std::min(suspects.size(), most_suspects));
  return suspects;
}

} // namespace

void mark_soft_locks(const play_function& play, rollouts& played) {
  auto suspects = suspects_in(played);
  const std::span all{suspects};
  const auto first = std::min(all.size(), suspects_at_once);
  if (try_suspects(play, played, all.first(first)))
    try_suspects(play, played, all.subspan(first));
}

symptom standstill_symptom(const input_record& lead) {
  return {.shown_by = [](const episode& trial,
                         int lead_frames) { return stood_still(trial, lead_frames); },
          .afterwards = attempts_to_wake(lead, short_trial_seconds),
          .watch = landmark_fields};
}

symptom soft_lock_symptom(const play_function& play, const rollouts& played,
                          const played_episode& locked) {
  const auto record = played.record_of(locked);
  symptom sought{.afterwards = attempts_to_wake(record.inputs, shortening_trial_seconds),
                 .watch = fields_to_watch(record.final_state),
                 .most_trials = 80};
  const auto original = played.play_inputs(
      play, {trial_request(played.plan, locked.game_slot(), record.inputs, sought)})[0];
  const auto states =
      original ? samples_from(*original, frames_in(record.inputs)) : std::span<const sample>{};
  // What stood still must do so again, in the same area, and not merely because play never began.
  std::vector<std::string> still;
  for (std::size_t field = 0; field < sought.watch.size(); ++field)
    if (stays_the_same(states, field))
      still.push_back(sought.watch[field]);
  sought.watch = std::move(still);
  sought.shown_by = [record](const episode& trial, int lead_frames) {
    const auto same = [&](const char* field) {
      return value_at(trial.final_state, field) == value_at(record.final_state, field);
    };
    return is_unfinished(trial) && samples_from(trial, lead_frames).size() == 1 && same("area") &&
           (trial.samples.size() > 1 || same_landmarks(trial.final_state, record.final_state));
  };
  return sought;
}

} // namespace rgc
