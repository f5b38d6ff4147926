// The runs under a folder. Pages name a run by an id that the shelf gave out, never by a path.
#pragma once

#include "engines/sandbox/files.hpp"
#include "runtime/run_story.hpp"

#include <mutex>
#include <thread>

namespace rgc {

/// Safe to share between threads.
class run_shelf {
public:
  /// Starts to read the runs at once, while a person is still opening their browser.
  explicit run_shelf(const fs::path& root);

  /// A card for every run. Reading stops after a moment, newest run first, so that a page with
  /// hundreds shows at once; the cards that are left say "loading", and the next call reads on.
  /// A batch's game that has no run gets a card with no id.
  json cards();

  /// Calls `look` with the run's story, which is up to date and which no other thread is using.
  /// Throws `not_found`.
  template <class Look>
  auto with_story(const std::string& id, Look look) {
    const auto run = find(id);
    const std::scoped_lock lock{run->mutex};
    return look(current_story(*run));
  }

  /// A reader that stays open for as long as it is held, for work that takes a while.
  std::shared_ptr<const journal> log_of(const std::string& id);

  /// Changes whenever what a page shows of the run does.
  std::string stamp_of(const std::string& id);
  std::string name_of(const std::string& id) { return find(id)->name; }

private:
  struct shelved_run {
    std::string name;
    fs::path folder;
    std::mutex mutex;
    std::shared_ptr<journal> log;
    std::optional<run_story> story;
    json card;
    std::string card_stamp;
  };

  std::shared_ptr<shelved_run> find(const std::string& id);
  void read_ahead(const std::stop_token& stop);
  std::string name_for(const fs::path& folder) const;
  void shelve(const std::vector<fs::path>& folders);
  const run_story& current_story(shelved_run& run);
  void close_idle_runs(shelved_run& in_use);
  json card_of(shelved_run& run, deadline until);

  fs::path root_;
  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<shelved_run>> runs_;
  /// The names of those that have a story, the least recently used first.
  std::vector<std::string> open_;
  std::jthread reader_;
};

} // namespace rgc
