#include "engines/environment.hpp"
#include "engines/games/godot/godot_program.hpp"
#include "messages/errors.hpp"
#include "messages/text.hpp"
#include "runtime/benchmarks/evaluator.hpp"
#include "runtime/benchmarks/evaluator_sandbox.hpp"
#include "runtime/benchmarks/gamecraft_entry.hpp"
#include "runtime/benchmarks/unseen_demos.hpp"

#include <unistd.h>

namespace rgc {
namespace {

/// The verifier passes its own environment on to the game, and finds its window by process id. So
/// this keeps the id, and takes away the keys, the network, the rubric and the results.
constexpr auto walled_godot =
    R"(exec env -i DISPLAY="$DISPLAY" LP_NUM_THREADS="${LP_NUM_THREADS:-1}" \
  HOME=/tmp LANG=C.UTF-8 PATH=/usr/bin:/bin unshare --user --map-root-user --net --mount sh -c '
    cd /tmp && mount -t tmpfs none /evaluator && { [ ! -d /logs ] || mount -t tmpfs none /logs; } &&
    exec unshare --user --map-user=1000 --map-group=1000 "$0" "$@"' )";

constexpr std::array<std::pair<const char*, char>, 4> rubric_categories{
    {{"Mechanics", 'M'}, {"Depth", 'D'}, {"Visuals", 'V'}, {"Art", 'A'}}};

/// A hosted judge needs the network, and its provider's variables.
void let_judge_out(sandbox_options& sandbox) {
  sandbox.shares_network = true;
  for (const auto* file : {"/etc/hosts", "/etc/resolv.conf", "/etc/ssl/certs"})
    if (fs::exists(file))
      sandbox.mounts.push_back({file, file});
  for (auto** entry = ::environ; *entry != nullptr; ++entry) {
    const std::string text = *entry;
    const auto name = text.substr(0, text.find('='));
    for (const auto* start : {"GAMECRAFT_BENCH_JUDGE_", "OPENAI_", "ANTHROPIC_", "KIMI_",
                              "MOONSHOT_", "GEMINI_", "GOOGLE_API_KEY"})
      if (name.starts_with(start) || lower_case(name).ends_with("_proxy"))
        sandbox.environment[name] = variable(name);
  }
}

evaluation evaluation_in(const json& breakdown) {
  evaluation result{.is_complete = true};
  for (const auto& error : list_at(breakdown, "errors"))
    result.errors.push_back(error.is_string() ? error.get<std::string>() : json_text(error));
  for (const auto& error : result.errors)
    result.is_complete &= !error.starts_with("judge failed") && !error.starts_with("replay failed");
  result.summary = value_at(breakdown, "build_ok") == true
                       ? fmt::format("built, {} demos replayed", list_at(breakdown, "demos").size())
                       : "did not build";
  if (text_at(breakdown, "judge.name") == "StubJudge")
    return result;
  result.summary += fmt::format(", judged by {}", text_at(breakdown, "judge.model"));
  result.figures["Overall"] = {amount_at<double>(breakdown, "reward").value_or(0), 1};
  for (const auto& [name, letter] : rubric_categories)
    for (const auto& [id, score] : value_at(breakdown, "variables").items())
      if (id.starts_with(letter) && number_in(id.substr(1)) && score.is_number()) {
        result.figures[name][0] += score.get<double>();
        result.figures[name][1] += 1;
      }
  return result;
}

class gamecraft_evaluator : public evaluator {
public:
  explicit gamecraft_evaluator(evaluator_options options) : options_(std::move(options)) {
    benchmark = benchmark::gamecraft;
    title = "GameCraft-Bench";
    tasks_folder = options_.checkout / "tasks";
    choose_judge();
    const auto own_python = options_.checkout / ".venv/bin/python";
    sandbox_.add_python(!options_.python.empty() ? options_.python
                        : fs::exists(own_python) ? own_python.string()
                                                 : "python3");
    const auto godot = require_godot(options_.engines.godot, {});
    engine = "Godot " + godot.version;
    sandbox_.options.mounts.push_back(godot.shown);
    sandbox_.options.mounts.push_back(
        {options_.checkout / "gamecraft_bench", "/evaluator/gamecraft_bench"});
    sandbox_.add_command("godot", fmt::format("{}{} \"$@\"", walled_godot, sandboxed_godot));
    sandbox_.require_success({"godot", "--version"},
                             "Godot does not start in the evaluator's sandbox");
    sandbox_.require_success(
        {"python3", "-m", "gamecraft_bench.verifier", "--help"},
        "the verifier does not start; name a Python 3.12 that has its packages with --python");
  }

  evaluation evaluate(const std::string& task, const play_function& play, const playtest_plan& plan,
                      const fs::path& folder) const override {
    const auto rubric = tasks_folder / task / "tests/rubric.json";
    const auto entry = write_gamecraft_entry(play, plan, options_.engines, folder / "entry");
    std::vector<std::string> command{"python3",
                                     "-m",
                                     "gamecraft_bench.verifier",
                                     "--project",
                                     "/workspace/game",
                                     "--rubric",
                                     "/evaluator/rubric.json",
                                     "--output",
                                     "/logs/verifier",
                                     "--judge",
                                     options_.judge};
    if (!options_.judge_model.empty())
      command.push_back("--judge-model=" + options_.judge_model);
    fs::create_directories(folder / "result");
    // Every rubric's build check names /workspace/game, whatever --project says.
    const auto ending = sandbox_.run({{rubric, "/evaluator/rubric.json"},
                                      {folder / "entry", "/workspace/game", true},
                                      {folder / "result", "/logs/verifier", true}},
                                     command, folder / "verifier.log");
    const auto breakdown = read_report(folder / "result", "breakdown.json");
    if (breakdown.is_null())
      return {.errors = {"the verifier left no breakdown.json: " + ending}};
    auto result = evaluation_in(breakdown);
    for (const auto& name : unseen_demos(folder / "result")) {
      result.errors.push_back(
          fmt::format("the recording of {} is black; is the machine too busy?", name));
      result.is_complete = false;
    }
    for (const auto& warning : entry.warnings)
      result.summary += "; " + warning;
    return result;
  }

private:
  void choose_judge() {
    if (options_.judge.empty())
      options_.judge = variable("GAMECRAFT_BENCH_JUDGE");
    if (options_.judge_model.empty())
      options_.judge_model = variable("GAMECRAFT_BENCH_JUDGE_MODEL");
    options_.judge = lower_case(std::string{trimmed(options_.judge)});
    if (options_.judge.empty())
      throw input_error("name the judge, which you pay for, with --judge (the benchmark's own is "
                        "openai); --judge stub only builds and replays");
    judge = options_.judge + (options_.judge_model.empty() ? "" : " " + options_.judge_model);
    if (options_.judge == "stub") {
      method = "The stub judge looks at nothing, so there is no score.";
      return;
    }
    let_judge_out(sandbox_.options);
    columns = {{"Overall"}};
    for (const auto& [name, letter] : rubric_categories)
      columns.push_back({name});
    method = "A task's Overall is the verifier's reward. Every other figure is computed by rgc, as "
             "a mean of the verifier's. A task with no result counts as 0.";
  }

  evaluator_options options_;
  evaluator_sandbox sandbox_{{"Xvfb", "xdotool", "ffmpeg", "unshare", "mount"},
                             "xvfb xdotool ffmpeg util-linux mount"};
};

} // namespace

std::unique_ptr<evaluator> make_gamecraft_evaluator(const evaluator_options& options) {
  return std::make_unique<gamecraft_evaluator>(options);
}

} // namespace rgc
