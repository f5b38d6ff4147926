#include "actors/playtest/reproduction.hpp"

#include "actors/playtest/blank_screen.hpp"
#include "actors/playtest/fault_text.hpp"
#include "actors/playtest/input_sequence.hpp"
#include "actors/playtest/landmarks.hpp"
#include "actors/playtest/soft_lock.hpp"
#include "messages/text.hpp"

namespace rgc {
namespace {

constexpr std::size_t findings_shortened_fully = 5;
constexpr int few_trials = 8;

std::string signature_of(const fault& cause) {
  const auto place = place_of(cause);
  return place.empty() ? cause.message.substr(0, cause.message.find('\n')) : place;
}

symptom fault_symptom(const fault& cause) {
  const bool is_slow = cause.kind == finding_kind::hang || cause.stack.empty();
  return {.shown_by =
              [cause](const episode& trial, int) {
                return trial.fault && trial.fault->kind == cause.kind &&
                       signature_of(*trial.fault) == signature_of(cause);
              },
          .most_trials = is_slow ? 40 : 160,
          .most_sightings = is_slow ? 3 : 160};
}

/// The ending and the time are the same, so only input that made no difference goes.
symptom ending_symptom(const episode& record) {
  return {.shown_by =
              [record](const episode& trial, int) {
                return !trial.fault && trial.frames == record.frames &&
                       same_landmarks(trial.final_state, record.final_state) &&
                       value_at(trial.final_state, "outcome") ==
                           value_at(record.final_state, "outcome");
              },
          .most_trials = few_trials};
}

std::optional<symptom> symptom_of(const play_function& play, const rollouts& played,
                                  const sighting& seen, const episode& record) {
  switch (seen.what.kind) {
  case finding_kind::crash:
  case finding_kind::hang:
    return fault_symptom(record.fault.value());
  case finding_kind::soft_lock:
    return soft_lock_symptom(play, played, *seen.seen_in);
  case finding_kind::blank_screen:
    return blank_screen_symptom(record.inputs);
  case finding_kind::policy_error:
    // No policy plays a replay, so what counts is the observation that it failed on.
    return symptom{.shown_by =
                       [state = record.final_state](const episode& trial, int) {
                         return !trial.fault && trial.final_state == state;
                       },
                   .most_trials = 4 * few_trials};
  case finding_kind::never_won:
  case finding_kind::target_missed:
    // Each trial is a whole episode, and little of a long one can go.
    if (record.frames > 2 * opening_frames)
      break;
    return ending_symptom(record);
  case finding_kind::wins_idle:
  case finding_kind::not_reproducible:
  case finding_kind::wrong_case:
    break;
  }
  return std::nullopt;
}

/// Ends the last step where the time limit or the game ended it.
input_record clipped(input_record inputs, int frames) {
  const int excess = frames_in(inputs) - frames;
  if (excess <= 0)
    return inputs;
  auto last = action_at(inputs, inputs.steps.size() - 1);
  last.duration_ms = wait_for(std::max(1, frames_of(last) - excess)).duration_ms;
  inputs.steps.back().second = static_cast<int>(inputs.actions.size());
  inputs.actions.push_back(std::move(last));
  return inputs;
}

/// On a fresh page, and with real input if it is to confirm a symptom that no long trial follows.
episode replay_cleanly(const play_function& play, const rollouts& played, episode_slot game,
                       const input_record& inputs, symptom sought) {
  if (played.plan.exhibits && sought.capture.empty())
    sought.capture = {0};
  auto taken = played.path.shortcuts;
  taken.in_page_input =
      taken.in_page_input && (!sought.shown_by || !sought.afterwards.steps.empty());
  return std::move(
      play_each(play, played.plan.game, taken, {trial_request(played.plan, game, inputs, sought)})
          .front());
}

documented_finding document_one(const play_function& play, const rollouts& played,
                                const sighting& seen, bool fully, evidence_files& evidence) {
  const auto record = seen.seen_in != nullptr ? played.record_of(*seen.seen_in) : episode{};
  const auto game =
      seen.seen_in != nullptr ? seen.seen_in->game_slot() : episode_slot{seen.what.seed};
  auto inputs = seen.inputs.value_or(record.inputs);
  if (seen.what.kind == finding_kind::never_won || seen.what.kind == finding_kind::target_missed)
    inputs = clipped(std::move(inputs), record.frames);
  const auto original_steps = static_cast<int>(inputs.steps.size());
  auto sought = symptom_of(play, played, seen, record);
  std::optional<episode> shown;
  if (sought && !inputs.steps.empty()) {
    sought->most_trials = fully ? sought->most_trials : few_trials;
    if (auto shorter = shorten(play, played, game, inputs, *sought);
        shorter.steps.size() < inputs.steps.size())
      if (auto check = replay_cleanly(play, played, game, shorter, *sought);
          sought->shown_by(check, frames_in(shorter))) {
        inputs = std::move(shorter);
        shown = std::move(check);
      }
  }
  // A game may have dozens of names in the wrong case, and a picture says nothing about them.
  if (!shown && played.plan.exhibits && seen.what.kind != finding_kind::wrong_case)
    shown = replay_cleanly(play, played, game, inputs, {});

  const auto& what = seen.what;
  const auto folder = fmt::format("faults/{}-{}-{}", name_of(what.kind), number_of(what.seed),
                                  name_of(what.persona));
  documented_finding result{
      what,
      {game.seed, scenario_for(played.plan, game), std::move(inputs), original_steps},
      folder,
      played.explorer.has_value()};
  // Several targets can be missed by the same episode.
  for (int copy = 2; evidence.contains(result.folder + "/episode.json"); ++copy)
    result.folder = fmt::format("{}-{}", folder, copy);
  json description = what;
  description.update(result.how);
  description["final_state"] = shown ? shown->final_state : record.final_state;
  evidence[result.folder + "/episode.json"] = json_text(description) + "\n";
  if (shown && played.plan.exhibits && !shown->pictures.empty())
    evidence[result.folder + "/last-frame.png"] = shown->pictures.back().png;
  return result;
}

} // namespace

std::vector<documented_finding> document(const play_function& play, const rollouts& played,
                                         const std::vector<sighting>& sightings,
                                         evidence_files& evidence) {
  std::vector<documented_finding> findings;
  findings.reserve(sightings.size());
  for (const auto& seen : sightings)
    findings.push_back(
        document_one(play, played, seen, findings.size() < findings_shortened_fully, evidence));
  return findings;
}

} // namespace rgc
