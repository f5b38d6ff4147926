#include "store/head_file.hpp"

#include "messages/ids.hpp"
#include "store/damaged_run.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstring>
#include <limits>
#include <sstream>

namespace rgc {
namespace {

std::string head_line(const journal_head& head, int format) {
  const auto facts = fmt::format("rgc-run {} {:020} {} ", format, head.events, head.hash);
  return facts + sha256(facts) + "\n";
}

/// Locks belong to the open file, so they also keep two owners within one process apart.
struct flock whole_file_lock() {
  return {.l_type = F_WRLCK, .l_whence = SEEK_SET};
}

} // namespace

head_file::head_file(const fs::path& run, open_as mode)
    : run_(run),
      descriptor_(::open(
          (run / "HEAD").c_str(),
          (mode == open_as::owner ? O_RDWR | O_CREAT : O_RDONLY) | O_NOFOLLOW | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0)
    throw input_error("cannot open the run {}: HEAD: {}", run.string(), std::strerror(errno));
  auto lock = whole_file_lock();
  if (mode == open_as::owner && ::fcntl(descriptor_, F_OFD_SETLK, &lock) != 0) {
    ::close(descriptor_);
    throw input_error("another process owns the run {0}; watch it with 'rgc status {0}' or end it "
                      "with 'rgc stop {0}'",
                      run.string());
  }
}

head_file::~head_file() {
  ::close(descriptor_);
}

journal_head head_file::read() const {
  // A read can overlap the owner's write, which the checksum shows.
  constexpr int tries = 5;
  std::string line;
  std::string magic;
  int format = 0;
  journal_head head;
  for (int attempt = 0; attempt < tries; ++attempt) {
    line.resize(256);
    line.resize(static_cast<std::size_t>(
        std::max<ssize_t>(0, ::pread(descriptor_, line.data(), line.size(), 0))));
    // The file is empty only until the database exists.
    if (line.empty() && !fs::exists(run_ / "journal"))
      return {};
    std::istringstream{line} >> magic >> format >> head.events >> head.hash;
    if (format <= run_format && line == head_line(head, format))
      return head;
  }
  // A space that has become a digit joins the format to the count, which then overflows.
  if (magic != "rgc-run" || format <= run_format || format == std::numeric_limits<int>::max())
    throw damaged_run(run_, 0, "its HEAD file does not match its checksum");
  for (int known = 1; known <= run_format; ++known)
    if (const auto sound = head_line(head, known); line.ends_with(sound.substr(sound.rfind(' '))))
      throw damaged_run(
          run_, 0,
          fmt::format("its HEAD file names format {}, and has the checksum of format {}", format,
                      known));
  throw input_error("the run {} has format {}, and this rgc reads up to format {}; upgrade rgc",
                    run_.string(), format, run_format);
}

void head_file::write(const journal_head& head, bool durable) const {
  const auto line = head_line(head, run_format);
  if (::pwrite(descriptor_, line.data(), line.size(), 0) != std::ssize(line) ||
      (durable && ::fsync(descriptor_) != 0))
    throw host_fault("cannot write {}: {}", (run_ / "HEAD").string(), std::strerror(errno));
}

bool head_file::owned_elsewhere() const {
  auto lock = whole_file_lock();
  return ::fcntl(descriptor_, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

} // namespace rgc
