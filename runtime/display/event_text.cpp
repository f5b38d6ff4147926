#include "runtime/display/event_text.hpp"

#include "runtime/display/report_text.hpp"
#include "runtime/display/terminal.hpp"

#include <fmt/ranges.h>

#include <set>

namespace rgc {
namespace {

/// The targeted numbers if there are any, since a game may have no win at all.
std::string side_text(const measurement& side) {
  std::vector<std::string> figures;
  figures.reserve(side.report.targets.size());
  for (const auto& each : side.report.targets)
    figures.push_back(fmt::format("{} {} ({})", each.name,
                                  each.value ? number_text(*each.value) : "unseen",
                                  name_of(each.result)));
  if (figures.empty())
    figures.push_back("wins " + win_rates_text(side.report));
  std::set<std::string> kinds;
  for (const auto& each : side.report.findings)
    if (each.kind != finding_kind::target_missed)
      kinds.insert(name_of(each.kind));
  figures.insert(figures.end(), kinds.begin(), kinds.end());
  return fmt::to_string(fmt::join(figures, ", "));
}

struct event_describer {
  std::string operator()(const run_started& fact) const {
    return fact.game ? "started on version " + fact.game->brief() : "started from a brief";
  }
  std::string operator()(const run_resumed&) const { return "resumed"; }
  std::string operator()(const run_forked& fact) const {
    return fmt::format("forked after round {}", fact.round);
  }
  std::string operator()(const evidence_pruned& fact) const {
    return fmt::format("dropped old pictures, through round {}", fact.through_round);
  }
  std::string operator()(const run_ended& fact) const { return "ended: " + fact.reason; }
  std::string operator()(const preference_stated& fact) const {
    return "the user said: " + fact.text;
  }
  std::string operator()(const version_picked& fact) const {
    return fmt::format("a person picked {}, of round {}", fact.version.brief(), fact.round);
  }
  std::string operator()(const approval_given& fact) const {
    return fmt::format("a person {} round {}", fact.approved ? "approved" : "refused", fact.round);
  }
  std::string operator()(const person_voted& fact) const {
    return fmt::format("a person voted on round {}: {}", fact.round, name_of(fact.preferred));
  }
  std::string operator()(const version_rated& fact) const {
    return fmt::format("a person rated {}: {}", fact.version.brief(), json_text(fact.ratings));
  }
  std::string operator()(const person_played& fact) const {
    return fmt::format("a person played {} for {:.0f} s: {}", fact.version.brief(),
                       fact.game_seconds, name_of(fact.outcome));
  }
  std::string operator()(const round_started& fact) const {
    return fmt::format("Round {}", fact.round);
  }
  std::string operator()(const call_intended& fact) const {
    if (!fact.cause.empty())
      return fmt::format("sent back to the {}: {}", name_of(role_of(fact.task)), fact.cause);
    return fmt::format("call {} to the {}", fact.key, name_of(role_of(fact.task)));
  }
  std::string operator()(const call_repeated& fact) const {
    return fmt::format("call {} was cut short, and is made again", fact.key);
  }
  std::string operator()(const call_waiting& fact) const {
    return fact.cause.empty() ? "working again" : "waiting: " + fact.cause;
  }
  std::string operator()(const call_received& fact) const {
    return std::visit(*this, fact.product);
  }
  std::string operator()(const failure& product) const {
    return "no usable answer: " + product.problem;
  }
  std::string operator()(const rubric& product) const { return "rubric: " + product.genre; }
  std::string operator()(const plan& product) const { return "plan: " + product.hypothesis; }
  std::string operator()(const build& product) const {
    return fmt::format("built {}{}: {}", product.version.brief(),
                       product.left_out.empty() ? "" : ", leaving out " + product.left_out,
                       product.summary);
  }
  std::string operator()(const written_policy& product) const {
    return fmt::format("policy: profiles {}; {} goal tests", fmt::join(product.kit.profiles, ", "),
                       product.tests.size());
  }
  std::string operator()(const vote& product) const {
    return fmt::format("review, with the candidate as {}: {}. {}", name_of(product.candidate_label),
                       name_of(product.winner), product.reasoning);
  }
  std::string operator()(const assets_intended& fact) const {
    return fmt::format("making assets: {}", fmt::join(fact.names, ", "));
  }
  std::string operator()(const asset_received& fact) const {
    return fmt::format("asset {}: {}", fact.request.name, fact.blob ? "made" : fact.problem);
  }
  std::string operator()(const candidate_checked& fact) const {
    return fact.problem.empty() ? "check passed" : "check failed: " + fact.problem;
  }

