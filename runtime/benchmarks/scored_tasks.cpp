#include "runtime/benchmarks/scored_tasks.hpp"

#include "messages/embedded.hpp"
#include "messages/errors.hpp"
#include "messages/text.hpp"
#include "runtime/batch/batch_folder.hpp"
#include "runtime/benchmarks/task_folder.hpp"
#include "runtime/run_folder.hpp"
#include "runtime/settings/user_files.hpp"

namespace rgc {
namespace {

using task_table = std::map<std::string, scored_task>;

/// GameCraft's template, which is no task.
constexpr auto template_task = "example";

void add_task(task_table& tasks, const std::string& name, scored_task task) {
  if (!tasks.emplace(name, std::move(task)).second)
    throw input_error("two runs are of the task {}; score them one at a time", name);
}

task_table tasks_of_run(const arguments& given, const evaluator& judged_by) {
  const auto folder = given.text("RUN");
  const auto state = replay(*open_run(folder, open_as::reader));
  const auto& own = state.start.task;
  if (!given.has("--task") && (!own || own->benchmark != judged_by.benchmark))
    throw input_error("{} was not started from a task of {}; name one to score it by with --task",
                      folder, judged_by.title);
  return {
      {given.has("--task") ? given.text("--task") : own->name, {folder, "", state.rounds_done()}}};
}

/// A run that never began, or cannot be read, is still a task that was set.
task_table tasks_of_batch(const fs::path& folder) {
  task_table tasks;
  for (const auto& game : read_batch(folder).games) {
    auto name = fs::weakly_canonical(game.source).filename().string();
    scored_task task{.problem = game.problem};
    if (task.problem.empty())
      try {
        const auto state = replay(*open_run(folder / game.name, open_as::reader));
        task = {folder / game.name, "", state.rounds_done()};
        if (state.start.task)
          name = state.start.task->name;
      } catch (const user_facing_error& error) {
        task.problem = error.what();
      }
    if (name != template_task)
      add_task(tasks, name, std::move(task));
  }
  return tasks;
}

std::vector<std::string> listed_tasks(const std::string& list, const evaluator& judged_by) {
  std::vector<std::string> names;
  if (list == "all" || (list == "paper" && judged_by.benchmark == benchmark::gameasg)) {
    for (const auto& entry : fs::directory_iterator(judged_by.tasks_folder))
      if (benchmark_of_task(entry) && entry.path().filename() != template_task)
        names.push_back(entry.path().filename());
    return names;
  }
  if (list != "paper" && !fs::is_regular_file(list))
    throw input_error("--tasks takes paper, all or a file of names, and there is no file {}", list);
  const auto text = list == "paper"
                        ? std::string{embedded_file("config/benchmarks/gamecraft-paper.txt")}
                        : read_text_file(list);
  for (const auto line : split_lines(text))
    if (!trimmed(line).empty())
      names.emplace_back(trimmed(line));
  return names;
}

} // namespace

task_table tasks_to_score(const arguments& given, const evaluator& judged_by) {
  const bool is_batch = is_batch_folder(given.text("RUN"));
  if (is_batch && given.has("--task"))
    throw input_error("--task is for a single run; for a batch, see --tasks");
  auto tasks = is_batch ? tasks_of_batch(given.text("RUN")) : tasks_of_run(given, judged_by);
  if (given.has("--tasks")) {
    task_table listed;
    for (const auto& name : listed_tasks(given.text("--tasks"), judged_by))
      listed[name] =
          tasks.contains(name) ? tasks.at(name) : scored_task{.problem = "it was not run"};
    tasks = std::move(listed);
  }
  if (tasks.empty())
    throw input_error("there is no task to score");
  for (const auto& [name, task] : tasks)
    if (name != fs::path{name}.filename() || name.starts_with('.') ||
        benchmark_of_task(judged_by.tasks_folder / name) != judged_by.benchmark)
      throw input_error("{} has no task named {}", judged_by.tasks_folder.string(), name);
  return tasks;
}

} // namespace rgc
