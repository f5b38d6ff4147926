#include "tests/support/editing_user.hpp"

namespace rgc::testing {
namespace {

constexpr auto editing_agent = R"sh(#!/bin/sh
find . -type f >> ~/seen.txt
)sh" RGC_SOURCE R"sh(/tests/fixtures/scripted-agent.js
script=~/round-$(tr -cd 0-9 < request.json).sh
if grep -q builder request.json && [ -e "$script" ]; then cd workspace && sh -e "$script"; fi
)sh";

} // namespace

editing_user::editing_user() {
  copy_fixture("two-lanes", "game");
  write_file(*this / "game/rgc.toml",
             "# Mine.\n[game]\nviewport = [160, 90] # small\nmax_seconds = 6\n");
  write_file(*this / "script.json", R"([{"frames": 60}, {"frames": 60}])");
  write_file(*this / "agent", editing_agent);
  fs::permissions(*this / "agent", fs::perms::owner_all);
}

ended_program editing_user::improve(int rounds) const {
  return run({"run", "game", "--dir", "run", "--rounds", std::to_string(rounds), "--agent",
              "command:./agent", "--set", "assets.kit=false", "--set", "play.episodes=4", "--set",
              "play.personas=expert"});
}

} // namespace rgc::testing
