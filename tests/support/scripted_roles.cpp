#include "tests/support/scripted_roles.hpp"

#include "engines/sandbox/process.hpp"
#include "messages/text.hpp"

namespace rgc::testing {
namespace {

// Each command prints its signs with printf, so that they are not in the command's own text.
constexpr auto builders_command = R"sh(cat > workspace/index.html <<END
<!doctype html><canvas id="view" width="960" height="540"></canvas><script>
const edition = $(tr -dc 0-9 < request.json);
let x = 0;
addEventListener("keydown", () => { x += 1; window.GameAgentBridge?.emit("edition_" + edition); });
requestAnimationFrame(function draw() {
  const pen = view.getContext("2d");
  pen.fillStyle = "navy"; pen.fillRect(0, 0, 960, 540);
  pen.fillStyle = "gold"; pen.fillRect(100 * x, 200, 150, 150);
  requestAnimationFrame(draw);
});
window.GameAgentBridge?.register({
  reset() { x = 0; },
  observe: () => ({outcome: x < 4 ? "playing" : "won", progress: Math.min(x / 4, 1)}),
});
</script>
END
if [ "$PWD" = /call ] && grep -q 'edition = 1' workspace/index.html; then
  rgc playtest workspace --episodes 1 --max-seconds 2 --out /tmp/x
  find /tmp/x -name '*.png' | grep -q . && printf 'builder-%s\n' saw-frames
fi
printf 'work-%s\n' done)sh";

constexpr auto players_command = R"sh(
echo 'class Policy { reset() {} act() { return {action: {tap: ["Space"], duration_ms: 100}}; } }' \
  > workspace/policy.js
if [ "$PWD" = /call ] && grep -q 'edition = 1' inputs/game/index.html; then
  rgc playtest inputs/game --policy workspace/policy.js --episodes 1 --json |
    grep -q '"outcome": *"won"' && printf 'player-%s\n' won
fi
printf 'work-%s\n' done)sh";

constexpr auto reviewers_command = R"sh(
printf 'work-%s, later-is-' done
grep -o 'edition_[0-9]' inputs/[AB]/episodes/typical/timeline.json | sort -t: -k2 | tail -1 | cut -d/ -f2)sh";

constexpr auto scripted_rubric = R"({"genre": "walk", "intended_player": "anyone", "criteria": [
  {"dimension": "pacing", "what_good_looks_like": "brisk", "weight": 3}]})";

constexpr auto scripted_plan = R"({"hypothesis": "A new edition is better.",
  "changes": ["Make the next edition."], "keep": [], "goals": [], "retire_goals": [],
  "addresses_issues": [], "assets": [], "balance": []})";

constexpr auto scripted_build =
    R"({"summary": "Done.", "notes_for_player": "Tap.", "tunable": []})";

constexpr auto scripted_policy = R"({"profiles": ["default"], "tests": [], "notes": ""})";

constexpr auto scripted_vote = R"({"comparison": "It is the later edition.", "winner": "B",
  "cited_in_a": ["inputs/A/statistics.json"], "cited_in_b": ["inputs/B/statistics.json"],
  "issues": [], "inferred_preferences": []})";

} // namespace

role_step next_step_in(std::string_view conversation) {
  const auto has = [&](std::string_view words) { return mentions_any(conversation, {words}); };
  const auto after = [&](std::string command, const char* answer) {
    return command.empty() || has("work-done")
               ? role_step{.answer = std::make_optional(json::parse(answer))}
               : role_step{std::move(command)};
  };
  if (has("write the rubric"))
    return after("", scripted_rubric);
  if (has("You are the Designer"))
    return after("", scripted_plan);
  if (has("You are the Builder"))
    return after(builders_command, scripted_build);
  if (has("You are the Player"))
    return after(players_command, scripted_policy);
  auto review = after(reviewers_command, scripted_vote);
  if (has("later-is-A"))
    review.answer.value()["winner"] = "A";
  return review;
}

json do_call_in(const fs::path& folder) {
  const auto prompt = read_file(folder / "prompt.md");
  const auto done =
      run_program({.argv = {"bash", "-c", next_step_in(prompt).command}, .directory = folder},
                  deadline_in(std::chrono::minutes{5}));
  return next_step_in(prompt + done.output).answer.value();
}

} // namespace rgc::testing
