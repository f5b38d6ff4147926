// The files that users write, and how large each may be.
#pragma once

#include "engines/sandbox/files.hpp"

namespace rgc {

/// Of a brief, or of settings.
inline constexpr std::size_t largest_text_file = std::size_t{1} << 20;
/// Of a policy, a probe, a project.godot or saved inputs.
inline constexpr std::size_t largest_script = std::size_t{64} << 20;

/// Reads a file or a pipe that the user named. Throws `input_error` as soon as it passes `limit`.
std::string read_named_file(const fs::path& file, std::size_t limit);

/// The same, as `plain_text`.
std::string read_text_file(const fs::path& file, std::size_t limit = largest_text_file);

/// Reads a file of a game, which may be a stranger's. Gives nothing if it is missing, and throws
/// `input_error` if it leads out of `folder`, which has no link in its path.
std::optional<std::string> read_from_game(const fs::path& folder, const fs::path& name,
                                          std::size_t limit);

} // namespace rgc
