#include "runtime/web/run_shelf.hpp"

#include "engines/agents/inbox.hpp"
#include "runtime/display/figures.hpp"
#include "runtime/progress_file.hpp"
#include "runtime/run_folder.hpp"
#include "runtime/web/replies.hpp"
#include "runtime/web/run_search.hpp"
#include "runtime/web/run_view.hpp"

#include <algorithm>

namespace rgc {
namespace {

/// Each holds a database's files and every round's statistics. Runs that are at work come on top.
constexpr std::size_t most_idle_runs_open = 16;
constexpr std::chrono::milliseconds time_for_cards{250};

std::string shelf_id(const std::string& name) {
  return sha256(name).substr(0, 12);
}

std::string folder_stamp(const fs::path& folder) {
  const head_file head{folder, open_as::reader};
  const auto progress = read_progress(folder).value_or(work_progress{});
  return fmt::format("{}-{}-{}-{}-{}", head.read().hash.substr(0, 12),
                     head.owned_elsewhere() ? "owned" : "idle", progress.episodes_done,
                     progress.episodes, waiting_calls(folder / "calls").size());
}

std::string cost_of_cards(const json& cards) {
  spending total;
  bool some_are_unread = false;
  for (const auto& card : cards)
    if (card.contains("spent"))
      total += card.at("spent").get<spending>();
    else
      some_are_unread |= card.contains("id");
  total.unpriced_calls += some_are_unread && total.usage.cost_usd > 0 ? 1 : 0;
  return cost_text(total);
}

} // namespace

run_shelf::run_shelf(const fs::path& root) : root_(fs::weakly_canonical(fs::absolute(root))) {
  // A folder that is yet to be made keeps its last slash.
  if (!root_.has_filename())
    root_ = root_.parent_path();
  reader_ = std::jthread{[this](const std::stop_token& stop) { read_ahead(stop); }};
}

void run_shelf::read_ahead(const std::stop_token& stop) try {
  for (bool has_more = true; has_more && !stop.stop_requested();) {
    const json runs = cards().at("runs");
    has_more = std::any_of(runs.begin(), runs.end(),
                           [](const json& card) { return card.at("state") == "loading"; });
  }
} catch (const std::exception&) {
  // The first page to ask meets the same error, and shows it.
  return;
}

std::string run_shelf::name_for(const fs::path& folder) const {
  return folder == root_ ? root_.filename() : folder.lexically_relative(root_);
}

void run_shelf::shelve(const std::vector<fs::path>& folders) {
  decltype(runs_) found;
  const std::scoped_lock lock{mutex_};
  for (const auto& folder : folders) {
    const auto name = name_for(folder);
    auto& run = found[shelf_id(name)] = runs_[shelf_id(name)];
    if (!run) {
      run = std::make_shared<shelved_run>();
      run->name = name;
      run->folder = folder;
    }
  }
  runs_ = std::move(found);
}

std::shared_ptr<run_shelf::shelved_run> run_shelf::find(const std::string& id) {
  for (const bool last_try : {false, true}) {
    if (last_try)
      shelve(search_for_runs(root_).runs);
    const std::scoped_lock lock{mutex_};
    if (const auto found = runs_.find(id); found != runs_.end())
      return found->second;
  }
  throw not_found("there is no such run under {}", root_.string());
}

const run_story& run_shelf::current_story(shelved_run& run) {
  // A folder that was replaced by another run shows as damage to the reader of the old one.
  if (run.story) {
    try {
      run.story->catch_up();
    } catch (const std::exception&) {
      run.story.reset();
    }
  }
  if (!run.story) {
    run.log = open_run(run.folder, open_as::reader);
    run.story.emplace(run.log);
  }
  close_idle_runs(run);
  return *run.story;
}

void run_shelf::close_idle_runs(shelved_run& in_use) {
  const std::scoped_lock lock{mutex_};
  std::erase(open_, in_use.name);
  auto excess = std::ssize(open_) - static_cast<std::ptrdiff_t>(most_idle_runs_open);
  std::erase_if(open_, [&](const std::string& name) {
    const auto found = runs_.find(shelf_id(name));
    if (found == runs_.end() || excess-- <= 0)
      return found == runs_.end();
    auto& run = *found->second;
    const std::unique_lock unused{run.mutex, std::try_to_lock};
    if (!unused || (run.story && run.log->owned_elsewhere()))
      return false;
    run.story.reset();
    run.log.reset();
    return true;
  });
  open_.push_back(in_use.name);
}

json run_shelf::card_of(shelved_run& run, deadline until) {
  const std::scoped_lock lock{run.mutex};
  std::string stamp;
  try {
    stamp = folder_stamp(run.folder);
    if (stamp == run.card_stamp)
      return run.card;
    if (std::chrono::steady_clock::now() > until)
      return run.card.is_null() ? json{{"state", "loading"}} : run.card;
    run.card = run_card(current_story(run));
  } catch (const std::exception& error) {
    run.card = {{"state", "unreadable"}, {"reason", error.what()}};
  }
  run.card_stamp = stamp;
  return run.card;
}

json run_shelf::cards() {
  const auto found = search_for_runs(root_);
  shelve(found.runs);
  std::vector<std::pair<fs::file_time_type, std::shared_ptr<shelved_run>>> runs;
  {
    const std::scoped_lock lock{mutex_};
    std::error_code gone;
    runs.reserve(runs_.size());
    for (const auto& [id, run] : runs_)
      runs.emplace_back(fs::last_write_time(run->folder / "HEAD", gone), run);
  }
  std::ranges::sort(runs, std::greater{});
  const auto until = deadline_in(time_for_cards);
  json list = json::array();
  for (const auto& [folder, now] : found.games_without_run)
    list.push_back({{"name", name_for(folder)}, {"state", now.state}, {"reason", now.reason}});
  for (const auto& [changed, run] : runs)
    list.emplace_back(card_of(*run, until))
        .update({{"id", shelf_id(run->name)}, {"name", run->name}});
  return {{"folder", root_.string()},
          {"is_one_run", runs.size() == 1 && runs[0].second->folder == root_},
          {"cost", cost_of_cards(list)},
          {"runs", std::move(list)}};
}

std::shared_ptr<const journal> run_shelf::log_of(const std::string& id) {
  const auto run = find(id);
  const std::scoped_lock lock{run->mutex};
  current_story(*run);
  return run->log;
}

std::string run_shelf::stamp_of(const std::string& id) {
  return folder_stamp(find(id)->folder);
}

} // namespace rgc
