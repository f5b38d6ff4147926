#pragma once

#include "actors/playtest/work_meter.hpp"
#include "runtime/display/line_writer.hpp"

#include <chrono>
#include <filesystem>
#include <functional>
#include <mutex>
#include <thread>

namespace rgc {

/// What follows the name of an activity, such as " · 12 of 40 episodes · about 1:20 left".
std::string progress_text(const work_progress& now);

/// Progress on standard error: lasting lines and, on a terminal, a live one below them. Elsewhere
/// that one is printed now and then. Any thread may call it, and until it is closed, only `print`
/// waits for a reader.
class progress {
public:
  progress();
  ~progress();

  void line(std::string_view text);
  /// Writes to standard output, which may be the same terminal.
  void print(std::string_view text);
  /// For the log alone.
  void log(std::string_view text);
  void activity(std::string text, int expected_episodes = 0);
  /// It counts what is played in the present activity.
  const std::shared_ptr<work_meter>& meter() const { return meter_; }
  /// Leaves a line that says how much was played in this activity, and how fast.
  void sum_up();

  /// From now on, lasting lines also go to this file, which rotates.
  void log_to(const std::filesystem::path& file);
  /// Replaces the live line by a table, which is told how many lines it may have.
  void show_table(std::function<std::string(std::size_t)> table);
  /// Takes away what is live, for good, and waits until all is written.
  void close();

private:
  using clock = std::chrono::steady_clock;

  void draw();
  std::string activity_text() const;
  std::string erasure();
  void print_if_due();

  std::mutex mutex_;
  clock::time_point started_ = clock::now();
  std::string activity_;
  std::shared_ptr<work_meter> meter_ = std::make_shared<work_meter>();
  /// With no terminal: when the last line was printed, and whether it was of the present activity.
  clock::time_point printed_at_ = started_;
  bool was_printed_ = false;
  bool is_closed_ = false;
  line_writer screen_;
  std::optional<line_writer> log_;
  std::function<std::string(std::size_t)> table_;
  /// How many live lines are on the screen.
  std::size_t lines_shown_ = 0;
  std::jthread ticker_;
};

} // namespace rgc
