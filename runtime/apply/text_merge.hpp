// Three-way merges of one file's content, by libgit2.
#pragma once

#include <optional>
#include <string>

namespace rgc {

/// Absent for a file that does not exist.
using file_content = std::optional<std::string>;

struct line_counts {
  std::size_t added = 0;
  std::size_t removed = 0;
};

bool is_binary(std::string_view content);

/// Of two texts.
line_counts lines_between(std::string_view before, std::string_view after);

/// The content with the line ends of `model`, if both are text. Git and editors change those.
file_content with_line_ends_of(const file_content& model, file_content content);

/// How many lines differ, or the greatest number if two contents differ and one is binary.
std::size_t distance_between(const file_content& one, const file_content& other);

struct merged_content {
  file_content content;
  /// Empty unless the two changes cannot both be made.
  std::string conflict;
};

merged_content merge_contents(const file_content& base, const file_content& users,
                              const file_content& runs);

} // namespace rgc
