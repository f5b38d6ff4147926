#include "tests/support/program.hpp"

#include <catch2/catch.hpp>

namespace rgc::testing {

TEST_CASE("a playtest drops the one shortcut that changes a game, and no other", "[shortcuts]") {
  const auto [code, dropped] = GENERATE(table<std::string, std::string>({
      {"", ""},
      {"onkeydown = ({isTrusted}) => state.trusted = isTrusted", "in_page_input"},
      {"let resets = 0; begin = () => state.resets = ++resets", "page_reuse"},
      {"begin = () => setTimeout(() => { (async () => { await 0; state.at = frame; })(); }, 50)",
       "counted_jobs"},
  }));
  CAPTURE(code);
  const user someone;
  write_file(someone / "game/index.html", R"(<p>A game</p><script>
    let state, frame = 0, begin = () => {};
    requestAnimationFrame(function next() { frame++; requestAnimationFrame(next); });
    GameAgentBridge.register({
      reset(seed) { state = {seed}; frame = 0; begin(); },
      observe: () => ({...state, outcome: frame < 30 ? "playing" : "lost"})});
    )" + code + "</script>");
  write_file(someone / "game/policy.js",
             "class Policy { act() { return {action: {tap: ['a']}}; } }");
  const auto ended = someone.run({"playtest", "game", "--episodes", "8", "--jobs", "1", "--json"});
  INFO(ended.err);
  REQUIRE(ended.status == 0);
  const auto report = ended.as_json();
  REQUIRE(report["shortcuts"].size() == 5);
  for (const auto& [name, taken] : report["shortcuts"].items())
    CHECK(taken == (name != dropped));
  CHECK(report["replayed"] == (dropped.empty() ? 3 : 2));
}

} // namespace rgc::testing
