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
void write_to_screen(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stderr);
}

double seconds_since(std::chrono::steady_clock::time_point then) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - then).count();
}

} // namespace

std::string progress_text(const work_progress& now) {
  auto text = now.doing.empty() ? "" : ", " + now.doing;
  if (now.episodes > 0)
    text += fmt::format(" · {} of {} episodes", now.episodes_done, now.episodes);
  if (now.seconds_left >= 1)
    text += fmt::format(" · about {} left", clock_time(*now.seconds_left));
  return text;
}

progress::progress() : screen_(write_to_screen, "\n") {
  const bool is_terminal = ::isatty(STDERR_FILENO) != 0 && variable("TERM") != "dumb";
  ticker_ = std::jthread{[this, is_terminal](const std::stop_token& stop) {
    std::condition_variable_any never_notified;
    std::unique_lock lock{mutex_};
    while (!never_notified.wait_for(lock, stop,
                                    std::chrono::milliseconds{is_terminal && !table_ ? 120 : 500},
                                    [&] { return stop.stop_requested(); }))
      if (!screen_.is_behind())
        is_terminal ? draw() : print_if_due();
  }};
}

progress::~progress() {
  close();
}

void progress::close() {
  ticker_ = {};
  std::unique_lock lock{mutex_};
  is_closed_ = true;
  screen_.add(erasure());
  lock.unlock();
  screen_.flush();
}

void progress::log_to(const std::filesystem::path& file) {
  const std::scoped_lock lock{mutex_};
  log_.emplace(open_log(file), "");
}

void progress::show_table(std::function<std::string(std::size_t)> table) {
  const std::scoped_lock lock{mutex_};
  table_ = std::move(table);
}

void progress::log(std::string_view text) {
  if (const std::scoped_lock lock{mutex_}; log_ && !text.empty())
    log_->add(printable(text));
}

void progress::line(std::string_view text) {
  log(text);
  std::unique_lock lock{mutex_};
  printed_at_ = clock::now();
  screen_.add(erasure() + printable(text) + "\n");
  if (!is_closed_)
    return;
  lock.unlock();
  screen_.flush();
}

void progress::print(std::string_view text) {
  const std::scoped_lock lock{mutex_};
  screen_.add(erasure());
  screen_.flush();
  fmt::print("{}", text);
  std::fflush(stdout);
}

void progress::activity(std::string text, int expected_episodes) {
  const std::scoped_lock lock{mutex_};
  activity_ = std::move(text);
  was_printed_ = false;
  meter_->begin("", expected_episodes);
}

void progress::sum_up() {
  const auto now = meter_->now();
  std::unique_lock lock{mutex_};
  const auto text = fmt::format("{}: {:.3f} s · {} episodes · {:.0f}× real time", activity_,
                                now.seconds, now.episodes_done, now.game_seconds / now.seconds);
  lock.unlock();
  line(text);
}

void progress::print_if_due() {
  constexpr double first_after = 3;
  constexpr double while_playing = 10;
  constexpr double for_a_table = 60;
  constexpr double while_waiting = 600;
  const bool is_playing = meter_->now().episodes > 0;
  if (seconds_since(printed_at_) < (table_          ? for_a_table
                                    : !was_printed_ ? first_after
                                    : is_playing    ? while_playing
                                                    : while_waiting) ||
      (!table_ && activity_.empty()))
    return;
  printed_at_ = clock::now();
  was_printed_ = true;
  screen_.add((table_ ? table_(22) : one_line(activity_text(), 200)) + "\n");
}

std::string progress::erasure() {
  const auto lines = std::exchange(lines_shown_, 0);
  return lines == 0 ? "" : lines == 1 ? "\r\033[K" : fmt::format("\r\033[{}A\033[J", lines - 1);
}

std::string progress::activity_text() const {
  return fmt::format("{}  {}{}", clock_time(seconds_since(started_)), activity_,
                     progress_text(meter_->now()));
}

void progress::draw() {
  winsize window{};
  ::ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
  const std::size_t width = window.ws_col > 10 ? window.ws_col - 1U : 79;
  static constexpr std::array spinner{"⠋ ", "⠙ ", "⠹ ", "⠸ ", "⠼ ", "⠴ ", "⠦ ", "⠧ ", "⠇ ", "⠏ "};
  const auto turn = static_cast<std::size_t>(seconds_since(started_) * 8);
  const auto live = table_ ? table_(window.ws_row > 4 ? window.ws_row - 2U : 22)
                           : one_line(spinner[turn % spinner.size()] + activity_text(), width);
  auto text = erasure();
  for (const auto line : split_lines(live))
    text += (lines_shown_++ > 0 ? "\n" : "") + one_line(line, width);
  screen_.add(text);
}

} // namespace rgc
