#include "actors/audit/replaying.hpp"

#include "actors/audit/agreement.hpp"
#include "actors/journal_fold.hpp"
#include "actors/roles/roles.hpp"
#include "messages/stored_summaries.hpp"

namespace rgc {
namespace {

struct replayable {
  stage work = stage::check;
  std::string_view claim;
  /// It is given the event that was recorded.
  std::function<event(const step_context&, const event&)> take;
};

const std::map<std::string_view, replayable> replayables{
    {candidate_checked::tag,
     {stage::check, claim::checks,
      [](const step_context& context, const event&) { return check_candidate(context); }}},
    {policies_chosen::tag,
     {stage::choose_policies, claim::policy_trials,
      [](const step_context& context, const event& fact) {
        return choose_policies(context, &std::get<policies_chosen>(fact));
      }}},
    {rollouts_measured::tag,
     {stage::rollouts, claim::rollouts, [](const step_context& context, const event& fact) {
        return measure_rollouts(context, &std::get<rollouts_measured>(fact));
      }}}};

/// What playing again must give again. Pictures and the wording of messages depend on the engine's
/// version, and are left out.
struct repeatable_part {
  const blob_store& blobs;

  json episodes(const blob_id& id) const { return decode_summaries(blobs.get(id)); }

  json side(const measurement& measured) const {
    std::set<finding_kind> kinds;
    for (const auto& each : measured.report.findings)
      kinds.insert(each.kind);
    // An older rgc recorded none for the same play.
    kinds.erase(finding_kind::wrong_case);
    return {{"episodes", episodes(measured.episodes)}, {"findings", kinds}};
  }

  json operator()(const candidate_checked& check) const {
    return {{"passed", check.problem.empty()}};
  }

  json operator()(const policies_chosen& chosen) const {
    json trials = json::array();
    for (const auto& id : chosen.episodes)
      trials.push_back(episodes(id));
    return {{"trials", std::move(trials)}};
  }

  json operator()(const rollouts_measured& played) const {
    return {{"candidate", side(played.candidate)},
            {"lost_goals", played.lost_goals},
            {"uncovered_findings", played.uncovered_findings},
            {"opponent", played.opponent ? side(*played.opponent) : json{}},
            {"further_episodes",
             played.further_episodes ? episodes(*played.further_episodes) : json{}}};
  }

  json operator()(const auto&) const { return {}; }
};

bool shows_chance(const event& fact) {
  const auto shows = [](const measurement& side) {
    return side.report.first_finding(finding_kind::not_reproducible) != nullptr;
  };
  const auto* played = std::get_if<rollouts_measured>(&fact);
  return played != nullptr &&
         (shows(played->candidate) || (played->opponent && shows(*played->opponent)));
}

/// Of a game that plays differently each time, a replay proves nothing. Only the replays can say
/// so: the record could be lying.
std::optional<std::string> objection_of_replay(const step_context& context, const replayable& how,
                                               const event& fact, claim_tally& claims) {
  const repeatable_part part{context.shop.blobs};
  const auto recorded = std::visit(part, fact);
  const auto replay = how.take(context, fact);
  const auto again = std::visit(part, replay);
  if (again == recorded)
    ++claims.replayed[how.claim];
  else if (shows_chance(replay) || std::visit(part, how.take(context, fact)) != again)
    ++claims.asserted["plays of games that are not reproducible"];
  else
    return first_difference("", recorded, again, "playing it again gives");
  if (--claims.asserted[how.claim] == 0)
    claims.asserted.erase(how.claim);
  return std::nullopt;
}

} // namespace

void replay_evidence(const journal& log, const replaying& order, audit_report& report) {
  const scratch_folder elsewhere;
  workshop shop{elsewhere.path(), log.blobs()};
  work_meter unread;
  run_state state;
  for_each_event(log, [&](const journal_record& record, const event& fact) {
    const auto how = replayables.find(type_of(fact));
    if (!report.failure && how != replayables.end() &&
        order.round.value_or(state.round->number) == state.round->number) {
      order.on_stage(state, how->second.work);
      if (auto problem = objection_of_replay({state, shop, order.play, {}, {}, unread}, how->second,
                                             fact, report.claims))
        report.failure = {record.seq, std::move(*problem)};
      shop.blobs.forget_derived();
    }
    fold(state, fact, record.time());
  });
}

} // namespace rgc
