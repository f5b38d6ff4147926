#include "actors/audit/evidence_check.hpp"

#include "actors/audit/agreement.hpp"
#include "actors/rules/fault_weighing.hpp"
#include "actors/rules/next_step.hpp"
#include "actors/rules/play_statistics.hpp"
#include "actors/rules/policy_choice.hpp"
#include "actors/rules/veto.hpp"
#include "messages/stored_json.hpp"
#include "messages/stored_summaries.hpp"
#include "messages/text.hpp"
#include "messages/vote_answer.hpp"

namespace rgc {

/// The part of a bundle's statistics.json that is its report's, unchanged.
struct shown_statistics {
  std::map<std::string, play_statistics> personas;
  std::vector<target_report> targets;
};
RGC_FIELDS(shown_statistics, personas, targets)

namespace {

using summaries = std::vector<episode_summary>;

summaries summaries_in(const stored_content& content, const blob_id& id) {
  return decode_summaries(content.blobs.read(id));
}

/// Seeds that were picked for their results, or counted twice, would bend every statistic.
void require_dealt_seeds(std::string_view side, const summaries& episodes, seed first,
                         bool some_were_skipped) {
  const episode_summary* last = nullptr;
  for (const auto& each : episodes) {
    const bool follows = last != nullptr && last->persona == each.persona;
    const auto due = follows ? last->seed + 1 : first;
    if ((last != nullptr && each.persona < last->persona) || each.seed < due ||
        (each.seed > due && !some_were_skipped))
      throw disagreement("the {} has an episode of seed {} where seed {} is due", side,
                         number_of(each.seed), number_of(due));
    last = &each;
  }
}

struct rollouts_check {
  std::vector<target> targets;
  std::vector<goal_test> candidate_tests;
  std::optional<std::vector<goal_test>> opponent_tests;
  seed first_seed{};
  /// For each persona: the user's count, or else the last that time allowed.
  int fewest_episodes = 0;
  int rules = 0;

  summaries check_side(const std::string& side, const measurement& measured,
                       const std::vector<goal_test>& tests, const stored_content& content) const {
    const auto& recorded = measured.report;
    auto episodes = summaries_in(content, measured.episodes);
    require_dealt_seeds(side, episodes, first_seed, recorded.skipped > 0);
    if (std::ssize(episodes) + recorded.skipped < fewest_episodes)
      throw disagreement("the {} has {} episodes, and {} are due", side, episodes.size(),
                         fewest_episodes);
    auto derived = report_on(episodes, targets, tests, rules < 3);
    derived.findings = recorded.findings;
    derived.shortcuts = recorded.shortcuts;
    derived.replayed = recorded.replayed;
    derived.skipped = recorded.skipped;
    require_alike(side, recorded, derived, "its episodes give");
    return episodes;
  }

  void operator()(const event& fact, const stored_content& content) const {
    const auto& played = std::get<rollouts_measured>(fact);
    if (played.opponent.has_value() != opponent_tests.has_value())
      throw disagreement("it measures {} opponent", played.opponent ? "an unknown" : "no");
    const auto own = check_side("candidate", played.candidate, candidate_tests, content);
    const auto other = played.opponent
                           ? check_side("opponent", *played.opponent, *opponent_tests, content)
                           : summaries{};
    rollouts_measured derived;
    compare_faults(own, other, targets, rules, derived);
    auto& faults = derived.faults;
    const auto further =
        played.further_episodes ? summaries_in(content, *played.further_episodes) : summaries{};
    // A count was taken once its fault had shown, and the search for a later fault may add to it.
    for (std::size_t index = 0; index < std::min(faults.size(), played.faults.size()); ++index)
      faults[index].further_opponent =
          std::clamp(played.faults[index].further_opponent, 0,
                     static_cast<int>(
                         std::ranges::count(further, faults[index].kind, &episode_summary::fault)));
    require_alike("faults", played.faults, faults, "the episodes give");
    require_alike("weighing", played.weighing, derived.weighing, "the episodes give");
  }
};

struct policy_choice_check {
  player_kit inherited;
  player_kit challenger;
  seed first_seed{};

