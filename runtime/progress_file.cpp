#include "runtime/progress_file.hpp"

#include "engines/sandbox/files.hpp"

namespace rgc {
namespace {

constexpr auto progress_file_name = "progress.json";
constexpr std::chrono::seconds progress_period{1};

} // namespace

progress_writer::progress_writer(const fs::path& run, std::shared_ptr<const work_meter> meter)
    : file_(run / progress_file_name), meter_(std::move(meter)) {
  withdraw();
}

progress_writer::~progress_writer() {
  withdraw();
}

void progress_writer::update() try {
  const auto progress = meter_->now();
  const auto time = std::chrono::steady_clock::now();
  if (progress.episodes == 0) {
    if (written_at_)
      withdraw();
  } else if (!written_at_ || time >= *written_at_ + progress_period) {
    written_at_ = time;
    write_file(file_, json_text(progress));
  }
} catch (const std::system_error&) {
  // A full disk is for the journal to report.
  return;
}

void progress_writer::withdraw() {
  std::error_code absent;
  fs::remove(file_, absent);
  written_at_.reset();
}

std::optional<work_progress> read_progress(const fs::path& run) try {
  const auto text = read_beneath(run, progress_file_name, 4096);
  return text ? std::optional{json::parse(*text).get<work_progress>()} : std::nullopt;
} catch (const std::exception&) {
  return std::nullopt;
}

} // namespace rgc
