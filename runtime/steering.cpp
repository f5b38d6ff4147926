#include "runtime/steering.hpp"

#include "actors/journal_fold.hpp"
#include "actors/rules/next_step.hpp"
#include "messages/errors.hpp"
#include "messages/saved_text.hpp"
#include "messages/text.hpp"
#include "runtime/run_folder.hpp"
#include "runtime/spool.hpp"

namespace rgc {
namespace {

/// Waits for the run's owner to get something done, and does it as the owner if there is none.
void have_owner_do(const journal& log, const std::function<bool()>& is_done,
                   const std::function<void(journal&)>& work) {
  const auto folder = log.folder().string();
  for (wait_on_owner(folder, log, is_done); !is_done(); wait_on_owner(folder, log, is_done)) {
    try {
      work(*open_run(folder, open_as::owner));
    } catch (const input_error&) {
      // Someone else became the owner first.
      if (!log.owned_elsewhere() && !is_done())
        throw;
    }
  }
}

input_error answered_already(int round, bool approved) {
  return approved
             ? input_error("round {} was approved in the meantime, so it is not waiting for "
                           "approval; to undo that, pick an earlier round",
                           round)
             : input_error("a person has refused round {0}, so it is not waiting for approval; "
                           "'rgc pick RUN {0} --overrule' makes its version the best all the "
                           "same",
                           round);
}

approval_given answer_to(const run_story& story, int round, bool approves) {
  const auto& state = story.state();
  const auto earlier = story.round(round).details.approved;
  if (earlier && *earlier != approves)
    throw answered_already(round, *earlier);
  // The same answer may be given twice while the verdict is still to come.
  if (!state.round || state.round->number != round || !(earlier || awaits_approval(state)))
    throw input_error("round {} is not waiting for approval; to make another version the best, "
                      "pick its round",
                      round);
  return {new_message_id(), round, approves};
}

version_picked pick_of(const run_story& story, int round) {
  const auto& state = story.state();
  const auto picked = story.round(round).candidate();
  const auto record = std::ranges::find(state.history, round, &round_record::round);
  if (record == state.history.end())
    throw input_error("round {} is not finished; pick it once it has a verdict", round);
  if (!picked || record->candidate != picked->version)
    throw input_error("round {} made no version that could be played: {}", round, record->reason);
  if (!state.best)
    throw input_error("the run has no playable version yet, so there is no verdict to overrule");
  if (state.best->version == picked->version)
    throw input_error("the version of round {} is the best already", round);
  return {new_message_id(), round,         picked->version, picked->kit,
          picked->goals,    picked->tests, picked->tuning,  *picked->measured};
}

event event_for(const run_story& story, const person_choice& choice) {
  const auto& [kind, round, shown] = choice;
  const auto& state = story.state();
  const auto& details = story.round(round).details;
  if (shown && *shown != details.candidate.version)
    throw input_error("the version of round {} is not the one that you were shown; look again",
                      round);
  const bool is_asked =
      state.round && state.round->number == round && (details.approved || awaits_approval(state));
  if (is_asked || kind == choice_kind::approve || kind == choice_kind::refuse)
    return answer_to(story, round, kind != choice_kind::refuse);
  // Whoever means to approve with 'rgc pick' may not know that the round has been refused since.
  if (details.approved == false && kind != choice_kind::overrule)
    throw answered_already(round, false);
  return pick_of(story, round);
}

/// Sees the verdict journalled that a choice has made due. A round that was displaced under a live
/// run may have work under way, which is not waited for.
void await_verdict(run_story& story) {
  const auto is_settled = [&] {
    story.catch_up();
    const auto& state = story.state();
    return !verdict_of_person(state) || (state.round->displaced && story.log().owned_elsewhere());
  };
  have_owner_do(story.log(), is_settled, [](journal& owned) {
    if (const auto due = verdict_of_person(replay(owned))) {
      owned.append(encode_event(*due));
      remove_tree(owned.folder() / "calls");
    }
  });
}

} // namespace

void deliver(const journal& log, const event& fact, std::string_view attachment) {
  const auto message = spool(log.folder(), new_message_id(), fact, attachment);
  have_owner_do(
      log, [&] { return !fs::exists(message); },
      [](journal& owned) { take_spooled_preferences(owned.folder().string(), owned); });
}

preference_stated preference_from(std::string_view text) {
  constexpr std::size_t longest_preference = 8000;
  preference_stated said{new_message_id(), std::string{trimmed(text)}};
  if (said.text.empty() || said.text.size() > longest_preference)
    throw input_error("a preference must have from 1 to {} bytes", longest_preference);
  if (!is_utf8(said.text))
    throw input_error("a preference must be UTF-8 text; set the terminal to UTF-8");
  return said;
}

choice_made make_choice(const fs::path& run, const person_choice& choice) {
  run_story story{open_run(run.string(), open_as::reader)};
  const auto& state = story.state();
  const auto fact = event_for(story, choice);
  const auto open_round = state.round ? std::optional{state.round->number} : std::nullopt;
  deliver(story.log(), fact);
  await_verdict(story);

  const int round = choice.round;
  const auto& details = story.round(round).details;
  choice_made made{round, details.candidate.version, "picked", state.best.value().version};
  if (const auto* answer = std::get_if<approval_given>(&fact)) {
    // Of two people who answer at once, the first in the journal counts.
    if (details.displaced)
      throw input_error("a person picked another version in the meantime, so round {} is abandoned",
                        round);
    if (details.approved != answer->approved)
      throw answered_already(round, !answer->approved);
    made.decision = answer->approved ? "approved" : "refused";
    made.message = fmt::format("Round {} is {}. The best version {} {}.", round, made.decision,
                               answer->approved ? "is now" : "is still", made.best.brief());
    return made;
  }
  made.message =
      fmt::format("The version of round {}, {}, is now the best.", round, made.version.brief());
  if (open_round)
    made.message += fmt::format(" Round {} started from another, and {} abandoned.", *open_round,
                                state.rounds_done() >= *open_round ? "is" : "will be");
  return made;
}

void stop_owner(const journal& log, const std::string& reason) {
  const auto id = new_message_id();
  fs::path request;
  // An owner that is still starting up drops requests, as meant for the one before it.
  wait_on_owner(log.folder(), log, [&] {
    if (log.owned_elsewhere() && !fs::exists(request))
      request = spool(log.folder(), id, run_ended{end_cause::asked, reason});
    return false;
  });
  fs::remove(request);
}

} // namespace rgc
