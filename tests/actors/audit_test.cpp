#include "actors/audit/replaying.hpp"
#include "actors/rules/play_statistics.hpp"
#include "actors/rules/promotion.hpp"
#include "tests/support/simulated_run.hpp"
#include "tests/support/stored_run.hpp"

#include <catch2/catch.hpp>

using namespace rgc;
using namespace rgc::testing;
using Catch::Contains;

namespace {

/// Round 1 is promoted with a new policy, round 2 crashes past repair, and round 3 loses its
/// review.
const simulated_run& run_to_audit() {
  static const auto run = [] {
    auto made = std::make_unique<simulated_run>();
    const auto round_of = [](const agent_call& call) {
      return json::parse(read_file(call.folder / "request.json")).at("round").get<int>();
    };
    made->settings.rounds = 3;
    made->settings.method.repairs = 1;
    made->policy = "weak";
    made->script["draft"] = [=](const agent_call& call, json&) {
      if (round_of(call) > 1)
        simulated_run::edit_game(call,
                                 round_of(call) == 2 ? json{{"crashes", 0.6}} : json{{"coins", 0}});
    };
    made->carry_on();
    return made;
  }();
  return *run;
}

/// The index of the last event of this type, or with a product of this type.
std::size_t last_of(const std::vector<json>& events, const std::string& type) {
  for (auto index = events.size(); index-- > 0;)
    if (events[index]["type"] == type || value_at(events[index], "product.type") == type)
      return index;
  throw std::runtime_error("there is no " + type);
}

/// Forges the last event of a type, and returns what the audit says, which must be about that
/// event.
std::string objection_to(const std::string& type,
                         const std::function<void(json&, const blob_store&)>& change) {
  const scratch_folder forged;
  std::uint64_t seq = 0;
  forge_run(run_to_audit().folder(), forged.path(), [&](auto& events, const blob_store& blobs) {
    seq = last_of(events, type) + 1;
    change(events[seq - 1], blobs);
  });
  const auto failure = audit_failure_of(forged.path());
  REQUIRE(failure);
  INFO(failure->problem);
  CHECK(failure->event == seq);
  return failure->problem;
}

std::string objection_to(const std::string& type, const std::string& pointer, const json& value) {
  return objection_to(
      type, [&](json& fact, const blob_store&) { fact.at(json::json_pointer{pointer}) = value; });
}

void edit_episodes(json& side, const blob_store& blobs,
                   const std::function<void(std::vector<episode_summary>&)>& edit) {
  auto measured = side.get<measurement>();
  auto episodes = json::parse(blobs.get(measured.episodes)).get<std::vector<episode_summary>>();
  edit(episodes);
  measured.episodes = blobs.put(json_text(episodes));
  const auto honest = report_on(episodes, run_to_audit().settings.targets, {});
  measured.report.personas = honest.personas;
  measured.report.targets = honest.targets;
  side = measured;
}

void edit_call_folder(json& receipt, const blob_store& blobs,
                      const std::function<void(file_tree&)>& edit) {
  auto files = get_tree(blobs, receipt["files"].get<tree_id>());
  edit(files);
  receipt["files"] = put_tree(blobs, files);
}

audit_report replayed_audit(const fs::path& run, const play_function& play = simulated_play()) {
  const journal log{run, open_as::reader};
  auto report = audit(log);
  REQUIRE_FALSE(report.failure);
  replay_evidence(log, {play}, report);
  return report;
}

} // namespace

TEST_CASE("an audit says which claims it re-derived, replayed and took on trust", "[audit]") {
  const auto report = replayed_audit(run_to_audit().folder());
  CHECK_FALSE(report.failure);
  CHECK(verdicts_of(report.state) ==
        std::vector{verdict::baseline, verdict::promoted, verdict::rejected, verdict::rejected});
  const auto& claims = report.claims;
  CHECK(claims.rederived.at("verdicts") == 4);
  CHECK(claims.rederived.at("choices of policy") == 1);
  CHECK(claims.replayed.at(claim::rollouts) ==
        std::ssize(run_to_audit().events_of("rollouts_measured")));
  CHECK_FALSE(claims.asserted.contains(claim::rollouts));
  CHECK(claims.asserted.at("agents' answers, with their tokens and costs") ==
        std::ssize(run_to_audit().calls));
}

