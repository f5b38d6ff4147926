#include "engines/games/godot/x_server.hpp"

#include "engines/games/message_pipe.hpp"
#include "messages/errors.hpp"
#include "messages/text.hpp"

#include <unistd.h>

namespace rgc {

x_server::x_server(std::vector<std::string> argv, std::string_view package) {
  const auto name = argv.front();
  if (!find_program(name))
    throw host_fault("showing a Godot game needs {}. Install it: sudo apt-get install {}", name,
                     package);
  const scratch_folder scratch;
  const auto log = open_for_append(scratch.path() / "log");
  auto announcement = make_pipe();
  argv.insert(argv.end(), {"-displayfd", "1", "-nolisten", "tcp", "-noreset"});
  server_.emplace(process_options{.argv = std::move(argv),
                                  .descriptors = {{STDOUT_FILENO, announcement.writer.number()},
                                                  {STDERR_FILENO, log.number()}}});
  announcement.writer = {};
  try {
    message_pipe lines{std::move(announcement.reader), {}, '\n', 16};
    const auto number = lines.receive(deadline_in(std::chrono::seconds{100}));
    if (!number)
      throw peer_failure("it is silent");
    number_ = *number;
  } catch (const peer_failure& failure) {
    throw host_fault("{} did not start ({}): {}", name, failure.what(),
                     trimmed(read_file(scratch.path() / "log")));
  }
}

} // namespace rgc
