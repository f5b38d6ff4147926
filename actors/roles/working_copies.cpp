#include "actors/roles/working_copies.hpp"

#include "engines/sandbox/files.hpp"

#include <sys/stat.h>

#include <algorithm>

namespace rgc {
namespace {

/// What the Player is lent: two versions of the game, and its own scripts.
constexpr std::size_t most_copies_shelved = 3;

void open_to_owner(const fs::path& folder, std::error_code& failed) {
  fs::permissions(folder, fs::perms::owner_all, fs::perm_options::add, failed);
}

} // namespace

void set_neutral_time(const fs::path& path) {
  using namespace std::chrono;
  fs::last_write_time(path, file_clock::from_sys(sys_seconds{sys_days{year{2020} / 1 / 1}}));
}

working_copies::working_copies(blob_store blobs, fs::path shelf)
    : blobs_(std::move(blobs)), shelf_(std::move(shelf)) {}

working_copies::stamp working_copies::stamp_of(const fs::path& path) {
  struct stat about{};
  ::lstat(path.c_str(), &about);
  return {static_cast<std::int64_t>(about.st_ino),
          about.st_size,
          about.st_mtim.tv_sec,
          about.st_mtim.tv_nsec,
          about.st_ctim.tv_sec,
          about.st_ctim.tv_nsec};
}

const tree_entry* working_copies::copy::intact(const std::string& name,
                                               const fs::path& path) const {
  const auto found = files.find(name);
  return found != files.end() && found->second.second == stamp_of(path) ? &found->second.first
                                                                        : nullptr;
}

bool working_copies::copy::resembles(const file_tree& wanted) const {
  const auto shared =
      std::ranges::count_if(wanted, [&](const auto& file) { return files.contains(file.first); });
  return 2 * shared > std::max(std::ssize(files), std::ssize(wanted));
}

void working_copies::keep_only_wanted(const copy& old, const fs::path& folder,
                                      const std::string& prefix, const file_tree& wanted,
                                      copy& kept) {
  for (const auto& entry : fs::directory_iterator(folder)) {
    const auto name = prefix + entry.path().filename().native();
    if (!entry.is_symlink() && entry.is_directory()) {
      std::error_code failed;
      open_to_owner(entry, failed);
      if (const auto first = wanted.lower_bound(name + "/");
          first != wanted.end() && first->first.starts_with(name + "/"))
        keep_only_wanted(old, entry, name + "/", wanted, kept);
      else
        remove_tree(entry);
    } else if (const auto* held = old.intact(name, entry);
               held != nullptr && wanted.contains(name) && wanted.at(name) == *held) {
      kept.files.insert(*old.files.find(name));
    } else {
      fs::remove(entry);
    }
  }
}

void working_copies::lend(const file_tree& files, const fs::path& place) {
  const std::scoped_lock lock{mutex_};
  fs::create_directories(place);
  copy fresh{fs::canonical(place)};
  if (const auto found =
          std::ranges::find_if(shelved_, [&](const copy& each) { return each.resembles(files); });
      found != shelved_.end()) {
    const auto old = std::move(*found);
    shelved_.erase(found);
    fs::rename(old.place, fresh.place);
    keep_only_wanted(old, fresh.place, "", files, fresh);
  }
  file_tree lacking;
  for (const auto& file : files)
    if (!fresh.files.contains(file.first))
      lacking.insert(file);
  check_out(blobs_, lacking, fresh.place);
  for (const auto& [name, entry] : lacking) {
    // With a time in the past, even a write within one tick of the clock shows.
    set_neutral_time(fresh.place / name);
    fresh.files[name] = {entry, stamp_of(fresh.place / name)};
  }
  lent_.push_back(std::move(fresh));
}

file_tree working_copies::snapshot(const folder_source& place, const file_listing& files) const {
  const std::scoped_lock lock{mutex_};
  const auto lent = std::ranges::find(lent_, place.root(), &copy::place);
  return rgc::snapshot(blobs_, place, files, [&](const std::string& name, const fs::path& path) {
    const auto* held = lent == lent_.end() ? nullptr : lent->intact(name, path);
    return held != nullptr ? std::optional{held->blob} : std::nullopt;
  });
}

void working_copies::clear(const fs::path& folder) {
  const std::scoped_lock lock{mutex_};
  const auto below = (fs::weakly_canonical(folder.parent_path()) / folder.filename() / "").string();
  for (auto next = lent_.begin(); next != lent_.end();) {
    const auto each = next++;
    if (!each->place.native().starts_with(below))
      continue;
    const auto shelved = shelf_ / std::to_string(++times_shelved_);
    std::error_code failed;
    // Through a link that an agent left on the way, someone else's folder would be taken.
    const bool is_there =
        fs::canonical(each->place, failed) == each->place && fs::is_directory(each->place);
    if (is_there) {
      fs::create_directories(shelf_, failed);
      open_to_owner(each->place, failed);
      fs::rename(std::exchange(each->place, shelved), shelved, failed);
    }
    if (is_there && !failed)
      shelved_.splice(shelved_.begin(), lent_, each);
    else
      lent_.erase(each);
  }
  for (; shelved_.size() > most_copies_shelved; shelved_.pop_back())
    remove_tree(shelved_.back().place);
  remove_tree(folder);
}

} // namespace rgc
