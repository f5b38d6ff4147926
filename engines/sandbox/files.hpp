// Whole-file reads and writes. Failures are `std::system_error`s that name the path.
#pragma once

#include "engines/sandbox/descriptor.hpp"

#include <filesystem>
#include <optional>
#include <string>

namespace rgc {

namespace fs = std::filesystem;

std::string read_file(const fs::path& path);

/// Reads a regular file whose path someone untrusted chose or wrote. Gives nothing if it is missing
/// or leads out of `root`, and throws `input_error` if it is larger than `limit` bytes.
std::optional<std::string> read_beneath(const fs::path& root, const fs::path& relative,
                                        std::size_t limit);

/// Creates missing folders and replaces `path` in one step, so that no reader sees half of it and
/// no link at `path` is followed.
void write_file(const fs::path& path, std::string_view content);

/// Writes to a path that the user named, as a shell's `>` would: through a link, or into a pipe or
/// a device. A regular file is replaced in one step, and keeps its permissions.
void write_output(const fs::path& path, std::string_view content);

/// The path that a link names, even if nothing is there yet, or else the path itself.
fs::path end_of_links(fs::path path);

/// Opens a file for a child's output, creating it if need be.
descriptor open_for_append(const fs::path& path);

/// Removes a tree, even one in which a program left folders read-only.
void remove_tree(const fs::path& root);

/// A new private folder that is removed with its owner. If a crash leaves it behind, the next one
/// that is made beside it removes it.
class scratch_folder {
public:
  explicit scratch_folder(const fs::path& parent = fs::temp_directory_path());
  scratch_folder(const scratch_folder&) = delete;
  scratch_folder& operator=(const scratch_folder&) = delete;
  ~scratch_folder();

  const fs::path& path() const { return path_; }

private:
  fs::path path_;
  /// Holds the lock that shows the owner to be alive.
  descriptor claim_;
};

} // namespace rgc
