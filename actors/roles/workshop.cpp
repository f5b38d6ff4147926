#include "actors/roles/workshop.hpp"

#include "actors/tuner/tuner_agent.hpp"
#include "engines/agents/agent_kinds.hpp"

#include <algorithm>

namespace rgc {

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

const fs::path& workshop::folder_of(const version_id& version) {
  constexpr std::size_t most_checkouts = 3;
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
  auto files = get_tree(blobs, version);
  if (!checkouts_.empty())
    files = link_unchanged(std::move(files), folder, get_tree(blobs, checkouts_.back().version),
                           checkouts_.back().folder.path());
  check_out(blobs, files, folder);
  checkouts_.splice(checkouts_.end(), fresh);
  return checkouts_.back().folder.path();
}

void workshop::keep_only_call(const std::string& key) {
  std::error_code absent;
  for (const auto& entry : fs::directory_iterator(calls, absent))
    if (entry.path().filename() != key || entry.is_symlink())
      copies.clear(entry);
  fs::remove(calls, absent);
}

} // namespace rgc
