#include "runtime/display/progress.hpp"

#include "engines/environment.hpp"
#include "messages/text.hpp"
#include "runtime/display/rotating_log.hpp"
#include "runtime/display/terminal.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <condition_variable>

namespace rgc {
namespace {

/// A closed terminal or pipe must not end a run, so failures are ignored.
void show(const std::string& text) {
  std::fputs(text.c_str(), stderr);
}

double seconds_since(std::chrono::steady_clock::time_point then) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - then).count();
}

} // namespace

progress::progress() {
  if (::isatty(STDERR_FILENO) != 0 && variable("TERM") != "dumb")
    ticker_ = std::jthread{[this](const std::stop_token& stop) {
      std::condition_variable_any never_notified;
      std::unique_lock lock{mutex_};
      while (!never_notified.wait_for(lock, stop, std::chrono::milliseconds{table_ ? 500 : 120},
                                      [&] { return stop.stop_requested(); }))
        draw();
    }};
}

progress::~progress() {
  close();
}

void progress::close() {
  ticker_ = {};
  const std::scoped_lock lock{mutex_};
  show(erasure());
}

void progress::log_to(const std::filesystem::path& file) {
  const std::scoped_lock lock{mutex_};
  log_ = open_log(file);
}

void progress::show_table(std::function<std::string(std::size_t)> table) {
  const std::scoped_lock lock{mutex_};
  table_ = std::move(table);
}

void progress::log(std::string_view text) {
  if (const std::scoped_lock lock{mutex_}; log_ && !text.empty())
    log_(printable(text));
}

void progress::line(std::string_view text) {
  log(text);
  const std::scoped_lock lock{mutex_};
  show(erasure() + printable(text) + "\n");
}

void progress::activity(std::string text) {
  const std::scoped_lock lock{mutex_};
  activity_ = std::move(text);
  activity_started_ = clock::now();
  episodes_ = 0;
  game_seconds_ = 0;
}

void progress::played(const std::vector<episode>& episodes) {
  const std::scoped_lock lock{mutex_};
  episodes_ += episodes.size();
  for (const auto& each : episodes)
    game_seconds_ += static_cast<double>(each.frames) / frames_per_second;
}

void progress::sum_up() {
  std::unique_lock lock{mutex_};
  const auto text =
      fmt::format("{}: {:.3f} s · {}", activity_, seconds_since(activity_started_), pace());
  lock.unlock();
  line(text);
}

std::string progress::pace() const {
  return fmt::format("{} episodes · {:.0f}× real time", episodes_,
                     game_seconds_ / seconds_since(activity_started_));
}

std::string progress::erasure() {
  const auto lines = std::exchange(lines_shown_, 0);
  return lines == 0 ? "" : lines == 1 ? "\r\033[K" : fmt::format("\r\033[{}A\033[J", lines - 1);
}

std::string progress::activity_text() const {
  static constexpr std::array spinner{"⠋", "⠙", "⠹", "⠸", "⠼", "⠴", "⠦", "⠧", "⠇", "⠏"};
  const double elapsed = seconds_since(started_);
  auto text =
      fmt::format("{} {}  {}", spinner[static_cast<std::size_t>(elapsed * 8) % spinner.size()],
                  clock_time(elapsed), activity_);
  if (episodes_ > 0)
    text += " · " + pace();
  return text;
}

void progress::draw() {
  winsize window{};
  ::ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
  const std::size_t width = window.ws_col > 10 ? window.ws_col - 1U : 79;
  const auto live = table_ ? table_(window.ws_row > 4 ? window.ws_row - 2U : 22)
                           : one_line(activity_text(), width);
  auto text = erasure();
  for (const auto line : split_lines(live))
    text += (lines_shown_++ > 0 ? "\n" : "") + one_line(line, width);
  show(text);
}

} // namespace rgc
