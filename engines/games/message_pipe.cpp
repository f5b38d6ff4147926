#include "engines/games/message_pipe.hpp"

#include "messages/saved_text.hpp"
#include "messages/text.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>

namespace rgc {
namespace {

constexpr std::chrono::minutes longest_blocked_write{2};

} // namespace

message_pipe::message_pipe(descriptor incoming, descriptor outgoing, char delimiter,
                           std::size_t longest)
    : incoming_(std::move(incoming)), outgoing_(std::move(outgoing)), delimiter_(delimiter),
      longest_(longest) {
  ::fcntl(outgoing_.number(), F_SETFL, O_NONBLOCK);
}

void message_pipe::send(std::string message, const std::stop_token& stop) {
  message += delimiter_;
  const auto until = deadline_in(longest_blocked_write);
  for (std::string_view rest = message; !rest.empty();) {
    const auto count = ::write(outgoing_.number(), rest.data(), rest.size());
    if (count >= 0)
      rest.remove_prefix(static_cast<std::size_t>(count));
    else if (errno != EAGAIN && errno != EINTR)
      throw peer_failure("it has exited");
    else if (!outgoing_.wait(POLLOUT, until, stop))
      throw peer_failure("it has stopped reading");
  }
}

std::optional<std::string> message_pipe::receive(deadline until, const std::stop_token& stop) {
  std::array<char, std::size_t{1} << 16> block; // Left uninitialised: read() fills it.
  while (true) {
    const auto end = unread_.find(delimiter_, searched_);
    if (std::min(end, unread_.size()) > longest_)
      throw peer_failure(fmt::format("it sent a message of more than {} bytes", longest_));
    if (end != std::string::npos) {
      auto message = unread_.substr(0, end);
      unread_.erase(0, end + 1);
      searched_ = 0;
      return message;
    }
    searched_ = unread_.size();
    if (!incoming_.wait(POLLIN, until, stop))
      return std::nullopt;
    const auto count = ::read(incoming_.number(), block.data(), block.size());
    if (count > 0)
      unread_.append(block.data(), static_cast<std::size_t>(count));
    else if (count == 0 || errno != EINTR)
      throw peer_failure("it has exited");
  }
}

json parse_message(std::string_view text) {
  auto message = parse_untrusted(text);
  if (!message.is_object())
    throw peer_failure(
        fmt::format("it sent '{}', which {}", text.substr(0, 80),
                    message.is_discarded() ? json_problem(text) : "is no JSON object"));
  return message;
}

} // namespace rgc