  std::string operator()(const candidate_kept& fact) const {
    return fmt::format("{} is the best version while its numbers are searched",
                       fact.version.brief());
  }
  std::string operator()(const search_advanced&) const { return "the search played more trials"; }
  std::string operator()(const candidate_balanced& fact) const {
    auto text = fmt::format("searched {} episodes: {}", fact.episodes,
                            fact.changes.empty() ? "no change" : changes_text(fact.changes));
    if (!fact.inert.empty())
      text += fmt::format("; {} change{} nothing in play", fmt::join(fact.inert, ", "),
                          fact.inert.size() == 1 ? "s" : "");
    return fact.shortfall.empty() ? text : text + "; " + fact.shortfall;
  }

  std::string operator()(const policies_chosen& fact) const {
    return fact.candidate == fact.opponent ? "one policy plays both versions best"
                                           : "each version has its own best policy";
  }

  std::string operator()(const shortcuts_proven& fact) const {
    return fact.candidate.shortcuts == all_shortcuts()
               ? "preflight: every shortcut is safe"
               : "preflight: " + json_text(fact.candidate.shortcuts);
  }

  std::string operator()(const rollouts_measured& fact) const {
    const auto& report = fact.candidate.report;
    const int in_scenarios = report.episodes_with_scenarios() - report.episodes();
    return fmt::format(
        "played {} {}{}: {}", report.episodes(),
        in_scenarios > 0 ? fmt::format("whole episodes and {} in scenarios", in_scenarios)
                         : "episodes",
        fact.opponent ? " of each version; the new one has" : "", side_text(fact.candidate));
  }

  std::string operator()(const review_extended& fact) const {
    return fact.against_anchor ? "a further review, against an older version"
                               : "a further review, on fresh seeds";
  }
  std::string operator()(const round_decided& fact) const {
    return fmt::format("{}: {}", name_of(fact.verdict), fact.reason);
  }
};

} // namespace

std::string event_text(const event& fact) {
  return one_line(std::visit(event_describer{}, fact), 300);
}

bool is_news(const event& fact) {
  return std::visit(
      overloaded{[](const call_received& receipt) {
                   // A vote would tell whoever answers the second review which side is new.
                   return !std::holds_alternative<rubric>(receipt.product) &&
                          !std::holds_alternative<vote>(receipt.product);
                 },
                 [](const candidate_checked& check) { return !check.problem.empty(); },
                 [](const shortcuts_proven& proven) {
                   return proven.candidate.shortcuts != all_shortcuts();
                 },
                 [](const call_intended& call) { return !call.cause.empty(); },
                 [](const search_advanced&) { return false; },
                 [](const run_ended&) { return false; }, [](const auto&) { return true; }},
      fact);
}

std::string stage_text(const run_state& state, stage work) {
  static const std::map<stage, std::string> activities{
      {stage::assets, "making assets"},          {stage::check, "checking the candidate"},
      {stage::balance, "searching the numbers"}, {stage::choose_policies, "comparing policies"},
      {stage::preflight, "proving shortcuts"},   {stage::rollouts, "playing"},
      {stage::approval, "waiting for approval"}};
  const auto& round = *state.round;
  if (work != stage::call)
    return fmt::format("round {}: {}", round.number, activities.at(work));
  const auto who = name_of(role_of(round.call->task));
  auto text = fmt::format("round {}: {} ({})", round.number, who, name_of(round.call->task));
  if (const auto earlier = state.spent.find(who); earlier != state.spent.end())
    if (const double usual = earlier->second.seconds / earlier->second.calls; usual >= 1)
      text += fmt::format(", which usually takes {}", clock_time(usual));
  return text;
}

std::string changes_text(const std::vector<number_change>& changes) {
  std::vector<std::string> parts;
  parts.reserve(changes.size());
  for (const auto& [name, from, to] : changes)
    parts.push_back(fmt::format("{} {} → {}", name, from, to));
  return fmt::to_string(fmt::join(parts, ", "));
}

} // namespace rgc
