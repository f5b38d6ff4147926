#include "engines/games/bitmap.hpp"
#include "engines/sandbox/process.hpp"
#include "messages/text.hpp"
#include "tests/support/program.hpp"

#include <catch2/catch.hpp>

#include <set>

namespace rgc::testing {
namespace {

/// A square that moves a pixel each frame while Right is held. Q, past the first 20, crashes it.
void write_slider(const user& someone) {
  write_file(someone / "game/index.html",
             R"(<body style="margin: 0"><canvas width="150" height="80"></canvas><script>
    const context = document.querySelector("canvas").getContext("2d");
    let x = 0, moving = false;
    onkeydown = ({code}) => { moving ||= code === "ArrowRight"; if (code === "KeyQ" && x > 20) quit(); };
    onkeyup = ({code}) => { moving &&= code !== "ArrowRight"; };
    requestAnimationFrame(function frame() {
      if (moving && ++x === 30) GameAgentBridge.emit("half way");
      context.clearRect(0, 0, 300, 150);
      context.fillRect(x, 0, 20, 20);
      requestAnimationFrame(frame);
    });
    GameAgentBridge.register({
      reset() { x = 0; moving = false; },
      observe: () => ({outcome: x >= 60 ? "won" : "playing", progress: x / 60, position: [x, 0],
                       area: x < 30 ? "<b>&start\u001b[2J" : "end"})});
    </script>)");
  write_file(someone / "game/policy.js",
             R"(class Policy { reset() {} act() { return {action: {keys: ["ArrowRight"]}}; } })");
  write_file(someone / "game/rgc.toml", "[game]\nviewport = [160, 90]\nmax_seconds = 10\n");
}

std::vector<json> lines_of_json(const fs::path& file) {
  const auto text = read_file(file);
  std::vector<json> lines;
  for (const auto line : split_lines(trimmed(text)))
    lines.push_back(json::parse(line));
  return lines;
}

/// Where the square's left edge is in each picture of a video.
std::vector<int> square_in_video(const fs::path& video) {
  const scratch_folder frames;
  REQUIRE(run_program({.argv = {*find_program("ffmpeg"), "-i", video, frames.path() / "%d.png"}},
                      deadline_in(std::chrono::minutes{5}))
              .status == 0);
  std::vector<int> places;
  for (fs::path file;
       fs::exists(file = frames.path() / fmt::format("{}.png", places.size() + 1));) {
    const auto picture = decode_png(read_file(file));
    std::size_t x = 0;
    while (x + 1 < picture.width && picture.at(x, 10)[0] > 128)
      ++x;
    places.push_back(static_cast<int>(x));
  }
  return places;
}

} // namespace

TEST_CASE("playtest --out writes trajectories and charts, in which a game's text stays text",
          "[playtest]") {
  const user someone;
  write_slider(someone);
  const auto ended = someone.run({"playtest", "game", "--episodes", "2", "--out", "out"});
  REQUIRE(ended.status == 0);
  CHECK_THAT(ended.out,
             Catch::Contains("Presses (expert): ArrowRight 100%") && !Catch::Contains("\x1b"));

  const auto lines = lines_of_json(someone / "out/trajectories/expert-2.jsonl");
  REQUIRE(lines.size() == 12);
  CHECK(lines[0]["policy"]["name"] == "policy.js");
  CHECK(lines[5]["action"]["keys"] == json::array({"ArrowRight"}));
  CHECK(lines[5]["time"] == 0.5);
  CHECK(lines[5]["progress"] == 0.5);
  CHECK(lines[5]["state"]["position"][0] == 30);
  CHECK(lines[5]["events"] == json::array({"half way"}));
  CHECK(lines[11]["outcome"] == "won");
  CHECK(lines[11]["digest"] ==
        json::parse(read_file(someone / "out/playtest.json"))["episodes"][1]["digest"]);
  for (const auto* chart : {"heat-map", "areas"})
    CHECK_THAT(read_file(someone / fmt::format("out/charts/{}.svg", chart)),
               Catch::Contains("&lt;b&gt;&amp;start") && !Catch::Contains("\x1b"));
  CHECK(fs::exists(someone / "out/episodes/typical/frame-1.png"));

  const auto filmed =
      someone.run({"replay", "game", "--inputs", "out/trajectories/expert-2.jsonl", "--json"});
  CHECK(filmed.as_json()["digest"] == lines[11]["digest"]);
}

TEST_CASE("a replay's video has every second frame of the episode, in order", "[playtest]") {
  const user someone;
  write_slider(someone);
  REQUIRE(someone.run({"replay", "game", "--seed", "5", "--out", "five.mp4"}).status == 0);
  std::vector<int> expected;
  for (int x = 2; x <= 60; x += 2)
    expected.push_back(x);
  CHECK(square_in_video(someone / "five.mp4") == expected);
}

TEST_CASE("the explorer's report is the same with any number of jobs, and its findings replay",
          "[playtest]") {
  const user someone;
  write_slider(someone);
  fs::remove(someone / "game/policy.js");
  const words playtest{"playtest", "game", "--episodes", "16", "--json", "--out", "out", "--jobs"};
  const auto alone = someone.run(playtest + words{"1"});
  REQUIRE(alone.status == 1);
  CHECK(someone.run(playtest + words{"3"}).out == alone.out);

  const auto report = alone.as_json();
  const auto& found = report["findings"].at(0);
  CHECK(found["reproduction"]["inputs"]["steps"].size() <= 3);
  const auto inputs = fmt::format("out/{}/episode.json", found["folder"].get<std::string>());
  CHECK(someone.run({"replay", "game", "--inputs", inputs, "--fps", "5", "--json"})
            .as_json()["fault"]["message"] == found["message"]);
  CHECK(
      someone.run({"replay", "game", "--seed", "11", "--fps", "1", "--json"}).as_json()["digest"] ==
      report["episodes"][10]["digest"]);
}

TEST_CASE("replay films a run's episode, and refuses one that the run did not play", "[playtest]") {
  const user someone;
  write_slider(someone);
  write_file(someone / "agent", "#!/bin/sh\nexit 1\n");
  fs::permissions(someone / "agent", fs::perms::owner_all);
  someone.run({"run", "game", "--brief", "Slide.", "--agent", "command:./agent", "--rounds", "1",
               "--dir", "run", "--set", "play.episodes=2", "--set", "assets.kit=false"});
  const auto filmed =
      someone.run({"replay", "run", "--round", "0", "--persona", "casual", "--fps", "5", "--json"});
  INFO(filmed.err);
  REQUIRE(filmed.status == 0);
  CHECK(filmed.as_json()["outcome"] == "won");
  const auto unplayed = filmed.as_json()["seed"].get<std::int64_t>() + 2;
  const auto refused = someone.run({"replay", "run", "--seed", std::to_string(unplayed)});
  CHECK(refused.status == 2);
  CHECK_THAT(refused.err, Catch::Contains("the run played seeds"));
}

TEST_CASE("replay says what is wrong with its arguments", "[playtest]") {
  const user someone;
  write_slider(someone);
  write_file(someone / "bad.json", R"({"seed": 1, "inputs": {"actions": [], "steps": [[0, 3]]}})");
  for (const auto& [option, value] : {std::pair{"--inputs", "bad.json"},
                                      {"--fps", "7"},
                                      {"--out", "film.txt"},
                                      {"--round", "1"}}) {
    const auto ended = someone.run({"replay", "game", option, value});
    CHECK(ended.status == 2);
    CHECK_THAT(ended.err, Catch::Contains(option));
  }
  CHECK_FALSE(fs::exists(someone / "replay.mp4"));
}

} // namespace rgc::testing
