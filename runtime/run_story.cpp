#include "runtime/run_story.hpp"

#include "actors/journal_fold.hpp"
#include "actors/rules/close_round.hpp"
#include "actors/rules/next_step.hpp"
#include "messages/errors.hpp"

#include <algorithm>
#include <ranges>

namespace rgc {

std::optional<edition> round_story::candidate() const {
  const auto* last = measured_contest(details);
  if (last == nullptr)
    return std::nullopt;
  auto played = details.candidate;
  played.measured = last->rollouts->candidate;
  if (last->policies)
    played.kit = last->policies->candidate;
  return played;
}

std::optional<edition> round_story::incumbent() const {
  const auto* last = measured_contest(details);
  if (last == nullptr || !started_from || !last->rollouts->opponent)
    return std::nullopt;
  return edition{.version = started_from->version,
                 .kit = last->policies ? last->policies->opponent : started_from->kit,
                 .measured = last->rollouts->opponent};
}

std::optional<favourite> round_story::reviewer_preferred() const {
  std::set<favourite> opinions;
  for (const auto& held : details.contests)
    for (const auto& ballot : held.votes)
      if (!held.against_anchor)
        opinions.insert(ballot.prefers_candidate()  ? favourite::candidate
                        : ballot.prefers_opponent() ? favourite::incumbent
                                                    : favourite::neither);
  if (opinions.empty())
    return std::nullopt;
  return opinions.size() == 1 ? *opinions.begin() : favourite::neither;
}

bool is_under_seal(const run_state& state, int round) {
  return state.round && state.round->number == round &&
         state.settings.agents.reviewer.agent == "inbox" && !awaits_approval(state);
}

run_story::run_story(std::shared_ptr<journal> log, std::uint64_t last_event)
    : log_(std::move(log)), last_event_(last_event) {
  read_on();
}

void run_story::catch_up() {
  log_->catch_up();
  if (log_->head().events > state_.events)
    read_on();
}

void run_story::read_on() {
  for_each_event(
      *log_,
      [&](const journal_record& record, const event& fact) {
        if (record.seq <= last_event_)
          take(fact, record.time());
      },
      state_.events + 1);
  if (state_.round)
    rounds_[state_.round->number].details = *state_.round;
}

void run_story::take(const event& fact, const event_time& time) {
  const bool closes = std::holds_alternative<round_decided>(fact);
  if (closes)
    rounds_[state_.round.value().number].details = as_decided(state_);
  fold(state_, fact, time);
  if (closes) {
    for (const auto& open : std::views::reverse(state_.open_issues))
      if (!issues_.emplace(open.id, open).second)
        break;
  } else if (const auto* started = std::get_if<round_started>(&fact); started && state_.best) {
    rounds_[started->round].started_from = {state_.best->version, state_.best->kit};
  } else if (const auto* receipt = std::get_if<call_received>(&fact)) {
    std::size_t votes = 0;
    for (const auto& held : state_.round->contests)
      votes += held.votes.size();
    rounds_[state_.round->number].review_folders.resize(votes, receipt->files);
  }
}

const round_story& run_story::round(int number) const {
  const auto found = rounds_.find(number);
  if (found == rounds_.end())
    throw input_error("the run has no round {}; see 'rgc status'", number);
  return found->second;
}

std::optional<int> run_story::round_that_made(const version_id& version) const {
  for (const auto& [number, each] : std::views::reverse(rounds_))
    if (each.details.candidate.version == version && measured_contest(each.details) != nullptr)
      return number;
  return std::nullopt;
}

} // namespace rgc