  void operator()(const event& fact, const stored_content& content) const {
    const auto& chosen = std::get<policies_chosen>(fact);
    const auto choice_by = [&](std::size_t first) {
      const std::array trials{summaries_in(content, chosen.episodes.at(first)),
                              summaries_in(content, chosen.episodes.at(first + 1))};
      for (const auto& trial : trials)
        require_dealt_seeds("trial", trial, first_seed, true);
      return better_kit(inherited, trials[0], challenger, trials[1]);
    };
    require_alike("candidate", chosen.candidate, choice_by(0), "the trials choose");
    require_alike("opponent", chosen.opponent, choice_by(2), "the trials choose");
  }
};

struct vote_check {
  struct side {
    shown_statistics statistics;
    tree_id evidence;
  };
  side candidate;
  side opponent;

  static std::string text_of(const file_tree& files, const std::string& name,
                             const stored_content& content) {
    if (!files.contains(name))
      throw disagreement("the call's folder has no {}", name);
    return content.blobs.read(files.at(name).blob);
  }

  static void check_bundle(const file_tree& files, const std::string& folder, const side& measured,
                           const std::vector<std::string>& cited, const stored_content& content) {
    const auto statistics = folder + "statistics.json";
    require_alike(statistics,
                  stored_json::decode<shown_statistics>(text_of(files, statistics, content)),
                  measured.statistics, "that side's measurement gives");
    const auto& evidence = content.tree(measured.evidence);
    const auto episodes = folder + "episodes/";
    for (auto shown = files.lower_bound(episodes);
         shown != files.end() && shown->first.starts_with(episodes); ++shown)
      if (const auto own = evidence.find(shown->first.substr(folder.size()));
          own == evidence.end() || own->second != shown->second)
        throw disagreement("the Reviewer was shown {}, which is not that side's", shown->first);
    for (const auto& name : cited)
      if (!name.starts_with(folder) || !files.contains(name))
        throw disagreement("the vote cites {}, which is not in {}", json_text(name), folder);
    if (cited.empty())
      throw disagreement("the vote cites nothing in {}", folder);
  }

  void operator()(const event& fact, const stored_content& content) const {
    const auto& receipt = std::get<call_received>(fact);
    const auto& ballot = std::get<vote>(receipt.product);
    const auto& files = content.tree(receipt.files);
    auto answer = vote_in_answer(parse_untrusted(text_of(files, "answer.json", content)));
    answer.candidate_label = ballot.candidate_label;
    require_alike("product", ballot, answer, "the Reviewer's answer.json has");
    const bool is_a = ballot.candidate_label == bundle_side::A;
    check_bundle(files, "inputs/A/", is_a ? candidate : opponent, ballot.cited_in_a, content);
    check_bundle(files, "inputs/B/", is_a ? opponent : candidate, ballot.cited_in_b, content);
  }
};

vote_check::side shown_of(const measurement& measured) {
  return {{measured.report.personas, measured.report.targets}, measured.evidence};
}

} // namespace

evidence_check evidence_check_for(const run_state& state, const event& fact, claim_tally& tally) {
  if (const auto* played = std::get_if<rollouts_measured>(&fact)) {
    const auto* opponent = state.opponent();
    tally.rederived["reports of statistics, targets, goals and faults"] += played->opponent ? 2 : 1;
    return rollouts_check{state.settings.targets,
                          state.round->candidate.tests,
                          opponent != nullptr ? std::optional{opponent->tests} : std::nullopt,
                          first_seed_for(state, stage::rollouts),
                          state.settings.play.episodes.value_or(
                              played->batches.empty() ? usual_episodes : played->batches.back()),
                          state.rules};
  }
  if (std::holds_alternative<policies_chosen>(fact)) {
    ++tally.rederived["choices of policy"];
    return policy_choice_check{state.opponent()->kit, state.round->candidate.kit,
                               first_seed_for(state, stage::choose_policies)};
  }
  if (const auto* receipt = std::get_if<call_received>(&fact);
      receipt != nullptr && std::holds_alternative<vote>(receipt->product)) {
    const auto& played = state.round->contests.back().rollouts.value();
    ++tally.rederived["votes, with their labels, bundles and citations"];
    return vote_check{shown_of(played.candidate), shown_of(played.opponent.value())};
  }
  return {};
}

} // namespace rgc
