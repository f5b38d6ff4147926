#include "actors/files/version_files.hpp"

#include "actors/files/file_sorting.hpp"
#include "actors/files/folder_survey.hpp"

#include <algorithm>

namespace rgc {
namespace {

class tree_source : public file_source {
public:
  tree_source(const blob_store& blobs, const file_tree& files) : blobs_(blobs), files_(files) {}

  file_listing list(const std::string& folder) override {
    file_listing listing;
    for (auto file = files_.lower_bound(folder);
         file != files_.end() && file->first.starts_with(folder); ++file) {
      require_own_name(file->first);
      const auto slash = file->first.find('/', folder.size());
      const auto name = slash == std::string::npos ? file->first : file->first.substr(0, slash + 1);
      listing[name] = {name};
    }
    return listing;
  }

  std::string read(const listed_file& file) const override {
    return blobs_.get(files_.at(file.real_name).blob);
  }

private:
  const blob_store& blobs_;
  const file_tree& files_;
};

file_tree stored_tree(const blob_store& blobs, const version_id& version) {
  return version.hex.empty() ? file_tree{} : get_tree(blobs, version);
}

version_files sorted_tree(const blob_store& blobs, const run_state& state,
                          const file_tree& stored) {
  sorting_task task{state.settings.game};
  const auto& tuned = state.best ? state.best->tuning.file : state.settings.tuning.file;
  task.git.tracked.insert(tuned.begin(), tuned.end());
  if (state.start.game_toml)
    task.further_names = blobs.get(*state.start.game_toml);
  tree_source source{blobs, stored};
  auto sorted = sort_files(source, task);
  version_files files{.withheld = std::move(sorted.left_out)};
  for (const auto& [name, file] : sorted.own)
    files.own.insert(*stored.find(name));
  for (const auto& [name, file] : sorted.supplies)
    files.supplies.insert(*stored.find(name));
  return files;
}

file_tree supplies_of(const blob_store& blobs, const run_state& state) {
  if (state.start.supplies)
    return get_tree(blobs, *state.start.supplies);
  return state.start.game ? sorted_tree(blobs, state, get_tree(blobs, *state.start.game)).supplies
                          : file_tree{};
}

/// Whether the files have one of this name, one in a folder of this name, or one in its folder's
/// place.
bool stands_in_the_way(const file_tree& files, const std::string& name) {
  for (auto end = name.find('/'); end != std::string::npos; end = name.find('/', end + 1))
    if (files.contains(name.substr(0, end)))
      return true;
  const auto next = files.lower_bound(name + "/");
  return files.contains(name) || (next != files.end() && next->first.starts_with(name + "/"));
}

file_tree laid_over(file_tree files, file_tree below) {
  std::erase_if(below, [&](const auto& file) { return stands_in_the_way(files, file.first); });
  files.merge(below);
  return files;
}

} // namespace

file_tree version_files::whole() const {
  return laid_over(own, supplies);
}

version_files files_of(const blob_store& blobs, const run_state& state, const version_id& version) {
  auto stored = stored_tree(blobs, version);
  auto files =
      state.start.supplies ? version_files{std::move(stored)} : sorted_tree(blobs, state, stored);
  // Those that a Builder has installed or changed.
  for (const auto& file : files.own)
    if (is_in_packages(file.first))
      files.supplies.insert(file);
  std::erase_if(files.own, [](const auto& file) { return is_in_packages(file.first); });
  files.supplies = laid_over(std::move(files.supplies), supplies_of(blobs, state));
  return files;
}

file_tree shipped_tree(const blob_store& blobs, const run_state& state, const version_id& version) {
  auto files = files_of(blobs, state, version).whole();
  if (!state.settings.game.build.empty())
    std::erase_if(files, [](const auto& file) { return is_in_packages(file.first); });
  return files;
}

file_tree played_tree(const blob_store& blobs, const run_state& state, const version_id& version) {
  return laid_over(stored_tree(blobs, version), supplies_of(blobs, state));
}

file_tree without_supplies(file_tree files, const blob_store& blobs, const run_state& state,
                           const std::vector<std::string>& tuned) {
  for (const auto& [name, entry] : supplies_of(blobs, state))
    if (const auto found = files.find(name);
        found != files.end() && found->second == entry && std::ranges::count(tuned, name) == 0)
      files.erase(found);
  return files;
}

} // namespace rgc
