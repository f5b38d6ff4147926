// Each round shows the game to three agents, any of which may change it. Writing it out and reading
// it back each time would take minutes for a large game, so copies are mended and lent again.
#pragma once

#include "store/file_tree.hpp"

#include <list>
#include <mutex>

namespace rgc {

/// Gives the file or folder the one time that all of a call's files have.
void set_neutral_time(const fs::path& path);

/// Safe to share between threads.
class working_copies {
public:
  /// Copies wait in `shelf`, which is on the file system where they are lent.
  working_copies(blob_store blobs, fs::path shelf);

  /// Makes `place`, which does not exist yet, hold these files and nothing else.
  void lend(const file_tree& files, const fs::path& place);

  /// Reads only those of the files that have changed since they were lent to `place`.
  file_tree snapshot(const folder_source& place, const file_listing& files) const;

  /// Shelves the copies below `folder`, and removes the rest of it.
  void clear(const fs::path& folder);

private:
  /// A file's inode, size and times, of which any write changes one.
  using stamp = std::array<std::int64_t, 6>;

  struct copy {
    /// With no link in it.
    fs::path place;
    std::map<std::string, std::pair<tree_entry, stamp>> files;

    /// Its entry, unless the file at `path` has changed.
    const tree_entry* intact(const std::string& name, const fs::path& path) const;
    bool resembles(const file_tree& wanted) const;
  };

  static stamp stamp_of(const fs::path& path);
  static void keep_only_wanted(const copy& old, const fs::path& folder, const std::string& prefix,
                               const file_tree& wanted, copy& kept);

  blob_store blobs_;
  fs::path shelf_;
  mutable std::mutex mutex_;
  std::list<copy> lent_;
  /// The newest first.
  std::list<copy> shelved_;
  std::uint64_t times_shelved_ = 0;
};

} // namespace rgc
