#include "runtime/batch/drive_batch.hpp"

#include "actors/batch/sharing.hpp"
#include "runtime/batch/batch_status.hpp"
#include "runtime/display/event_text.hpp"
#include "runtime/open_runs.hpp"
#include "runtime/run_folder.hpp"

#include <ranges>

namespace rgc {

batch_driver::batch_driver(std::string folder, batch_record record, const arguments& given)
    : folder_(std::move(folder)), record_(std::move(record)), as_json_(given.has("--json")),
      providers_(record_.calls), budget_(record_.budget), host_(settings_from(given).host, given) {
  ownership_ = own_batch(folder_);
  write_batch(folder_, record_);
  // It was meant for an earlier process.
  take_stop_request(folder_);
  if (const auto log = fs::path{folder_} / "batch.log"; !given.has("--log")) {
    // In a stranger's batch, a link here could lead to any file.
    if (fs::is_symlink(log))
      fs::remove(log);
    host_.display.log_to(log);
  }
  host_.display.line(fmt::format("Batch folder: {}", folder_));
  host_.display.activity("opening the runs");
}

batch_game& batch_driver::game_named(const std::string& name) {
  return *std::ranges::find(record_.games, name, &batch_game::name);
}

void batch_driver::begin(const std::string& name, const game_source& source) {
  const auto say = [&](const std::string& remark) { host_.display.line(name + ": " + remark); };
  take(name, [&] { return begin_run(folder_of(name), source, say); });
  if (faults_.contains(name))
    game_named(name).problem = faults_[name];
}

void batch_driver::resume(const std::string& name, const arguments& changes) {
  take(name, [&] {
    if (const auto& problem = game_named(name).problem;
        !problem.empty() && !has_begun(folder_of(name)))
      throw input_error("{}", problem);
    return reopen_run(folder_of(name), changes, record_.budget.cost_usd.has_value());
  });
}

void batch_driver::take(const std::string& name,
                        const std::function<std::shared_ptr<journal>()>& open) try {
  if (fs::is_symlink(folder_of(name)))
    throw input_error("{} is a link, and not a run of this batch", folder_of(name));
  const auto log = open();
  game_named(name).problem.clear();
  const auto state = replay(*log);
  auto order = host_.order_for(folder_of(name), log);
  order.on_event = std::bind_front(&batch_driver::on_event, this, name);
  share(order, providers_, budget_);
  budget_.update(order.folder, state);
  set_row(row_of(name, state, true));
  host_.add(std::move(order), state);
  carried_on_.insert(name);
} catch (const std::exception& error) {
  fail(name, error.what());
}

void batch_driver::on_event(const std::string& name, const run_state& state, const event& fact) {
  set_row(row_of(name, state, true));
  if (std::holds_alternative<round_decided>(fact))
    host_.display.line(
        fmt::format("{}, round {}: {}", name, state.rounds_done(), event_text(fact)));
  else if (is_news(fact) && !state.ended)
    host_.display.log(fmt::format("{}: {}", name, event_text(fact)));
}

/// Runs that this process does not carry on have drawn on the budget too.
void batch_driver::count_other_runs() {
  for (const auto& game : record_.games) {
    if (carried_on_.contains(game.name))
      continue;
    const bool reported = faults_.contains(game.name);
    try {
      auto state = replay(*open_run(folder_of(game.name), open_as::reader));
      if (!reported)
        set_row(row_of(game.name, state, false));
      state.ended.emplace();
      budget_.update(folder_of(game.name), state);
    } catch (const std::runtime_error& error) {
      if (!reported)
        fail(game.name, game.problem.empty() ? error.what() : game.problem);
    }
  }
}

void batch_driver::fail(const std::string& name, const std::string& problem) {
  faults_[name] = problem;
  set_row(failed_row(name, problem));
  host_.display.line(fmt::format("{} has failed: {}", name, problem));
}

void batch_driver::on_end(const ended_run& run) {
  const std::string name = fs::path{run.folder}.filename();
  host_faults_ += !run.fault.empty() || run.state.ended->cause == end_cause::host_fault ? 1 : 0;
  if (!run.fault.empty())
    return fail(name, run.fault);
  budget_.update(run.folder, run.state);
  const auto row = row_of(name, run.state, false);
  host_.display.line(fmt::format("{} is {}: {}", name, row.now.state, row.now.reason));
  set_row(row);
}

void batch_driver::set_row(batch_row row) {
  const std::scoped_lock lock{rows_mutex_};
  const auto name = row.name;
  rows_[name] = std::move(row);
}

std::string batch_driver::live_table(std::size_t lines) {
  std::vector<batch_row> rows;
  const std::scoped_lock lock{rows_mutex_};
  for (const auto& [name, row] : rows_)
    rows.emplace_back(row).now = row.now.state == "running"
                                     ? with_progress(row.now, read_progress(folder_of(name)))
                                     : row.now;
  return batch_table(rows, std::max<std::size_t>(lines, 3) - 2) +
         batch_summary(rows, record_.budget);
}

exit_status batch_driver::carry_on() {
  write_batch(folder_, record_);
  count_other_runs();
  host_.display.show_table([this](std::size_t lines) { return live_table(lines); });
  host_.carry_on([this](const ended_run& run) { on_end(run); },
                 [this] {
                   if (take_stop_request(folder_))
                     host_.stop_all("'rgc stop' asked it to");
                 });
  host_.display.line("");
  print_batch_status(folder_, as_json_, faults_);
  if (host_faults_ == carried_on_.size())
    return exit_status::unusable;
  const bool any_failed = std::ranges::any_of(
      rows_, [](const auto& each) { return each.second.now.state == "failed"; });
  return any_failed || host_faults_ > 0 ? exit_status::found_fault : exit_status::done;
}

} // namespace rgc
