#include "actors/journal_fold.hpp"
#include "runtime/steering.hpp"
#include "tests/support/program.hpp"
#include "tests/support/simulated_run.hpp"
#include "tests/support/stored_run.hpp"

#include <catch2/catch.hpp>

namespace rgc::testing {
namespace {

using Catch::Contains;

/// A run whose every round adds a coin, cut short by a stop or by a kill.
struct interrupted_run {
  /// Keeps the events up to the last of this type.
  void cut_after(const std::string& type, bool asks_approval = false) {
    simulated_run run;
    run.settings.rounds = 2;
    run.carry_on();
    fs::create_directory(folder);
    forge_run(run.folder(), folder, [&](std::vector<json>& events, const blob_store&) {
      events[0]["settings"]["review"]["approval"] = asks_approval;
      const auto is_cut = [&](const json& each) { return each["type"] == type; };
      events.erase(asks_approval ? std::ranges::find_if(events.begin() + 5, events.end(), is_cut)
                                 : std::find_if(events.rbegin(), events.rend(), is_cut).base(),
                   events.end());
      if (was_stopped)
        events.push_back(encode_event(run_ended{end_cause::asked, "stop"}));
    });
  }

  void cut_before_approval() { cut_after(round_decided::tag, true); }

  run_state state() const { return replay(journal{folder, open_as::reader}); }

  int exported_coins() const {
    fs::remove_all(person / "out");
    REQUIRE(person.run({"export", "run", "--out", "out"}).status == 0);
    return json::parse(read_file(person / "out/game.json"))["coins"].get<int>();
  }

  user person;
  fs::path folder = person / "run";
  bool was_stopped = true;
};

} // namespace

TEST_CASE_METHOD(interrupted_run, "an approval takes effect at once in a run that is not running",
                 "[choice]") {
  was_stopped = GENERATE(true, false);
  cut_before_approval();
  REQUIRE(exported_coins() == 1);
  const auto made = person.run({"pick", "run", "1", "--json"}).as_json();
  CHECK(made["decision"] == "approved");
  CHECK(made["best"] == made["version"]);
  CHECK(exported_coins() == 2);
  CHECK(state().history.back().verdict == verdict::promoted);
  CHECK(state().ended.has_value() == was_stopped);
  CHECK_FALSE(audit_failure_of(folder));
}

TEST_CASE_METHOD(interrupted_run, "a stale approval does not overrule a refusal", "[choice]") {
  cut_before_approval();
  const auto shown = state().round->candidate.version;
  CHECK_THAT(person.run({"pick", "run", "1", "--reject"}).out,
             Contains("is refused") && Contains("is still " + state().first->version.brief()));
  CHECK_THROWS_WITH(make_choice(folder, {choice_kind::approve, 1, shown}), Contains("refused"));
  const auto by_command = person.run({"pick", "run", "1"});
  CHECK(by_command.status == 2);
  CHECK_THAT(by_command.err, Contains("--overrule"));
  CHECK(exported_coins() == 1);
  CHECK(person.run({"pick", "run", "1", "--overrule"}).status == 0);
  CHECK(exported_coins() == 2);
  CHECK_FALSE(audit_failure_of(folder));
}

TEST_CASE_METHOD(interrupted_run, "a stale answer undoes neither an approval nor a pick",
                 "[choice]") {
  cut_before_approval();
  CHECK_THROWS_WITH(make_choice(folder, {choice_kind::approve, 1, state().first->version}),
                    Contains("not the one that you were shown"));
  make_choice(folder, {choice_kind::approve, 1});
  CHECK_THROWS_WITH(make_choice(folder, {choice_kind::refuse, 1}), Contains("was approved"));
  make_choice(folder, {choice_kind::pick, 0});
  CHECK_THROWS_WITH(make_choice(folder, {choice_kind::approve, 1}), Contains("not waiting"));
  CHECK(exported_coins() == 1);
}

TEST_CASE_METHOD(interrupted_run, "a pick closes a stopped run's open round, and its call",
                 "[choice]") {
  was_stopped = GENERATE(true, false);
  cut_after(call_intended::tag);
  write_file(folder / "calls/r2-5-review/ready", "");
  CHECK_THAT(person.run({"pick", "run", "0"}).out, Contains("Round 2") && Contains("is abandoned"));
  CHECK_FALSE(state().round);
  CHECK(state().total_spent().unpriced_calls == 1);
  CHECK_FALSE(fs::exists(folder / "calls"));
  CHECK(exported_coins() == 1);
  CHECK_FALSE(audit_failure_of(folder));
}

} // namespace rgc::testing
