#include "actors/rules/next_step.hpp"
#include "messages/errors.hpp"
#include "tests/support/simulated_run.hpp"
#include "tests/support/stored_run.hpp"

#include <catch2/catch.hpp>

#include <future>

namespace rgc::testing {
namespace {

version_picked pick_in(const run_state& state, int round) {
  const auto& made = std::ranges::find(state.recent, round, [](const auto& each) {
                       return each.record.round;
                     })->details.candidate;
  return {"pick",     round,      made.version, made.kit,
          made.goals, made.tests, made.tuning,  *made.measured};
}

/// Tells the run something as soon as it waits, from a thread of its own as a person would.
struct person_at_the_gate {
  person_at_the_gate(simulated_run& run, std::vector<event> answers) {
    run.on_event = [this, &run, answers = std::move(answers)](const event& fact) {
      if (std::holds_alternative<call_waiting>(fact))
        told.push_back(std::async(std::launch::async, [&run, answer = answers.at(told.size())] {
          return run.tell(answer);
        }));
    };
  }

  std::vector<std::future<bool>> told;
};

} // namespace

TEST_CASE("With approval, a promotion waits for a person, who may refuse it", "[people]") {
  simulated_run run;
  run.settings.rounds = 2;
  run.settings.review.approval = true;
  const person_at_the_gate person{run,
                                  {approval_given{"a", 1, false}, approval_given{"b", 2, true}}};
  const auto state = run.carry_on();
  CHECK(verdicts_of(state) == std::vector{verdict::baseline, verdict::rejected, verdict::promoted});
  CHECK_THAT(state.history[1].reason, Catch::Contains("a person refused"));
  CHECK_THAT(state.history[2].reason, Catch::Contains("a person approved"));
  CHECK(state.best->version == state.history[2].candidate);
}

TEST_CASE("A run that is stopped while it waits for approval asks again", "[people]") {
  simulated_run run;
  run.settings.rounds = 1;
  run.settings.review.approval = true;
  const person_at_the_gate person{
      run, {run_ended{end_cause::asked, "stop"}, approval_given{"a", 1, true}}};
  const auto stopped = run.carry_on();
  CHECK(awaits_approval(stopped));
  CHECK(stopped.best->version == stopped.first->version);
  const auto calls = run.calls.size();
  CHECK(verdicts_of(run.carry_on()) == std::vector{verdict::baseline, verdict::promoted});
  CHECK(run.calls.size() == calls);
}

TEST_CASE("A pick abandons the round under way, and the next starts from the picked version",
          "[people]") {
  simulated_run run;
  run.settings.rounds = 1;
  const auto pick = pick_in(run.carry_on(), 0);
  run.settings.rounds = 3;
  run.calls.clear();
  json feedback;
  run.script["design"] = [&](const agent_call& call, json&) {
    feedback = simulated_run::input(call, "feedback.json");
    // The second delivery must not abandon the next round too.
    run.tell(pick);
  };
  const auto state = run.carry_on();
  CHECK(verdicts_of(state) ==
        std::vector{verdict::baseline, verdict::promoted, verdict::abandoned, verdict::promoted});
  CHECK(state.history[2].incumbent == state.history[1].candidate);
  CHECK(state.history[3].incumbent == pick.version);
  CHECK(run.calls[1] == "design");
  CHECK_FALSE(audit_failure_of(run.folder()));
  CHECK(feedback["best_version"] == pick.version.brief());
  CHECK(feedback["people"]["picks"][0]["picked_candidate_of_round"] == 0);
}

TEST_CASE("After a pick, a resume does no more work for the round that it abandons", "[people]") {
  simulated_run run;
  run.settings.rounds = 2;
  const auto pick = pick_in(run.carry_on(), 0);
  const auto whole = run.events();
  const auto start = std::ranges::find(whole, encode_event(round_started{2}));
  for (auto end = start + 1; end->at("type") != round_decided::tag; ++end) {
    CAPTURE(end[-1]["type"]);
    std::vector events(whole.begin(), end);
    events.push_back(encode_event(pick));
    run.restore(events);
    const auto state = run.carry_on();
    CHECK(run.calls.empty());
    CHECK(run.events().at(events.size() + 1)["verdict"] == "abandoned");
    CHECK(state.best->version == pick.version);
  }
}

TEST_CASE("A pick ends the wait of a call whose round it abandons", "[people]") {
  simulated_run run;
  const auto pick = pick_in(run.carry_on(), 0);
  run.settings.rounds = 2;
  run.calls.clear();
  run.script["design"] = [&](const agent_call& call, json&) {
    call.waiting("the provider");
    run.tell(pick);
    // The run takes messages in order, so by its next answer it has acted on the pick.
    run.tell(pick);
    if (run.stop_of_call.stop_requested())
      throw interrupted{};
  };
  CHECK(run.carry_on().history.back().verdict == verdict::abandoned);
  CHECK(run.calls == std::vector<std::string>{"design"});
  CHECK_FALSE(run.has_receipt("r2-1-design"));
}

TEST_CASE("Votes and ratings reach the next Designer once, and never the Reviewer", "[people]") {
  simulated_run run;
  run.settings.rounds = 1;
  const auto first = run.carry_on();
  const auto& best = first.best->version;
  run.settings.rounds = 3;
  json people;
  run.script["design"] = [&](const agent_call& call, json&) {
    people = simulated_run::input(call, "feedback.json")["people"];
    run.tell(person_voted{"v", 1, best, first.first->version, favourite::incumbent});
    run.tell(version_rated{"r1", best, {{"art", 3}}});
    run.tell(version_rated{"r1", best, {{"art", 3}}});
    run.tell(version_rated{"r2", best, {{"art", 6}}});
  };
  run.script["review"] = [](const agent_call& call, json&) {
    CHECK(simulated_run::input(call, "preferences.json") == json{{"stated", json::array()}});
  };
  CHECK(run.carry_on().people.votes.size() == 1);
  CHECK(people["blind_votes"][0]["preferred"] == "incumbent");
  CHECK(people["ratings"][0]["art"] == json{{"mean_out_of_10", 4.5}, {"ratings", 2}});
}

} // namespace rgc::testing
