// A tree is a blob: a JSON object from each file's relative path to its blob and mode.
#pragma once

#include "store/blob_store.hpp"
#include "store/file_source.hpp"

#include <map>

namespace rgc {

struct tree_entry {
  blob_id blob;
  bool executable = false;

  bool operator==(const tree_entry&) const = default;
};
RGC_FIELDS(tree_entry, blob, executable)

using file_tree = std::map<std::string, tree_entry>;

/// Gives the blob of a file, by its name and its real path, if it is known without reading the
/// file.
using known_blobs = std::function<std::optional<blob_id>(const std::string&, const fs::path&)>;

/// Stores the listed files. Throws `input_error` past a limit, before anything is stored.
file_tree snapshot(const blob_store& blobs, const folder_source& folder, const file_listing& files,
                   const known_blobs& known = {});

/// The same for all but a folder's private files.
file_tree snapshot(const blob_store& blobs, const fs::path& folder);

/// What `snapshot` would give, with nothing stored.
file_tree hashes_of(const folder_source& folder, const file_listing& files);
file_tree hashes_of(const fs::path& folder);

/// Throws `host_fault` for a name in a stored tree that would lead out of its folder.
void require_own_name(const std::string& name);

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
