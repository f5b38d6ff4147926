// How the process that owns a run tells others how far its present stage is.
#pragma once

#include "actors/playtest/work_meter.hpp"

#include <filesystem>

namespace rgc {

/// Keeps a run's progress.json up to date while the host plays, and removes it otherwise.
class progress_writer {
public:
  progress_writer(const std::filesystem::path& run, std::shared_ptr<const work_meter> meter);
  progress_writer(const progress_writer&) = delete;
  progress_writer& operator=(const progress_writer&) = delete;
  ~progress_writer();

  /// To be called a few times a second.
  void update();

private:
  void withdraw();

  std::filesystem::path file_;
  std::shared_ptr<const work_meter> meter_;
  std::optional<std::chrono::steady_clock::time_point> written_at_;
};

/// What was last written. It means something only while a process owns the run.
std::optional<work_progress> read_progress(const std::filesystem::path& run);

} // namespace rgc
