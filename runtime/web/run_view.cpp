#include "runtime/web/run_view.hpp"

#include "actors/rules/close_round.hpp"
#include "actors/rules/feedback.hpp"
#include "actors/rules/next_step.hpp"
#include "engines/agents/inbox.hpp"
#include "messages/text.hpp"
#include "runtime/display/run_status.hpp"
#include "runtime/version_changes.hpp"
#include "runtime/web/agreement.hpp"
#include "runtime/web/replies.hpp"

#include <charconv>
#include <ranges>
#include <span>

namespace rgc {
namespace {

constexpr std::size_t verdicts_on_a_card = 24;
constexpr std::size_t longest_line = 240;

json side_view(const std::string& name, const std::optional<edition>& side) {
  if (!side || !side->measured)
    return nullptr;
  json view = *side->measured;
  view.update({{"name", name}, {"version", side->version}});
  return view;
}

const round_record* record_of(const run_state& state, int round) {
  const auto found = std::ranges::lower_bound(state.history, round, {}, &round_record::round);
  return found == state.history.end() || found->round != round ? nullptr : &*found;
}

/// Whoever answers an `inbox` review may be the one who looks, and must not learn which is new.
bool is_under_seal(const run_state& state, int round) {
  return state.round && state.round->number == round &&
         state.settings.agents.reviewer.agent == "inbox" && !awaits_approval(state);
}

/// Win rate, its interval, and the medians of play time and progress. There may be thousands.
json figures_of(const play_report& report) {
  json figures = json::object();
  for (const auto& [who, played] : report.personas) {
    const auto median = [&numbers = played.numbers](const std::string& name) {
      return numbers.contains(name) ? json(numbers.at(name).median) : json();
    };
    figures[who] = json::array(
        {played.win_rate, played.win_rate_interval, median("game_seconds"), median("progress")});
  }
  return figures;
}

json round_line(const run_state& state, int number, const round_story& told) {
  const auto& round = told.details;
  json line{{"round", number},
            {"hypothesis", round.plan ? abridged(round.plan->hypothesis, longest_line) : ""},
            {"cost_usd", total_of(round.spent).usage.cost_usd},
            {"verdict", "open"}};
  if (const auto* record = record_of(state, number)) {
    line["verdict"] = record->verdict;
    line["reason"] = abridged(record->reason, longest_line);
    line["reverted"] = record->reverted_to.has_value();
  }
  if (const auto* held = measured_contest(round); held && !is_under_seal(state, number)) {
    line["figures"] = figures_of(held->rollouts->candidate.report);
    line["evidence"] = held->rollouts->candidate.evidence;
  }
  return line;
}

json issues_view(const run_story& story) {
  json open = json::array();
  json fixed = json::array();
  const auto entry = [](const tracked_issue& tracked) {
    json view = tracked.issue;
    view["id"] = tracked.id;
    return view;
  };
  // A long run has thousands, and the page shows the newest.
  constexpr std::size_t most_shown = 100;
  const auto& state = story.state();
  for (const auto& tracked : state.open_issues | std::views::reverse | std::views::take(most_shown))
    open.push_back(entry(tracked));
  std::size_t fixed_count = 0;
  for (const auto& record : std::views::reverse(state.history))
    for (const auto& id : record.fixed_issues)
      if (++fixed_count <= most_shown)
        fixed.emplace_back(entry(story.issues().at(id)))["fixed_in"] = record.round;
  return {{"open", std::move(open)},
          {"fixed", std::move(fixed)},
          {"open_count", state.open_issues.size()},
          {"fixed_count", fixed_count}};
}

json people_view(const run_story& story) {
  const auto& people = story.state().people;
  const auto with_rounds = [&](const auto& events) {
    json list = json::array();
    for (const auto& each : events)
      list.emplace_back(each)["round"] = story.round_that_made(each.version);
    return list;
  };
  return {{"picks", people.picks},
          {"votes", people.votes},
          {"ratings", with_rounds(people.ratings)},
          {"plays", with_rounds(people.plays)},
          {"agreement", agreement_in(story)}};
}

json reviews_of(const round_story& told) {
  json reviews = json::array();
  for (const auto& held : told.details.contests)
    for (const auto& ballot : held.votes) {
      json view = ballot;
      const auto& played = held.rollouts.value();
      view.update({{"against_anchor", held.against_anchor},
                   {"folder", told.review_folders.at(reviews.size())},
                   {"candidate_evidence", played.candidate.evidence},
                   {"opponent_evidence", played.opponent.value().evidence}});
      reviews.push_back(std::move(view));
    }
  return reviews;
}

} // namespace

edition side_named(const run_story& story, const std::string& name) {
  std::optional<edition> side;
  int round = 0;
  const std::string_view rest{std::from_chars(name.data(), name.data() + name.size(), round).ptr};
  if (name == "best" || name == "first")
    side = name == "best" ? story.state().best : story.state().first;
  else if (rest == "-candidate" || rest == "-incumbent")
    side = rest == "-candidate" ? story.round(round).candidate() : story.round(round).incumbent();
  if (!side || !side->measured)
    throw not_found("the run has not played that version");
  return *side;
}

json run_card(const run_story& story) {
  const auto& state = story.state();
  const auto now = with_progress(standing_of(state, story.log().owned_elsewhere()),
                                 read_progress(story.log().folder()));
  json verdicts = json::array();
  const std::span history{state.history};
  for (const auto& record : history.last(std::min(history.size(), verdicts_on_a_card)))
    verdicts.push_back(record.verdict);
  const auto calls = waiting_calls(story.log().folder() / "calls");
  const auto* measured = state.best && state.best->measured ? &*state.best->measured : nullptr;
  return {
      {"state", now.state},
      {"reason", now.reason},
      {"rounds_done", state.rounds_done()},
      {"rounds_planned", state.settings.rounds},
      {"promoted", std::ranges::count(history, verdict::promoted, &round_record::verdict)},
      {"verdicts", std::move(verdicts)},
      {"spent", total_with_open_call(state)},
      {"budget_usd", state.settings.budget.cost_usd},
      {"seconds", state.active_seconds},
      {"evidence", measured ? json(measured->evidence) : json()},
      {"approval", awaits_approval(state) ? json(state.round->number) : json()},
      {"call", calls.empty() ? json() : json{{"role", calls[0].role}, {"task", calls[0].task}}}};
}

json run_overview(const run_story& story) {
  const auto& state = story.state();
  auto view = run_card(story);
  auto& rounds = view["rounds"] = json::array();
  for (const auto& [number, told] : story.rounds())
    rounds.push_back(round_line(state, number, told));
  view.update(
      {{"brief", state.settings.brief},
       {"viewport", state.settings.game.viewport},
       {"targets", state.settings.targets},
       {"tuner_designs", is_tuner(state.settings.agents.designer)},
       {"spent_by_role", state.spent},
       {"first", side_view("first", state.first)},
       {"best", side_view("best", state.best)},
       {"best_round", state.best ? story.round_that_made(state.best->version) : std::nullopt},
       {"first_round", state.first ? story.round_that_made(state.first->version) : std::nullopt},
       {"issues", issues_view(story)},
       {"preferences", preferences_for_designer(state)},
       {"people", people_view(story)}});
  return view;
}

json round_view(const run_story& story, int number) {
  const auto& state = story.state();
  const auto& told = story.round(number);
  const auto& round = told.details;
  auto view = round_line(state, number, told);
  view.update({{"plan", round.plan}, {"spent", round.spent}, {"reviews", json::array()}});
  if (const auto* record = record_of(state, number))
    view["reason"] = record->reason;
  if (is_under_seal(state, number))
    return view;
  const bool made_one = number == 0 || round.build || round.balanced;
  view.update({{"build", round.build},
               {"balanced", round.balanced},
               {"problem", round.check ? round.check->problem : ""},
               {"repairs", round.repairs},
               {"repair_requests", round.repair_requests},
               {"goals", round.candidate.goals},
               {"version", made_one ? json(round.candidate.version) : json()},
               {"started_from", told.started_from ? json(told.started_from->version) : json()},
               {"candidate", side_view(fmt::format("{}-candidate", number), told.candidate())},
               {"incumbent", side_view(fmt::format("{}-incumbent", number), told.incumbent())},
               {"reviews", reviews_of(told)}});
  return view;
}

std::string diff_view(const run_story& story, const std::string& before, const std::string& after) {
  constexpr std::size_t longest_diff = std::size_t{2} << 20;
  auto diff = unified_diff(story.log().blobs(), story.state(), {before == "nothing" ? "" : before},
                           {after});
  if (diff.size() > longest_diff)
    diff = diff.substr(0, diff.rfind('\n', longest_diff) + 1) +
           "diff --git a/… b/…\nThe rest is too long to show here; 'rgc diff' prints all of it.\n";
  return diff;
}

} // namespace rgc
