#include "runtime/display/line_writer.hpp"

#include <fmt/format.h>

namespace rgc {

line_writer::line_writer(sink write, std::string ending)
    : write_(std::move(write)), ending_(std::move(ending)),
      thread_([this](const std::stop_token& stop) { write_until(stop); }) {}

void line_writer::add(std::string text) {
  constexpr std::size_t most_bytes = std::size_t{4} << 20;
  const std::scoped_lock lock{mutex_};
  if (dropped_ > 0 || bytes_ > most_bytes) {
    ++dropped_;
    return;
  }
  bytes_ += text.size();
  waiting_.push_back(std::move(text));
  changed_.notify_all();
}

bool line_writer::is_behind() const {
  const std::scoped_lock lock{mutex_};
  return !waiting_.empty();
}

void line_writer::flush() {
  std::unique_lock lock{mutex_};
  changed_.wait(lock, [this] { return waiting_.empty(); });
}

void line_writer::write_until(const std::stop_token& stop) {
  std::unique_lock lock{mutex_};
  while (changed_.wait(lock, stop, [this] { return !waiting_.empty(); })) {
    const auto& text = waiting_.front();
    lock.unlock();
    write_(text);
    lock.lock();
    bytes_ -= text.size();
    waiting_.pop_front();
    if (waiting_.empty() && dropped_ > 0)
      bytes_ += waiting_
                    .emplace_back(fmt::format(
                        "{} lines were not read in time; 'rgc log' has a run's events{}",
                        std::exchange(dropped_, 0), ending_))
                    .size();
    changed_.notify_all();
  }
}

} // namespace rgc
