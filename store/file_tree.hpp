// A tree is a blob: a JSON object from each file's relative path to its blob and mode.
#pragma once

#include "store/blob_store.hpp"

#include <map>

namespace rgc {

struct tree_entry {
  blob_id blob;
  bool executable = false;

  bool operator==(const tree_entry&) const = default;
};
RGC_FIELDS(tree_entry, blob, executable)

using file_tree = std::map<std::string, tree_entry>;

inline constexpr std::size_t most_files_in_tree = 100'000;
inline constexpr std::uintmax_t most_bytes_in_tree = std::uintmax_t{8} << 30;

/// Gives the blob of a file, by its name and its real path, if it is known without reading the
/// file.
using known_blobs = std::function<std::optional<blob_id>(const std::string&, const fs::path&)>;

/// Stores the regular files below `folder`, except `.git` and `.env*`. A link counts as what it
/// points to if that is inside the folder, and is left out otherwise. Throws `input_error` past a
/// limit, before anything is stored.
file_tree snapshot(const blob_store& blobs, const fs::path& folder, const known_blobs& known = {});

/// What `snapshot` would give, with nothing stored.
file_tree hashes_of(const fs::path& folder);

/// Throws what `snapshot` would for a limit or a name, with no file read.
void require_storable(const fs::path& folder);

/// Writes the files below `folder`, which is created if need be.
void check_out(const blob_store& blobs, const file_tree& files, const fs::path& folder);

/// Hard-links the files that `earlier_folder`, a checkout of `earlier`, already holds, and returns
/// the rest. Neither folder may ever be changed.
file_tree link_unchanged(file_tree files, const fs::path& folder, const file_tree& earlier,
                         const fs::path& earlier_folder);

tree_id put_tree(const blob_store& blobs, const file_tree& files);
file_tree decode_tree(std::string_view text);
file_tree get_tree(const blob_store& blobs, const tree_id& id);

} // namespace rgc
