// What `rgc playtest` prints and writes.
#pragma once

#include "actors/playtest/playtest.hpp"
#include "engines/sandbox/files.hpp"

#include <ostream>

namespace rgc {

struct finished_playtest {
  rollouts played;
  playtest_result result;
  /// The explorer's episodes, where it played beside a policy.
  std::optional<rollouts> explored;
  /// Whether the episodes have been replayed and their findings listed.
  bool is_complete = false;
};

/// Makes `out` ready to be written to. Only an earlier playtest's output is ever replaced.
void prepare_playtest_folder(const fs::path& out);

/// Has each episode's trajectory written as soon as it is played.
void write_trajectories_to(const fs::path& out, rollouts& played);

/// Writes all the rest, over what an earlier call wrote.
void write_playtest_folder(const finished_playtest& done, const fs::path& out);

/// One line. Episodes are written one by one, since all their final states may not fit in memory.
void write_playtest_json(std::ostream& out, const finished_playtest& done);

/// All that follows the statistics. There is a command for each finding, and `out` may be empty.
std::string conclusions_text(const playtest_result& result,
                             const std::vector<std::string>& commands, const fs::path& out);

} // namespace rgc
