#include "engines/agents/agent_kinds.hpp"
#include "engines/agents/call_files.hpp"
#include "engines/agents/inbox.hpp"
#include "messages/errors.hpp"
#include "tests/support/program.hpp"
#include "tests/support/sample_call.hpp"

#include <catch2/catch.hpp>

#include <future>

using namespace rgc;
using namespace rgc::testing;
using Catch::Contains;

namespace {

/// An inbox call that is waiting, and is stopped if a test leaves it so.
struct open_inbox_call {
  open_inbox_call() {
    wait_until([&] { return !waiting_calls(sample.calls.path()).empty(); });
    waiting = waiting_calls(sample.calls.path()).front();
  }
  ~open_inbox_call() { sample.stop.request_stop(); }

  submission submit(const json& answer) const {
    write_file(waiting.folder / "answer.json", json_text(answer));
    return hand_in();
  }

  submission hand_in() const {
    return submit_answer(waiting, [this]() -> std::optional<std::string> {
      const auto reply = judge_answer_file(sample.call);
      return reply.answer ? std::nullopt : std::optional{reply.problem};
    });
  }

  sample_call sample;
  std::future<agent_reply> reply =
      std::async(std::launch::async, [this] { return sample.answer_with({.agent = "inbox"}); });
  waiting_call waiting;
};

} // namespace

TEST_CASE("an inbox call tells the submitter of an objection, and stays open", "[agents]") {
  open_inbox_call open;
  CHECK(open.waiting.key == "1-draft");
  CHECK(open.waiting.role == role::builder);
  CHECK_THAT(open.hand_in().objection, Contains("answer.json"));
  CHECK_THAT(open.submit(objectionable_answer()).objection, Contains("missing.png"));
  CHECK(waiting_calls(open.sample.calls.path()).size() == 1);

  CHECK(open.submit(good_answer()).state == submission_state::accepted);
  CHECK(open.reply.get().answer == good_answer());
  CHECK(waiting_calls(open.sample.calls.path()).empty());
  CHECK_THAT(open.sample.waits.at(0), Contains("rgc answer"));
  CHECK(open.sample.waits.back().empty());
  CHECK(open.sample.answer_with({.agent = "inbox"}).answer == good_answer());
}

TEST_CASE("an answer that is submitted while the run is down waits for it", "[agents]") {
  open_inbox_call open;
  open.sample.stop.request_stop();
  CHECK_THROWS_AS(open.reply.get(), interrupted);
  CHECK(open.submit({{"summary", 7}}).state == submission_state::objected);
  CHECK(open.submit(good_answer()).state == submission_state::queued);
  CHECK(waiting_calls(open.sample.calls.path()).empty());
  open.sample.waits.clear();
  CHECK(make_inbox_agent({})->answer(open.sample.call, {}).answer == good_answer());
  CHECK(open.sample.waits == std::vector<std::string>{""});
  CHECK(open.sample.starts_over == 0);
}

TEST_CASE("a kept answer that has since been spoilt is objected to on resuming", "[agents]") {
  open_inbox_call open;
  open.sample.stop.request_stop();
  CHECK_THROWS_AS(open.reply.get(), interrupted);
  REQUIRE(open.submit(good_answer()).state == submission_state::queued);
  write_file(open.waiting.folder / "answer.json", json_text(objectionable_answer()));
  CHECK_THROWS_AS(open.sample.answer_with({.agent = "inbox"}), interrupted);
  CHECK_THAT(open.sample.waits.back(), Contains("not accepted") && Contains("missing.png"));
  CHECK(waiting_calls(open.sample.calls.path()).size() == 1);
}

TEST_CASE("an answer may stand in a Markdown fence", "[agents]") {
  const sample_call sample;
  const std::string text =
      GENERATE("```json\n{\"summary\": \"a ``` b\"}\n```",
               "\xEF\xBB\xBF```\r\n{\"summary\":\r\n\"a ``` b\"}\r\n```\r\n",
               "Here {it} is:\n\n~~~json\n{\"summary\": \"a ``` b\"}\n~~~\nDone.",
               "{\"summary\": \"a ``` b\"}");
  CHECK(judge_answer(sample.call, text).answer == json{{"summary", "a ``` b"}});
  CHECK_THAT(judge_answer(sample.call, "So:\n```\n{\n\"summary\" 7}\n```").problem,
             Contains("line 4"));
}
