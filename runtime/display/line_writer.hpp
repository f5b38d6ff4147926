#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <string>
#include <thread>

namespace rgc {

/// Writes on a thread of its own, so that a reader who is slow or gone holds up no caller. What
/// waits is bounded: past that, text is dropped, and a line says how much.
class line_writer {
public:
  using sink = std::function<void(std::string_view)>;

  /// `ending` follows the writer's own lines.
  line_writer(sink write, std::string ending);

  void add(std::string text);
  bool is_behind() const;
  /// Waits until all that was added is written.
  void flush();

private:
  void write_until(const std::stop_token& stop);

  sink write_;
  std::string ending_;
  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  /// The first is the one that is being written.
  std::deque<std::string> waiting_;
  std::size_t bytes_ = 0;
  std::size_t dropped_ = 0;
  std::jthread thread_;
};

} // namespace rgc
