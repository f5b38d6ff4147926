#include "actors/playtest/playtest.hpp"

#include "actors/playtest/blank_screen.hpp"
#include "actors/playtest/fault_text.hpp"
#include "actors/playtest/input_sequence.hpp"
#include "actors/playtest/soft_lock.hpp"
#include "actors/playtest/verification.hpp"
#include "actors/playtest/wrong_case.hpp"
#include "actors/rules/play_statistics.hpp"

#include <algorithm>
#include <future>

namespace rgc {
namespace {

constexpr int idle_episodes = 6;
constexpr std::size_t most_findings_of_faults = 20;
constexpr std::size_t routes_shown_to_explorer = 4;

sighting sighting_in(const played_episode& where, finding_kind kind, std::string message,
                     int episodes = 1) {
  return {{kind, std::move(message), where.summary.seed, where.summary.persona, episodes}, &where};
}

std::vector<sighting> fault_sightings(const rollouts& played) {
  std::vector<sighting> sightings;
  for (const auto& each : played.episodes) {
    if (!each.summary.fault)
      continue;
    const auto cause = each.fault.value_or(
        fault{finding_kind::soft_lock,
              "the game has reported no outcome, and no input moves it on any more"});
    auto same = std::ranges::find_if(sightings, [&](const sighting& seen) {
      return seen.what.kind == cause.kind && seen.what.message == cause.message;
    });
    // Past the limit, messages that differ in every episode count towards the first from their
    // line.
    if (same == sightings.end() && sightings.size() >= most_findings_of_faults)
      same = std::ranges::find_if(sightings, [&](const sighting& seen) {
        return seen.what.kind == cause.kind &&
               place_of({.stack = seen.what.stack}) == place_of(cause);
      });
    if (same != sightings.end())
      ++same->what.episodes;
    else
      sightings.emplace_back(sighting_in(each, cause.kind, cause.message)).what.stack = cause.stack;
  }
  return sightings;
}

void add_wrong_case_sightings(std::vector<sighting>& sightings, const rollouts& played) {
  for (const auto& [path, load] : played.tally.failed_loads)
    if (auto message = wrong_case_in(played.plan.game, path)) {
      const auto first = std::ranges::find(
          played.episodes, std::pair{load.seed, load.persona}, [](const played_episode& each) {
            return std::pair{each.summary.seed, each.summary.persona};
          });
      sightings.push_back(
          sighting_in(*first, finding_kind::wrong_case, std::move(*message), load.episodes));
    }
}

std::optional<sighting> idle_win(const play_function& play, const rollouts& played) {
  const auto& plan = played.plan;
  // A game that hangs, or that never says how it ended, has nothing to tell an idle player.
  if (std::ranges::all_of(played.episodes,
                          [](const auto& each) { return each.fault || !each.observable; }))
    return std::nullopt;
  const int episodes = std::clamp(played.count, 2, idle_episodes) / 2 * 2;
  std::vector<episode_request> requests;
  requests.reserve(idle_episodes);
  for (int index = 0; index < episodes; ++index)
    requests.push_back(idle_request(plan, plan.first_seed + index));
  const auto is_win = [](const auto& result) { return result && result->outcome == outcome::won; };
  const auto middle = requests.begin() + episodes / 2;
  auto results = played.play_inputs(play, {requests.begin(), middle}, idle_episodes);
  // Without a win in the first half, there cannot be enough.
  if (std::ranges::any_of(results, is_win))
    std::ranges::move(played.play_inputs(play, {middle, requests.end()}, idle_episodes),
                      std::back_inserter(results));
  const auto wins = static_cast<int>(std::ranges::count_if(results, is_win));
  // A lucky win now and then is no fault of the game.
  if (wins * 2 <= episodes)
    return std::nullopt;
  const auto first = std::ranges::find_if(results, is_win);
  return sighting{{finding_kind::wins_idle,
                   fmt::format("a player who does nothing wins {} of {} episodes", wins, episodes),
                   requests[static_cast<std::size_t>(first - results.begin())].seed,
                   persona::expert, wins},
                  nullptr,
                  tidied((*first)->inputs)};
}

/// The episode that lies furthest on the side on which the target was missed.
const played_episode& example_of_miss(const rollouts& played, const target_report& missed) {
  const auto what = measure_of({missed.name});
  const double direction = *missed.value > missed.band[1] ? 1 : -1;
  return *std::ranges::max_element(played.episodes, {}, [&](const played_episode& each) {
    const auto values = samples_of(what, {each.summary});
    return std::tuple{!values.empty(), !each.summary.fault,
                      values.empty() ? 0 : direction * values.front()};
  });
}

void add_statistical_sightings(std::vector<sighting>& sightings, const play_report& report,
                               const rollouts& played) {
  const int sound_episodes = report.episodes() - report.faulty_episodes();
  if (played.plan.winnable && played.plan.game.policy && report.wins() == 0 && sound_episodes > 0) {
    const auto furthest = std::ranges::max_element(played.episodes, {}, [](const auto& each) {
      return std::tuple{!each.summary.fault, standing_of(each.summary), each.summary.persona};
    });
    sightings.push_back(sighting_in(*furthest, finding_kind::never_won,
                                    fmt::format("none of {} episodes was won", report.episodes()),
                                    report.episodes()));
  }
  for (const auto& each : report.targets) {
    if (each.result != target_result::missed)
      continue;
    const auto& example = example_of_miss(played, each);
    sightings.push_back(sighting_in(example, finding_kind::target_missed,
                                    fmt::format("{} is {:.4g}, outside [{}, {}]", each.name,
                                                *each.value, each.band[0], each.band[1]),
                                    report.personas.at(name_of(example.summary.persona)).episodes));
  }
}

std::optional<sighting> blank_screen_in(const play_function& play, const rollouts& played,
                                        const verification& checked) {
  constexpr int most_suspects = 3;
  int suspects = 0;
  for (std::size_t index = 0; index < checked.films.size() && suspects < most_suspects; ++index) {
    const auto& film = checked.films[index];
    const auto& original = played.episodes[checked.exhibits[index].index];
    suspects += std::ranges::any_of(film.pictures, &picture::blank) ? 1 : 0;
    if (auto inputs = inputs_to_blank_screen(play, played, original.game_slot(), film)) {
      auto seen = sighting_in(original, finding_kind::blank_screen,
                              "the screen is one flat colour while the game is being played");
      seen.inputs = std::move(inputs);
      return seen;
    }
  }
  return std::nullopt;
}

/// Gives nothing if a shortcut has changed a result, and then leaves `played` to start again with
/// fewer. `meanwhile` runs beside the replays, which have too few jobs to keep the workers busy.
std::optional<verification> verify_or_clear(const play_function& play, rollouts& played,
                                            const std::function<void()>& meanwhile) {
  mark_soft_locks(play, played);
  auto other_work = std::async(std::launch::async, meanwhile);
  auto checked = verify(play, played);
  other_work.get();
  const auto safer = safer_path(play, played, checked);
  if (!safer)
    return checked;
  played.start_again(*safer);
  return std::nullopt;
}

/// What single episodes showed.
std::vector<sighting> sightings_of(const play_function& play, const rollouts& played,
                                   const verification& checked) {
  auto sightings = fault_sightings(played);
  add_wrong_case_sightings(sightings, played);
  if (checked.contradicted != nullptr)
    sightings.push_back(sighting_of_contradiction(play, played, checked));
  if (auto blank = blank_screen_in(play, played, checked))
    sightings.push_back(std::move(*blank));
  return sightings;
}

void add_findings(const play_function& play, const rollouts& played,
                  const std::vector<sighting>& sightings, playtest_result& result) {
  for (auto& each : document(play, played, sightings, result.evidence)) {
    result.report.findings.push_back(each.what);
    result.findings.push_back(std::move(each));
  }
}

/// All that does not wait for the replays: statistics, their findings, and insight.
playtest_result appraise(const play_function& play, const rollouts& played) {
  auto result = numbers_of(played);
  const auto& report = result.report;
  std::vector<sighting> sightings;
  if (auto idle = idle_win(play, played))
    sightings.push_back(std::move(*idle));
  add_statistical_sightings(sightings, report, played);
  add_findings(play, played, sightings, result);
  result.insight = insight_into(play, played);
  return result;
}

} // namespace

playtest_result numbers_of(const rollouts& played) {
  playtest_result result{report_on(played.summaries(), played.plan.targets, played.plan.goals,
                                   played.plan.trusts_identical)};
  auto& report = result.report;
  report.shortcuts = played.path.shortcuts;
  report.skipped = std::max(0, played.count * static_cast<int>(played.plan.personas.size()) -
                                   report.episodes_with_scenarios());
  return result;
}

std::optional<playtest_result> try_to_conclude(const play_function& play, rollouts& played) {
  playtest_result result;
  const auto verified = verify_or_clear(play, played, [&] { result = appraise(play, played); });
  if (!verified)
    return std::nullopt;
  const auto& checked = *verified;
  result.report.replayed = static_cast<int>(checked.films.size());
  for (std::size_t index = 0; index < checked.films.size(); ++index)
    result.evidence.merge(files_of(played, checked.exhibits[index], checked.films[index]));
  result.insight.unfilmed =
      static_cast<int>(std::ranges::count_if(checked.films, &episode::lacks_pictures));
  result.evidence["insight.json"] = json_text(result.insight, 1) + "\n";
  const auto statistical = std::ssize(result.findings);
  add_findings(play, played, sightings_of(play, played, checked), result);
  // What single episodes showed comes first.
  std::ranges::rotate(result.findings, result.findings.begin() + statistical);
  std::ranges::rotate(result.report.findings, result.report.findings.begin() + statistical);
  return result;
}

playtest_result conclude(const play_function& play, rollouts& played) {
  for (const int count = played.count;; played.extend_to(play, count))
    if (auto result = try_to_conclude(play, played))
      return std::move(*result);
}

rollouts explore_beside(const play_function& play, const rollouts& by_policy, int episodes,
                        playtest_result& result) {
  rollouts explored{by_policy.plan, by_policy.path, by_policy.is_proven};
  explored.on_episode = by_policy.on_episode;
  auto& plan = explored.plan;
  plan.game.policy.reset();
  plan.personas = {persona::expert};
  plan.first_seed = plan.first_seed + by_policy.count;
  plan.exhibits = false;
  // The strongest persona's come last.
  for (auto each = by_policy.episodes.rbegin();
       each != by_policy.episodes.rend() && plan.known_routes.size() < routes_shown_to_explorer;
       ++each)
    if (!each->fault)
      plan.known_routes.push_back(
          replay_request(plan, each->game_slot(), by_policy.record_of(*each).inputs));
  std::optional<verification> checked;
  while (!checked) {
    explored.extend_to(play, episodes);
    checked = verify_or_clear(play, explored, [] {});
  }
  auto sightings = sightings_of(play, explored, *checked);
  std::erase_if(sightings, [&](const sighting& seen) {
    return std::ranges::any_of(result.report.findings, [&](const finding& known) {
      return known.kind == seen.what.kind &&
             (known.message == seen.what.message || known.kind == finding_kind::not_reproducible);
    });
  });
  explored.plan.exhibits = by_policy.plan.exhibits;
  add_findings(play, explored, sightings, result);
  result.insight.explorer = explored.explorer->summary();
  result.insight.missing.merge(std::set{explored.tally.missing});
  result.evidence["insight.json"] = json_text(result.insight, 1) + "\n";
  return explored;
}

} // namespace rgc