TEST_CASE("a forged promotion fails at the first lie, though its chain is sound", "[audit]") {
  CHECK_THAT(objection_to("round_decided", "/verdict", "promoted"),
             Contains("recorded as promoted, but the rules give rejected"));
  const auto turn_vote = [](json& receipt, const blob_store&) {
    receipt["product"]["winner"] = receipt["product"]["candidate_label"];
  };
  CHECK_THAT(objection_to("vote", turn_vote),
             Contains("product.winner") && Contains("answer.json"));
  CHECK_THAT(objection_to("vote",
                          [](json& receipt, const blob_store&) {
                            receipt["product"]["candidate_label"] = receipt["product"]["winner"];
                          }),
             Contains("candidate_label") && Contains("seed"));
  CHECK_THAT(objection_to("vote",
                          [](json& receipt, const blob_store& blobs) {
                            edit_call_folder(receipt, blobs, [](file_tree& files) {
                              std::swap(files["inputs/A/statistics.json"],
                                        files["inputs/B/statistics.json"]);
                            });
                          }),
             Contains("inputs/A/statistics.json") && Contains("measurement"));
  CHECK_THAT(objection_to("vote",
                          [](json& receipt, const blob_store& blobs) {
                            edit_call_folder(receipt, blobs, [&](file_tree& files) {
                              files.at("inputs/B/episodes/best/strip.png") = {
                                  blobs.put("prettier")};
                            });
                          }),
             Contains("was shown inputs/B/episodes/best/strip.png"));
}

TEST_CASE("a statistic or a choice that its episodes do not give fails the audit", "[audit]") {
  CHECK_THAT(objection_to("rollouts_measured", "/opponent/report/personas/expert/wins", 0),
             Contains("opponent.personas.expert.wins is recorded as 0"));
  CHECK_THAT(objection_to("rollouts_measured", "/candidate/report/targets/0/result", "missed"),
             Contains("candidate.targets.0.result"));
  CHECK_THAT(objection_to("rollouts_measured", "/faults", {fault_count{.only_opponent = 9}}),
             Contains("faults"));
  CHECK_THAT(objection_to("rollouts_measured", "/opponent", nullptr), Contains("no opponent"));
  CHECK_THAT(objection_to("rollouts_measured",
                          [](json& played, const blob_store& blobs) {
                            edit_episodes(played["candidate"], blobs,
                                          [](auto& episodes) { episodes[3] = episodes[2]; });
                          }),
             Contains("is due"));
  CHECK_THAT(objection_to("rollouts_measured",
                          [](json& played, const blob_store& blobs) {
                            edit_episodes(played["candidate"], blobs,
                                          [](auto& episodes) { episodes.resize(5); });
                          }),
             Contains("has 5 episodes"));
  CHECK_THAT(objection_to("policies_chosen",
                          [](json& chosen, const blob_store& blobs) {
                            chosen["opponent"]["policy"]["blob"] = blobs.put("weak");
                          }),
             Contains("the trials choose"));
}

TEST_CASE("an event that is malformed, misplaced or names nothing fails the audit", "[audit]") {
  CHECK_THAT(objection_to("build", "/product/version", sha256("{ }")), Contains("is missing"));
  CHECK_THAT(objection_to("plan", "/product/type", "rubric"), Contains("no answer to a call"));
  CHECK_THAT(objection_to("plan", "/agent", "someone"), Contains("the settings name"));
  CHECK_THAT(objection_to("round_started", "/round", 9), Contains("round is recorded as 9"));
  CHECK_THAT(objection_to("round_started", "/round", "x"), Contains("makes no sense"));
  CHECK_THAT(objection_to("run_ended", "/reason", "it is perfect"), Contains("reason"));
  CHECK_THAT(objection_to("run_ended",
                          [](json& fact, const blob_store&) {
                            auto settings = run_to_audit().settings;
                            settings.method.vetoes = false;
                            fact = encode_event(run_resumed{settings});
                          }),
             Contains("setting method"));
}

