#include "actors/roles/workshop.hpp"

#include "actors/files/version_files.hpp"
#include "actors/tuner/tuner_agent.hpp"
#include "engines/agents/agent_kinds.hpp"

#include <algorithm>
#include <set>

namespace rgc {
namespace {

constexpr char taken_away_mark = '+';

} // namespace

std::unique_ptr<agent> agent_for(const agent_choice& choice) {
  return is_tuner(choice) ? make_tuner_agent() : make_agent(choice);
}

workshop::workshop(const fs::path& run, blob_store blobs)
    : calls(fs::absolute(run) / "calls"), blobs(blobs),
      copies(std::move(blobs), fs::absolute(run) / "scratch/shelf"),
      scratch_(fs::absolute(run) / "scratch") {
  remove_tree(scratch_);
  // In a stranger's run, a link here would turn the clearing of old calls on some other folder.
  if (fs::is_symlink(calls))
    fs::remove(calls);
}

workshop::~workshop() {
  std::error_code ignored;
  fs::remove_all(scratch_, ignored);
}

fs::path workshop::folder_of(const run_state& state, const version_id& version) {
  constexpr std::size_t most_checkouts = 3;
  const std::scoped_lock lock{checkouts_mutex_};
  if (const auto found = std::ranges::find(checkouts_, version, &checkout::version);
      found != checkouts_.end()) {
    checkouts_.splice(checkouts_.end(), checkouts_, found);
    return checkouts_.back().folder.path();
  }
  if (checkouts_.size() == most_checkouts)
    checkouts_.pop_front();
  // It joins the list only once it is whole.
  std::list<checkout> fresh;
  const auto& folder = fresh.emplace_back(version, scratch_).folder.path();
  auto files = fresh.back().files = played_tree(blobs, state, version);
  if (!checkouts_.empty())
    files = link_unchanged(std::move(files), folder, checkouts_.back().files,
                           checkouts_.back().folder.path());
  check_out(blobs, files, folder);
  checkouts_.splice(checkouts_.end(), fresh);
  return checkouts_.back().folder.path();
}

fs::path workshop::home_of(const std::string& key) const {
  const std::string first = fs::path{key}.filename();
  auto newest = first;
  std::error_code absent;
  for (const auto& entry : fs::directory_iterator(calls, absent))
    if (const std::string name = entry.path().filename();
        name.substr(0, name.find_last_not_of(taken_away_mark) + 1) == first)
      newest = std::max(newest, name);
  return calls / newest;
}

void workshop::take_calls_away() const {
  std::error_code absent;
  const std::set<fs::path, std::greater<>> homes{fs::directory_iterator(calls, absent),
                                                 fs::directory_iterator{}};
  for (const auto& home : homes)
    fs::rename(home, home.native() + taken_away_mark);
}

void workshop::keep_only_call(const std::string& key) {
  const auto home = home_of(key);
  std::error_code absent;
  for (const auto& entry : fs::directory_iterator(calls, absent))
    if (entry.path() != home || entry.is_symlink())
      copies.clear(entry);
  fs::remove(calls, absent);
}

} // namespace rgc
