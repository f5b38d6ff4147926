// An input is a line with the number of an event of a stored run, and then lines of events that
// follow that one instead.
#include "actors/audit/agreement.hpp"
#include "actors/audit/step_check.hpp"
#include "actors/journal_fold.hpp"
#include "actors/rules/feedback.hpp"
#include "actors/rules/next_step.hpp"
#include "messages/text.hpp"
#include "runtime/display/event_text.hpp"
#include "tests/fuzz/fuzz_target.hpp"

namespace rgc::testing {
namespace {

struct stored_history {
  std::vector<std::string> events;
  /// The state before each.
  std::vector<run_state> states;
};

const stored_history& history_to_vary() {
  static const auto history = [] {
    stored_history made;
    run_state state;
    for_each_event(journal{RGC_SOURCE "/tests/fixtures/stored-runs/format-1", open_as::reader},
                   [&](const journal_record& record, const event& fact) {
                     made.events.emplace_back(record.event);
                     made.states.push_back(state);
                     fold(state, fact, {1});
                   });
    return made;
  }();
  return history;
}

std::vector<std::string> event_samples() {
  const auto& events = history_to_vary().events;
  std::vector<std::string> samples;
  for (std::size_t place = 0; place < events.size(); ++place) {
    samples.push_back(fmt::format("{}\n{}", place, events[place]));
    samples.push_back(fmt::format("{}\n{}", place, events[place * 37 % events.size()]));
  }
  boost::mp11::mp_for_each<event>([&](const event& blank) {
    samples.push_back(fmt::format("30\n{}", json_text(encode_event(blank))));
  });
  return samples;
}

/// A refusal is an exception, which the readers of a journal report as damage.
bool succeeds(const std::function<void()>& work) try {
  work();
  return true;
} catch (const std::exception&) {
  return false;
}

bool take_events(std::string_view input) {
  if (const auto record = split_record(input))
    require(input.find(record->event) != input.npos, "a record holds its event");
  const auto lines = split_lines(input);
  const auto& states = history_to_vary().states;
  const auto place = lines.empty() ? 0 : number_in(lines.front()).value_or(0);
  auto state = states[static_cast<std::size_t>(
      std::clamp(place, 0.0, static_cast<double>(states.size() - 1)))];
  for (const auto line : lines | std::views::drop(1)) {
    event fact;
    if (!succeeds([&] { fact = decode_stored_event(line); }))
      return false;
    require(encode_event(fact) == encode_event(decode_event(json::parse(line))),
            "both decoders read an event alike");
    require(alike(fact, decode_stored_event(json_text(encode_event(fact)))),
            "an event comes back as it was stored");
    event_text(fact);
    claim_tally claims;
    succeeds([&] { check_step(state, fact, claims); });
    // Every command but the audit folds an event whether or not it is in its place.
    if (!succeeds([&] {
          fold(state, fact, {2});
          const auto due = next_step(state);
          if (const auto* work = std::get_if<stage>(&due))
            stage_text(state, *work);
          feedback_for_designer(state);
        }))
      return false;
  }
  return lines.size() > 1;
}

} // namespace

fuzz_target event_target() {
  return {event_samples, take_events};
}

} // namespace rgc::testing
