#include "runtime/web/run_view.hpp"

#include "actors/rules/close_round.hpp"
#include "actors/rules/feedback.hpp"
#include "actors/rules/next_step.hpp"
#include "engines/agents/inbox.hpp"
#include "messages/text.hpp"
#include "runtime/display/figures.hpp"
#include "runtime/display/terminal.hpp"
#include "runtime/run_account.hpp"
#include "runtime/version_changes.hpp"
#include "runtime/web/agreement.hpp"
#include "runtime/web/replies.hpp"
#include "runtime/web/report_view.hpp"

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
  return {{"name", name},
          {"pinned", name},
          {"version", side->version},
          {"report", report_view(side->measured->report)},
          {"episodes", side->measured->episodes},
          {"evidence", side->measured->evidence}};
}

json end_view(const std::string& name, const std::optional<version_account>& end) {
  if (!end)
    return nullptr;
  auto view = side_view(name, end->played);
  view.update({{"pinned", end->side}, {"round", end->round}});
  return view;
}

json spending_view(const spending_table& parts) {
  json view = json::object();
  for (const auto& [role, spent] : parts)
    view[role] = figures_of(spent);
  return view;
}

/// What the charts draw for each persona. There may be thousands of rounds.
json points_of(const play_report& report) {
  json points = json::object();
  for (const auto& [who, played] : report.personas) {
    const auto median = [&numbers = played.numbers](const std::string& name) {
      return numbers.contains(name) ? json(numbers.at(name).median) : json();
    };
    points[who] = {{"wins", played.win_rate},
                   {"interval", played.win_rate_interval},
                   {"game_seconds", median("game_seconds")},
                   {"progress", median("progress")},
                   {"text", figures_of(played)}};
  }
  return points;
}

json round_line(const run_story& story, const round_account& account) {
  const auto& told = story.round(account.round);
  const auto& round = told.details;
  json line{{"round", account.round},
            {"fate", account.fate},
            {"label", account.label},
            {"reason", abridged(account.reason, longest_line)},
            {"is_kept", account.is_kept},
            {"hypothesis", round.plan ? abridged(round.plan->hypothesis, longest_line) : ""},
            {"cost", account.spent.calls > 0 ? cost_text(account.spent) : ""}};
  const auto* held = measured_contest(round);
  if (held == nullptr || is_under_seal(story.state(), account.round))
    return line;
  const auto& kit = held->policies ? held->policies->candidate : round.candidate.kit;
  line.update({{"figures", points_of(held->rollouts->candidate.report)},
               {"evidence", held->rollouts->candidate.evidence},
               {"has_new_policy", told.started_from && told.started_from->kit != kit}});
  return line;
}

json card_view(const run_story& story, const run_account& account) {
  const auto& state = story.state();
  json fates = json::array();
  const std::span rounds{account.rounds};
  for (const auto& told : rounds.last(std::min(rounds.size(), verdicts_on_a_card)))
    fates.push_back(told.fate);
  const auto calls = waiting_calls(story.log().folder() / "calls");
  const auto& budget = state.settings.budget.cost_usd;
  const auto spent = total_with_open_call(state);
  return {
      {"state", account.now.state},
      {"reason", account.now.reason},
      {"carry_on", account.carry_on},
      {"rounds_done", state.rounds_done()},
      {"rounds_planned", state.settings.rounds},
      {"promoted", count_of(account.rounds, round_fate::promoted)},
      {"undone", count_of(account.rounds, round_fate::undone)},
      {"fates", std::move(fates)},
      {"faults", account.faults},
      {"spent", spent},
      {"cost", cost_text(spent)},
      {"budget", budget ? money_text(*budget) : ""},
      {"time", clock_time(state.active_seconds)},
      {"evidence", account.after ? json(account.after->played.measured->evidence) : json()},
      {"approval", awaits_approval(state) ? json{{"round", state.round->number},
                                                 {"version", state.round->candidate.version}}
                                          : json()},
      {"call", calls.empty() ? json() : json{{"role", calls[0].role}, {"task", calls[0].task}}}};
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

json people_view(const run_story& story, const run_account& account) {
  const auto& people = story.state().people;
  const auto with_rounds = [&](const auto& events) {
    json list = json::array();
    for (const auto& each : events)
      list.emplace_back(each)["round"] = story.round_that_made(each.version);
    return list;
  };
  return {{"picks", people.picks},
          {"pick_sentences", account.picks},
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
  if (name == "best")
    side = story.state().best;
  else if (name == "first" && story.state().first)
    side = account_of(story, "").before->played;
  else if (rest == "-candidate" || rest == "-incumbent")
    side = rest == "-candidate" ? story.round(round).candidate() : story.round(round).incumbent();
  if (!side || !side->measured)
    throw not_found("the run has not played that version");
  return *side;
}

json run_card(const run_story& story) {
  return card_view(story, account_of(story, story.log().folder()));
}

json run_overview(const run_story& story, const std::string& folder) {
  const auto& state = story.state();
  const auto account = account_of(story, folder);
  auto view = card_view(story, account);
  auto& rounds = view["rounds"] = json::array();
  for (const auto& told : account.rounds)
    rounds.push_back(round_line(story, told));
  view.update({{"brief", state.settings.brief},
               {"viewport", state.settings.game.viewport},
               {"targets", state.settings.targets},
               {"tuner_designs", is_tuner(state.settings.agents.designer)},
               {"spent_by_role", spending_view(state.spent)},
               {"first", end_view("first", account.before)},
               {"best", end_view("best", account.after)},
               {"caveat", account.caveat},
               {"issues", issues_view(story)},
               {"preferences", preferences_for_designer(state)},
               {"people", people_view(story, account)}});
  return view;
}

json round_view(const run_story& story, int number) {
  const auto& state = story.state();
  const auto& told = story.round(number);
  const auto& round = told.details;
  // The overview has its line, which changes when later rounds or picks do.
  json view{
      {"plan", round.plan}, {"spent", spending_view(round.spent)}, {"reviews", json::array()}};
  auto& balance = view["balance"] = json::array();
  for (const auto& each : round.plan ? round.plan->balance : std::vector<target>{})
    balance.push_back({{"name", each.name}, {"band", band_text(each.name, {each.min, each.max})}});
  if (const auto record = std::ranges::lower_bound(state.history, number, {}, &round_record::round);
      record != state.history.end() && record->reason.size() > longest_line)
    view["whole_reason"] = record->reason;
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
