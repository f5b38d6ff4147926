#include "runtime/steering.hpp"

#include "actors/rules/next_step.hpp"
#include "messages/errors.hpp"
#include "messages/saved_text.hpp"
#include "messages/text.hpp"
#include "runtime/run_folder.hpp"
#include "runtime/spool.hpp"

namespace rgc {

void deliver(const journal& log, const event& fact, std::string_view attachment) {
  const auto folder = log.folder().string();
  const auto message = spool(folder, new_message_id(), fact, attachment);
  const auto is_taken = [&] { return !fs::exists(message); };
  for (wait_on_owner(folder, log, is_taken); !is_taken(); wait_on_owner(folder, log, is_taken)) {
    try {
      take_spooled_preferences(folder, *open_run(folder, open_as::owner));
    } catch (const input_error&) {
      // Someone else became the owner first, and takes the message too.
      if (!log.owned_elsewhere() && !is_taken())
        throw;
    }
  }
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

event pick_of(const run_story& story, int round) {
  const auto& state = story.state();
  const auto picked = story.round(round).candidate();
  if (state.round && state.round->number == round) {
    if (!awaits_approval(state))
      throw input_error("round {} is not finished; pick it once it has a verdict", round);
    return approval_given{new_message_id(), round, true};
  }
  const auto record = std::ranges::find(state.history, round, &round_record::round);
  if (!picked || record->candidate != picked->version)
    throw input_error("round {} made no version that could be played: {}", round, record->reason);
  if (!state.best)
    throw input_error("the run has no playable version yet, so there is no verdict to overrule");
  if (state.best->version == picked->version)
    throw input_error("the version of round {} is the best already", round);
  return version_picked{new_message_id(), round,         picked->version, picked->kit,
                        picked->goals,    picked->tests, picked->tuning,  *picked->measured};
}

approval_given refusal_of(const run_state& state, int round) {
  if (!awaits_approval(state) || state.round->number != round)
    throw input_error("round {} is not waiting for approval; to undo a promotion, pick an earlier "
                      "round",
                      round);
  return {new_message_id(), round, false};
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
