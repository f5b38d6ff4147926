#include "messages/errors.hpp"
#include "messages/text.hpp"
#include "runtime/benchmarks/evaluator_sandbox.hpp"
#include "runtime/benchmarks/score_sheet.hpp"
#include "runtime/benchmarks/scored_tasks.hpp"
#include "runtime/display/terminal.hpp"
#include "runtime/export/export_source.hpp"
#include "runtime/folder_checks.hpp"
#include "runtime/run_folder.hpp"
#include "runtime/run_host.hpp"
#include "runtime/settings/game_source.hpp"

#include <atomic>
#include <future>

namespace rgc {
namespace {

/// The paper reports its first three rounds.
constexpr int rounds_in_paper = 3;

std::set<int> rounds_to_score(const arguments& given,
                              const std::map<std::string, scored_task>& tasks) {
  int last = 0;
  for (const auto& [name, task] : tasks)
    last = std::max(last, task.rounds_done);
  std::set<int> rounds;
  for (const auto& text : given.all("--round"))
    if (const int round = arguments{{{"--round", {text}}}}.count("--round"); round <= last)
      rounds.insert(round);
    else
      throw input_error("no run has finished round {}; see 'rgc status'", round);
  if (!rounds.empty())
    return rounds;
  for (int round = 1; round <= std::min(last, rounds_in_paper); ++round)
    rounds.insert(round);
  rounds.insert(last);
  return rounds;
}

/// Evaluates each version once, and keeps each result, since a judge is paid for.
struct scorer {
  const score_sheet& sheet;
  play_function play;
  fs::path out;
  /// Results that could be tried again, but not by this command.
  std::map<std::string, evaluation> unfinished;

  scored_entry score(const std::string& name, const scored_task& task, int round) {
    scored_entry entry{.task = name, .round = round, .note = task.problem};
    if (task.run.empty())
      return entry;
    const auto log = open_run(task.run, open_as::reader);
    const auto state = replay(*log, round);
    if (task.rounds_done < round)
      entry.note = fmt::format("the run got no further than round {}", task.rounds_done);
    if (!state.best) {
      entry.note = "there was no playable version";
      return entry;
    }
    entry.version = state.best->version;
    const auto& judged_by = sheet.judged_by;
    const json subject{state.best->version, state.best->kit,  state.settings.game,
                       sheet.commit,        judged_by.engine, judged_by.judge};
    entry.folder = out / name / sha256(json_text(subject)).substr(0, 12);
    if (const auto kept = read_report(entry.folder, "evaluation.json"); !kept.is_null())
      kept.get_to(entry.result);
    else if (unfinished.contains(entry.folder))
      entry.result = unfinished.at(entry.folder);
    else
      entry.result = evaluate(entry, *log, state);
    return entry;
  }

  evaluation evaluate(const scored_entry& entry, const journal& log, const run_state& state) {
    fmt::print(stderr, "rgc: evaluating {} @{}\n", printable(entry.task), entry.round);
    remove_tree(entry.folder);
    const scratch_folder game;
    evaluation result;
    try {
      result = sheet.judged_by.evaluate(entry.task, play, check_out_best(log, state, game.path()),
                                        entry.folder);
    } catch (const input_error& error) {
      result.errors = {error.what()};
    }
    if (result.is_complete)
      write_file(fs::path{entry.folder} / "evaluation.json", json_text(result, 1) + "\n");
    else
      unfinished[entry.folder] = result;
    return result;
  }
};

fs::path score_folder(const arguments& given) {
  const fs::path out = given.text("--out");
  if (out.empty() || !given.has("--checkout"))
    throw input_error("name the benchmark's checkout with --checkout DIR, and a folder for the "
                      "results with --out DIR");
  if (fs::is_directory(given.text("RUN")) && is_inside(out, given.text("RUN")))
    throw input_error("--out {} is inside {}, and what a judge says must never reach a run; name "
                      "another",
                      out.string(), given.text("RUN"));
  if (!fs::exists(out / "scores.json"))
    require_new_or_empty("--out", out);
  return fs::absolute(out);
}

exit_status score_runs(const arguments& given) {
  const auto out = score_folder(given);
  const int at_once = std::clamp(given.count("--at-once", 1), 1, 64);
  const auto host = settings_from(given).host;
  const auto checkout = fs::absolute(given.text("--checkout"));
  const auto judged_by = make_evaluator({checkout, given.text("--python"), given.text("--judge"),
                                         given.text("--judge-model"), host.engines});
  const auto tasks = tasks_to_score(given, *judged_by);
  const auto rounds = rounds_to_score(given, tasks);
  if (!fs::exists(out / "scores.json"))
    write_file(out / "scores.json", "{}\n");

  score_sheet sheet{*judged_by, commit_of(checkout)};
  sheet.entries.resize(tasks.size() * rounds.size());
  const auto actors = open_studio(host);
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    scorer each{sheet, actors->player({}), out};
    for (auto index = next++; index < tasks.size(); index = next++) {
      const auto& [name, task] = *std::next(tasks.begin(), static_cast<std::ptrdiff_t>(index));
      for (auto place = index * rounds.size(); const int round : rounds)
        sheet.entries[place++] = each.score(name, task, round);
    }
  };
  std::vector<std::future<void>> workers;
  while (std::ssize(workers) < at_once)
    workers.push_back(std::async(std::launch::async, work));
  for (auto& worker : workers)
    worker.get();

  write_output(out / "scores.json", json_text(score_json(sheet), 1) + "\n");
  if (given.has("--json"))
    print_json(score_json(sheet));
  else
    fmt::print("{}", score_text(sheet));
  if (std::ranges::all_of(sheet.entries, [](const auto& each) { return each.result.is_complete; }))
    return exit_status::done;
  fmt::print(stderr,
             "rgc: some evaluations failed, so the figures may be too low. The same command "
             "tries only those again.\n");
  return exit_status::found_fault;
}

} // namespace

command score_command() {
  return {
      "score",
      "Run a benchmark's own evaluator on a run or a batch, and print its table",
      {{"RUN", "", "A run's folder, or a batch's"},
       {"--checkout", "DIR", "Your checkout of GameCraft-Bench or GameASG-Bench"},
       {"--out", "DIR", "For the entries and results; those already there are reused"},
       {"--round", "N", "Score the best version after this round (default: 1 to 3, and the last)",
        "", true},
       {"--tasks", "LIST", "What the score is out of: paper, all or a file (default: RUN's own)"},
       {"--task", "NAME", "The task, for a run that was not started from one"},
       {"--judge", "NAME", "GameCraft's judge, such as openai; stub gives no score"},
       {"--judge-model", "NAME", "The judge's model"},
       {"--python", "FILE", "The evaluator's Python (default: the checkout's .venv, or python3)"},
       {"--at-once", "N", "Tasks evaluated at once (default: 1, since load changes results)"},
       jobs_option,
       config_option,
       set_option,
       json_flag},
      score_runs};
}

} // namespace rgc
