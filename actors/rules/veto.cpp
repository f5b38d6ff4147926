#include "actors/rules/veto.hpp"

#include "actors/playtest/fault_text.hpp"
#include "actors/rules/fault_weighing.hpp"
#include "actors/rules/play_statistics.hpp"
#include "actors/rules/statistics.hpp"
#include "messages/text.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace rgc {
namespace {

std::string episode_name(seed number, persona who) {
  return fmt::format("seed {}, persona {}", number_of(number), name_of(who));
}

std::string message_with_place(const finding& seen) {
  const auto place = place_of({seen.kind, seen.message, seen.stack});
  return place.empty() ? seen.message : fmt::format("{}, {}", seen.message, trimmed(place));
}

/// Looks for a veto in one measurement of a candidate.
struct veto_search {
  const rollouts_measured& played;
  int rules = 0;
  const play_report& report = played.candidate.report;

  veto veto_for(finding_kind kind, std::string_view comparison) const {
    const auto* seen = report.first_finding(kind);
    const auto blame = kind == finding_kind::policy_error ? veto::suspect::policy
                       : kind == finding_kind::never_won  ? veto::suspect::either
                                                          : veto::suspect::game;
    auto reason = fmt::format("{}{}", name_of(kind), comparison);
    if (seen != nullptr && rules >= 3)
      reason += fmt::format(" ({}): {}", episode_name(seen->seed, seen->persona),
                            message_with_place(*seen));
    else if (seen != nullptr)
      reason += fmt::format(" (seed {}): {}", number_of(seen->seed), seen->message);
    return {std::move(reason), blame};
  }

  bool is_uncovered(finding_kind kind) const {
    return std::ranges::count(played.uncovered_findings, kind) > 0;
  }

  /// Any game that mostly works is better than one that hardly ever does.
  bool mends_an_unplayable_game() const {
    const auto& weighed = played.weighing;
    return is_plainly_sounder(weighed) && weighed->in_opponent() * 10 >= weighed->pairs * 9 &&
           report.faulty_episodes() * 2 < report.episodes();
  }

  std::optional<veto> in_episodes() const {
    if (mends_an_unplayable_game())
      return std::nullopt;
    for (const auto& count : played.faults) {
      const int in_opponent = count.only_opponent + count.both;
      if (significantly_more(count.only_candidate, count.only_opponent) ||
          (looks_new(count) && count.further_opponent == 0))
        return veto_for(
            count.kind,
            fmt::format(
                " in {} of {} episodes{}", count.in_candidate(), report.episodes_with_scenarios(),
                played.opponent ? fmt::format(", against {} for the incumbent", in_opponent) : ""));
    }
    if (!breaks_sooner(played.weighing))
      return std::nullopt;
    return veto_for(std::ranges::max(played.faults, {}, &fault_count::in_candidate).kind,
                    fmt::format(" much sooner than the incumbent's own fault, in {} of {} episodes",
                                played.weighing->sooner, played.weighing->pairs));
  }

  /// These are findings about a whole version rather than about one episode.
  std::optional<veto> in_version() const {
    using enum finding_kind;
    for (const auto kind : {policy_error, blank_screen, wins_idle, not_reproducible}) {
      const bool counted = std::ranges::count(played.faults, kind, &fault_count::kind) > 0;
      const bool old = played.opponent && played.opponent->report.first_finding(kind) != nullptr;
      if (report.first_finding(kind) != nullptr && !counted && !old && !is_uncovered(kind))
        return veto_for(kind, "");
    }
    return std::nullopt;
  }

  /// They are counted, since mending some may let play reach others that were always there.
  std::optional<veto> in_names() const {
    const auto messages_in = [](const play_report& side) {
      std::set<std::string> messages;
      for (const auto& each : side.findings)
        if (each.kind == finding_kind::wrong_case)
          messages.insert(each.message);
      return messages;
    };
    const auto now = messages_in(report);
    const auto before = messages_in(played.opponent ? played.opponent->report : play_report{});
    if (now.size() <= before.size() || is_uncovered(finding_kind::wrong_case))
      return std::nullopt;
    std::vector<std::string> added;
    std::ranges::set_difference(now, before, std::back_inserter(added));
    return veto{fmt::format("wrong_case: {}", fmt::join(added, "; "))};
  }

