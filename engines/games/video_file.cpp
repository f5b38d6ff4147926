#include "engines/games/video_file.hpp"

#include "messages/errors.hpp"
#include "messages/text.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

namespace rgc {
namespace {

constexpr std::chrono::minutes encoder_patience{5};

} // namespace

video_file::video_file(fs::path path, std::array<int, 2> size, int pictures_per_second)
    : path_(std::move(path)),
      latest_{static_cast<std::size_t>(size[0]), static_cast<std::size_t>(size[1])} {
  const auto ffmpeg = find_program("ffmpeg");
  if (!ffmpeg)
    throw host_fault("making a video needs ffmpeg: sudo apt-get install ffmpeg");
  latest_.pixels.resize(latest_.width * latest_.height);
  auto ends = make_pipe();
  const auto log = open_for_append(scratch_.path() / "log");
  process_options options{.argv = {*ffmpeg, "-loglevel", "error", "-f", "rawvideo", "-pixel_format",
                                   "rgb24", "-video_size", fmt::format("{}x{}", size[0], size[1]),
                                   "-framerate", std::to_string(pictures_per_second), "-i", "-"},
                          .descriptors = {{0, ends.reader.number()}, {2, log.number()}}};
  // Browsers and players take only this pixel format, which needs even sides.
  if (path_.extension() != ".gif")
    options.argv.insert(options.argv.end(),
                        {"-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2", "-pix_fmt", "yuv420p"});
  if (path_.extension() == ".mp4")
    options.argv.insert(options.argv.end(), {"-preset", "veryfast", "-movflags", "+faststart"});
  options.argv.push_back(scratch_.path() / ("video" + path_.extension().string()));
  encoder_.emplace(options);
  input_ = std::move(ends.writer);
  ::fcntl(input_.number(), F_SETFL, O_NONBLOCK);
}

void video_file::add(std::string_view png) {
  if (auto next = decode_png(png); next.width == latest_.width && next.height == latest_.height)
    latest_ = std::move(next);
  const auto* bytes = reinterpret_cast<const char*>(latest_.pixels.data());
  for (auto left = latest_.pixels.size() * sizeof(bitmap::pixel); left > 0;) {
    if (!input_.wait(POLLOUT, deadline_in(encoder_patience), {}))
      fail();
    const auto written = ::write(input_.number(), bytes, left);
    if (written < 0 && errno != EAGAIN && errno != EINTR)
      fail();
    bytes += std::max<ssize_t>(written, 0);
    left -= static_cast<std::size_t>(std::max<ssize_t>(written, 0));
  }
}

void video_file::finish() {
  input_ = {};
  if (encoder_->wait(deadline_in(encoder_patience)) != 0)
    fail();
  write_output(path_, read_file(scratch_.path() / ("video" + path_.extension().string())));
}

void video_file::fail() {
  encoder_.reset();
  throw host_fault("ffmpeg could not make {}: {}", path_.string(),
                   abridged(trimmed(read_file(scratch_.path() / "log")), 600));
}

} // namespace rgc
