// `rgc answer` and the dashboard's form, against the real program.
#include "messages/answers.hpp"
#include "messages/text.hpp"
#include "runtime/web/inbox_view.hpp"
#include "tests/support/program.hpp"
#include "tests/support/sample_call.hpp"
#include "tests/support/scripted_roles.hpp"
#include "tests/support/simulated_run.hpp"

#include <catch2/catch.hpp>

using namespace rgc;
using namespace rgc::testing;
using Catch::Contains;

namespace {

/// An inbox run from a brief, which has had its rubric and waits for a plan.
struct run_awaiting_plan {
  run_awaiting_plan() {
    going.wait_for_output("rgc answer");
    const auto folder = waiting_folder();
    write_file(folder / "answer.json", json_text(do_call_in(folder)));
    REQUIRE(someone.run({"answer", "run"}).status == 0);
    call = waiting_folder();
  }

  fs::path waiting_folder() const {
    return text_at(someone.run({"answer", "run", "--wait", "--json"}).as_json(), "calls.0.folder");
  }

  /// Gives the submission as JSON.
  json hand_in_by(const std::string& way, const json& answer) const {
    if (way == "form")
      return hand_in(someone / "run", call.parent_path().filename(), answer);
    write_file(call / "answer.json", "```json\n" + json_text(answer) + "\n```\n");
    return someone.run({"answer", "run", "--json"}).as_json();
  }

  user someone;
  /// The form is answered in this process, which must therefore have the user's seal.
  scoped_variable state{"XDG_STATE_HOME", someone / ".local/state"};
  running_program going = someone.start({"run", "--brief", "Walk to the light.", "--dir", "run",
                                         "--agent", "inbox", "--set", "assets.kit=false"});
  fs::path call;
};

json plan_with(const std::string& change) {
  json answer = plan{.hypothesis = "A light helps.", .changes = {"Add a light."}};
  answer.merge_patch(json::parse(change));
  return answer;
}

} // namespace

TEST_CASE("a draft of an answer is not taken until it is handed in", "[inbox]") {
  const run_awaiting_plan run;
  write_file(run.call / "answer.json", json_text(plan_with(R"({"changes": ["A draft."]})")));
  CHECK(run.waiting_folder() == run.call);
  CHECK(run.waiting_folder() == run.call);

  CHECK(run.hand_in_by("command", plan_with("{}")).at("state") == "accepted");
  CHECK_THAT(run.someone.run({"status", "run"}).out, !Contains(run.call.string()));
  CHECK_THAT(read_file(run.waiting_folder() / "inputs/plan.json"), Contains("Add a light."));
}

TEST_CASE("an answer is judged alike by command and form, whether or not the run is going",
          "[inbox]") {
  const std::string way = GENERATE("command", "form");
  CAPTURE(way);
  run_awaiting_plan run;
  const auto try_wrong_plans = [&] {
    for (const auto& [change, objection] : std::map<std::string, std::string>{
             {R"({"hypothesis": " "})", "hypothesis is blank"},
             {R"({"changes": []})", "asks for nothing"},
             {R"({"changes": ["a", ""]})", "changes[1] is blank"},
             {R"({"addresses_issues": ["r9-issue9"]})", "not the id of an open issue"},
             {R"({"retire_goals": ["r9-goal9"]})", "not the id of a goal"},
             {R"({"keep": 7})", "keep is 7, but must be a list"}}) {
      CHECK_THAT(text_at(run.hand_in_by(way, plan_with(change)), "objection"), Contains(objection));
      CHECK(run.waiting_folder() == run.call);
    }
  };
  try_wrong_plans();
  run.going.kill_and_count_survivors();
  CHECK(run.hand_in_by(way, plan_with("{}")).at("state") == "queued");
  try_wrong_plans();

  CHECK(run.hand_in_by(way, plan_with("{}")).at("state") == "queued");
  CHECK(run.waiting_folder().empty());
  CHECK_THROWS_WITH(call_view(run.someone / "run"), Contains("no call is waiting"));
  CHECK_THAT(run.someone.run({"status", "run"}).out, !Contains("rgc answer"));
  const auto resumed = run.someone.start({"resume", "run"});
  resumed.wait_for_output("rgc answer");
  CHECK_THAT(resumed.output(), !Contains(run.call.string()));
  CHECK_THAT(read_file(run.waiting_folder() / "inputs/plan.json"), Contains("Add a light."));
}

TEST_CASE("a stopped run judges a Builder's workspace, and later takes it as it was left",
          "[inbox]") {
  run_awaiting_plan run;
  REQUIRE(run.hand_in_by("command", plan_with("{}")).at("state") == "accepted");
  run.call = run.waiting_folder();
  run.going.kill_and_count_survivors();
  auto answer = do_call_in(run.call);
  answer["tunable"] = json::parse(
      R"([{"name": "speed", "file": "tuning.json", "min": 1, "max": 9, "whole": true}])");
  CHECK_THAT(text_at(run.hand_in_by("command", answer), "objection"), Contains("tuning.json"));
  write_file(run.call / "workspace/tuning.json", R"({"speed": 2})");
  CHECK(run.hand_in_by("command", answer).at("state") == "queued");

  write_file(run.call / "workspace/late-fix.js", "");
  const auto resumed = run.someone.start({"resume", "run"});
  resumed.wait_for_output("rgc answer");
  CHECK(fs::exists(run.waiting_folder() / "inputs/game/late-fix.js"));
}

TEST_CASE("no answer is kept for a stranger's run, whose calls a resume discards", "[inbox]") {
  run_awaiting_plan run;
  run.going.kill_and_count_survivors();
  fs::remove(run.someone / ".local/state/rgc/seal.key");
  CHECK_THAT(text_at(run.hand_in_by("command", plan_with("{}")), "objection"),
             Contains("Resume it first"));
}

TEST_CASE("a vote's comparison is stored as before, under either of its names", "[inbox]") {
  const std::string name = GENERATE("comparison", "reasoning");
  simulated_run run;
  run.script["review"] = [&](auto&, json& answer) {
    answer.erase("reasoning");
    answer.erase("comparison");
    answer[name] = "It has more coins.";
  };
  const auto state = run.carry_on();
  CHECK(state.recent.back().details.contests.front().votes.at(0).reasoning == "It has more coins.");
  const user auditor;
  CHECK(auditor.run({"audit", run.folder()}).status == 0);
}