  std::optional<veto> in_wins() const {
    const int before = played.opponent->report.wins();
    if (report.wins() > 0 || !significantly_more(before, 0))
      return std::nullopt;
    return veto{fmt::format("never_won: it was won in none of {} episodes, and the incumbent in {}",
                            report.episodes(), before),
                veto::suspect::either};
  }

  std::optional<veto> in_goals() const {
    for (const auto& before : played.opponent->report.goals) {
      const auto loss = std::ranges::find(played.lost_goals, before.goal, &lost_goal::goal);
      const bool is_explained = loss != played.lost_goals.end();
      if (!loses_goal(report, before) || (is_explained && loss->uncovered))
        continue;
      auto reason = fmt::format(
          "lost the acceptance goal {}: it passed in {} episodes, and in {} of the incumbent's",
          before.goal,
          std::ranges::find(report.goals, before.goal, &goal_report::goal)->episodes_passed,
          before.episodes_passed);
      if (is_explained)
        reason += fmt::format(" ({}): {}", episode_name(loss->seed, loss->persona), loss->account);
      return veto{std::move(reason), veto::suspect::either};
    }
    return std::nullopt;
  }

  std::optional<veto> in_targets() const {
    for (const auto& before : played.opponent->report.targets) {
      const auto after = std::ranges::find(report.targets, before.name, &target_report::name);
      if (after == report.targets.end() || before.result != target_result::met ||
          !has_left_band(*after) ||
          (played.weighing &&
           std::ranges::count(played.weighing->excused_targets, before.name) > 0))
        continue;
      auto reason =
          fmt::format("target_missed: {} left its band [{}, {}], which the incumbent meets",
                      before.name, before.band[0], before.band[1]);
      if (rules >= 3)
        reason += fmt::format(": it was {:.4g}, and is {}", before.value.value(),
                              after->value ? fmt::format("{:.4g}", *after->value) : "not observed");
      return veto{std::move(reason), veto::suspect::either};
    }
    return std::nullopt;
  }

  std::optional<veto> first() const {
    using self = veto_search;
    std::vector places{&self::in_episodes, &self::in_version, &self::in_names};
    if (played.opponent)
      places.insert(places.end(), {&self::in_wins, &self::in_goals, &self::in_targets});
    for (const auto place : places)
      if (auto found = (this->*place)())
        return found;
    return std::nullopt;
  }
};

} // namespace

bool looks_new(const fault_count& count) {
  return count.only_candidate > 0 && count.only_opponent + count.both == 0 &&
         !significantly_more(count.only_candidate, 0);
}

bool loses_goal(const play_report& candidate, const goal_report& before) {
  const auto after = std::ranges::find(candidate.goals, before.goal, &goal_report::goal);
  return after != candidate.goals.end() && before.result == goal_result::passed &&
         after->result != goal_result::passed &&
         significantly_more(before.episodes_passed, after->episodes_passed);
}

std::optional<veto> find_veto(const run_state& state) {
  const auto& round = state.round.value();
  const bool will_change = round.plan && !round.plan->balance.empty() && !round.balanced;
  if (state.incumbent() && round.candidate.version == state.incumbent()->version && !will_change) {
    const auto why = round.balanced ? round.balanced->shortfall : "";
    return veto{"its content is identical to the incumbent's" + (why.empty() ? "" : ": " + why)};
  }
  if (round.check && !round.check->problem.empty())
    return veto{round.check->problem};
  const auto& present = round.contests.back();
  if (!present.rollouts || present.against_anchor || !state.settings.method.vetoes)
    return std::nullopt;
  return veto_search{*present.rollouts, state.rules}.first();
}

} // namespace rgc