TEST_CASE("a dropped or swapped event fails the audit, though its chain is sound", "[audit]") {
  const bool swapping = GENERATE(false, true);
  const auto count = run_to_audit().events().size();
  for (std::size_t index = swapping ? 1 : 0; index + 1 < count; index += 2) {
    const scratch_folder forged;
    forge_run(run_to_audit().folder(), forged.path(), [&](auto& events, const blob_store&) {
      std::swap(events[index], events[index + 1]);
      if (!swapping)
        events.erase(events.begin() + static_cast<std::ptrdiff_t>(index) + 1);
    });
    CHECK(audit_failure_of(forged.path()).value().event == index + 1);
  }
}

TEST_CASE("only a kept hash shows a consistent rewrite or a shortened history", "[audit]") {
  const journal honest{run_to_audit().folder(), open_as::reader};
  CHECK(audit(honest, honest.head().hash).pinned_event == honest.head().events);
  CHECK(audit(honest, honest.entry(7).hash).pinned_event == 7);
  const scratch_folder forged;
  const bool shortening = GENERATE(false, true);
  forge_run(honest.folder(), forged.path(), [&](auto& events, const blob_store&) {
    if (shortening)
      events.resize(20);
    else
      events[last_of(events, "plan")]["usage"]["cost_usd"] = 0;
  });
  CHECK_FALSE(audit_failure_of(forged.path()));
  CHECK_THAT(audit_failure_of(forged.path(), honest.head().hash).value().problem,
             Contains("no event has the hash"));
}

TEST_CASE("a replay shows episodes that were forged along with their statistics", "[audit]") {
  const scratch_folder forged;
  std::uint64_t seq = 0;
  forge_run(run_to_audit().folder(), forged.path(), [&](auto& events, const blob_store& blobs) {
    events.resize(seq = last_of(events, "rollouts_measured") + 1);
    edit_episodes(events.back()["opponent"], blobs,
                  [](auto& episodes) { episodes[4].numbers["coins"] = -7; });
  });
  const auto failure = replayed_audit(forged.path()).failure.value();
  CHECK(failure.event == seq);
  CHECK_THAT(failure.problem, Contains("opponent.episodes.4.numbers.coins is recorded as -7"));
}

TEST_CASE("a game that plays differently each time is not counted as replayed", "[audit]") {
  int episodes = 0;
  const auto report =
      replayed_audit(run_to_audit().folder(),
                     simulated_play([&](const json& game, double clumsiness, double luck) {
                       auto played = usual_rule(game, clumsiness, luck);
                       played.final_state["coins"] = ++episodes;
                       return played;
                     }));
  CHECK_FALSE(report.failure);
  CHECK_FALSE(report.claims.replayed.contains(claim::rollouts));
  CHECK(report.claims.asserted.contains("plays of games that are not reproducible"));
}

TEST_CASE("a run under newer rules is refused rather than failed", "[audit]") {
  const scratch_folder newer;
  forge_run(run_to_audit().folder(), newer.path(),
            [](auto& events, const blob_store&) { events[0]["rules"] = rules_version + 1; });
  CHECK_THROWS_WITH(audit_failure_of(newer.path()), Contains("upgrade rgc"));
}

TEST_CASE("a preference stated after a crash adds no hours, except under rules 1", "[audit]") {
  const int rules = GENERATE(1, 2);
  run_state state;
  fold(state, run_started{.rules = rules}, {1'000});
  fold(state, preference_stated{"id", "text"}, {61'000});
  fold(state, run_resumed{}, {62'000});
  CHECK(state.active_seconds == (rules == 1 ? 60 : 0));
}

TEST_CASE("a run's hours are those that its writers worked, whatever the wall clock did",
          "[audit]") {
  constexpr std::int64_t day = 86'400'000;
  run_state state;
  fold(state, run_started{.rules = GENERATE(2, 3)}, {9 * day, 0});
  fold(state, round_started{1}, {10 * day, 2000});
  fold(state, call_intended{}, {day, 3000});
  fold(state, preference_stated{"id", "text"}, {20 * day, 0});
  fold(state, run_resumed{}, {21 * day, 7000});
  fold(state, call_received{}, {22 * day, 4000});
  CHECK(state.active_seconds == 9);
  CHECK(state.total_spent().seconds == 4);
}
