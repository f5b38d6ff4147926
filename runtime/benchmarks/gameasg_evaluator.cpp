#include "engines/games/html/browser_program.hpp"
#include "messages/errors.hpp"
#include "messages/text.hpp"
#include "runtime/benchmarks/evaluator.hpp"
#include "runtime/benchmarks/evaluator_sandbox.hpp"
#include "runtime/export/single_page.hpp"

namespace rgc {
namespace {

using check_count = std::array<double, 2>;

void count_check(check_count& count, const json& check) {
  count[0] += text_at(check, "status") == "PASS" ? 1 : 0;
  count[1] += 1;
}

bool all_passed(const check_count& count) {
  return count[1] > 0 && count[0] == count[1];
}

/// The benchmark's own rules, which its report script applies only to games that it generated.
evaluation evaluation_of_layers(const json& l1, const json& l2) {
  evaluation result{.is_complete = true};
  auto& figures = result.figures;
  for (const auto* part : {"tool_checks", "checks", "anti_patterns", "proximity_checks"})
    for (const auto& check : list_at(l1, part))
      count_check(figures["L1 mean"], check);
  for (const auto& check : list_at(l2, "checks")) {
    const auto level = text_at(check, "level");
    const auto status = text_at(check, "status");
    if ((level != "P0" && level != "P1" && level != "P2") ||
        (status != "PASS" && status != "FAIL" && status != "NOT_APPLICABLE"))
      return {
          .errors = {fmt::format("L2 reported the level '{}' and the status '{}'", level, status)}};
    if (status != "NOT_APPLICABLE")
      for (const auto& column : {std::string{"L2 mean"}, "L2 " + level})
        count_check(figures[column], check);
  }
  for (const auto& [layer, report] : {std::pair<std::string, const json*>{"L1", &l1}, {"L2", &l2}})
    if (report->contains("error") || !figures.contains(layer + " mean"))
      return {.errors = {fmt::format("{} ran no check. {} {}", layer, text_at(*report, "error"),
                                     text_at(*report, "message"))}};
  const bool is_strict_success = all_passed(figures["L1 mean"]) && all_passed(figures["L2 P0"]) &&
                                 all_passed(figures["L2 P1"]);
  figures["Strict success"] = {is_strict_success ? 1.0 : 0.0, 1};
  result.summary = fmt::format("L1 {:g}/{:g}, L2 {:g}/{:g}", figures["L1 mean"][0],
                               figures["L1 mean"][1], figures["L2 mean"][0], figures["L2 mean"][1]);
  return result;
}

class gameasg_evaluator : public evaluator {
public:
  explicit gameasg_evaluator(const evaluator_options& options) {
    if (!options.judge.empty() || !options.judge_model.empty())
      throw input_error("GameASG-Bench has no judge; leave out --judge and --judge-model");
    benchmark = benchmark::gameasg;
    title = "GameASG-Bench";
    tasks_folder = options.checkout / "task";
    columns = {{"Strict success"}, {"L1 mean"},     {"L2 mean"},
               {"L2 P0", true},    {"L2 P1", true}, {"L2 P2", true}};
    method = "Each check's result is the runners' own. Every figure is computed by rgc, by the "
             "benchmark's rules: its own report gives an outside entry no strict success. A task "
             "with no result counts as 0, except in the three pooled L2 levels.";
    // Without Node, L1 would pass its syntax checks unseen.
    const auto node = find_program("node");
    if (!node)
      throw host_fault("the evaluator needs Node 22 or later, and there is no node on PATH");
    const auto real_node = fs::canonical(*node);
    sandbox_.add_program("node", real_node, real_node.parent_path().parent_path() / "lib");
    sandbox_.add_python(options.python.empty() ? "python3" : options.python);
    engine = probe_engine(engine_kind::html, options.engines);
    const auto browser = find_browser(options.engines.browser);
    sandbox_.add_program("google-chrome", browser, browser.parent_path());
    for (const std::string part : {"scripts", "tests", "node_modules"})
      if (fs::exists(options.checkout / part))
        sandbox_.options.mounts.push_back({options.checkout / part, "/evaluator/" + part});
    sandbox_.require_success({"node", "--version"},
                             "Node does not start in the evaluator's sandbox");
    sandbox_.require_success(
        {"python3", "scripts/l1/run_l1.py", "--help"},
        "the L1 runner does not start; name a Python 3.10 or later with --python");
  }

  evaluation evaluate(const std::string& task, const play_function&, const playtest_plan& plan,
                      const fs::path& folder) const override {
    const auto page = single_page_of(plan.game);
    write_file(folder / "entry/index.html", page.html);
    fs::create_directories(folder / "result");
    const std::vector<mount> mounts{{folder / "entry", "/entry"},
                                    {folder / "result", "/result", true}};
    const std::array<std::vector<std::string>, 2> commands{
        {{"python3", "scripts/l1/run_l1.py", "/entry/index.html", "--checks",
          fmt::format("tests/{}/checks.json", task), "-o", "/result/report-l1.json"},
         // It serves the game on every interface, of which the sandbox has only its own loopback.
         {"bash", "scripts/l2/run.sh", "/entry/index.html", "--checks",
          fmt::format("tests/{}/checks.js", task), "--role", "target", "-o",
          "/result/report-l2.json"}}};
    std::vector<json> reports;
    for (const auto& command : commands) {
      const auto layer = reports.size() + 1;
      const auto ending = sandbox_.run(mounts, command, folder / fmt::format("l{}.log", layer));
      if (reports
              .emplace_back(read_report(folder / "result", fmt::format("report-l{}.json", layer)))
              .is_null())
        return {.errors = {fmt::format("L{} left no report: {}", layer, ending)}};
    }
    auto result = evaluation_of_layers(reports[0], reports[1]);
    for (const auto& warning : page.warnings)
      result.summary += "; " + warning;
    return result;
  }

private:
  evaluator_sandbox sandbox_{{"curl"}, "curl"};
};

} // namespace

std::unique_ptr<evaluator> make_gameasg_evaluator(const evaluator_options& options) {
  return std::make_unique<gameasg_evaluator>(options);
}

} // namespace rgc
