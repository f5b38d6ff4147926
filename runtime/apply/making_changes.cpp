#include "runtime/apply/making_changes.hpp"

#include "engines/sandbox/files.hpp"

#include <ranges>

namespace rgc {
namespace {

/// Changes to a folder's entries, which are undone unless they are kept.
class folder_edits {
public:
  folder_edits() = default;
  folder_edits(const folder_edits&) = delete;
  folder_edits& operator=(const folder_edits&) = delete;

  ~folder_edits() {
    std::error_code ignored;
    for (const auto& undo : std::views::reverse(undoing_))
      undo(ignored);
  }

  void keep() { undoing_.clear(); }

  void move(const fs::path& from, const fs::path& to) {
    fs::rename(from, to);
    undoing_.emplace_back([=](std::error_code& failed) { fs::rename(to, from, failed); });
  }

  /// In one step, so that even a kill leaves the file whole, in one form or the other.
  void replace(const fs::path& file, const fs::path& draft, const fs::path& spare) {
    fs::copy_file(file, spare);
    fs::last_write_time(spare, fs::last_write_time(file));
    fs::rename(draft, file);
    undoing_.emplace_back([=](std::error_code& failed) { fs::rename(spare, file, failed); });
  }

  void create_folders(const fs::path& folder) {
    if (fs::exists(folder))
      return;
    create_folders(folder.parent_path());
    fs::create_directory(folder);
    undoing_.emplace_back([=](std::error_code& failed) { fs::remove(folder, failed); });
  }

private:
  std::vector<std::function<void(std::error_code&)>> undoing_;
};

void write_draft(const file_change& change, const fs::path& draft) {
  write_file(draft, change.after.value());
  if (change.before)
    fs::permissions(draft, fs::status(change.path).permissions());
  if (!change.executable)
    return;
  // Whoever may read it may run it.
  const auto readers = static_cast<unsigned>(fs::status(draft).permissions()) & 0444U;
  fs::permissions(draft, static_cast<fs::perms>(readers >> 2U),
                  *change.executable ? fs::perm_options::add : fs::perm_options::remove);
}

} // namespace

void make_changes(const std::vector<file_change>& changes, const fs::path& folder) {
  const auto top = fs::canonical(folder);
  const scratch_folder aside{top};
  std::size_t count = 0;
  const auto new_place = [&] { return aside.path() / std::to_string(++count); };
  // Two names may lead to one file.
  std::map<fs::path, fs::path> drafts;
  for (const auto& change : changes)
    if (change.after)
      write_draft(change, drafts[change.path] = new_place());
  folder_edits edits;
  for (const auto& change : changes) {
    if (change.after || !fs::exists(fs::symlink_status(change.path)))
      continue;
    edits.move(change.path, new_place());
    for (auto above = change.path.parent_path(); above != top && fs::is_empty(above);
         above = above.parent_path())
      edits.move(above, new_place());
  }
  for (const auto& [path, draft] : drafts) {
    edits.create_folders(path.parent_path());
    if (fs::exists(path))
      edits.replace(path, draft, new_place());
    else
      edits.move(draft, path);
  }
  edits.keep();
}

} // namespace rgc
