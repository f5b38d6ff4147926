#include "engines/agents/proxy.hpp"

#include "engines/agents/http/client.hpp"
#include "messages/errors.hpp"
#include "messages/text.hpp"

#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <condition_variable>
#include <csignal>
#include <cstring>

namespace rgc {
namespace {

constexpr int proxy_port = 47'311;
constexpr int handover_descriptor = 3;

/// A one-byte message with room for one descriptor.
struct descriptor_message {
  char byte = 0;
  iovec payload{&byte, 1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
  msghdr header{.msg_iov = &payload,
                .msg_iovlen = 1,
                .msg_control = control.data(),
                .msg_controllen = control.size()};
};

bool send_descriptor(int socket, int sent) {
  descriptor_message message;
  auto* rights = CMSG_FIRSTHDR(&message.header);
  rights->cmsg_len = CMSG_LEN(sizeof sent);
  rights->cmsg_level = SOL_SOCKET;
  rights->cmsg_type = SCM_RIGHTS;
  std::memcpy(CMSG_DATA(rights), &sent, sizeof sent);
  return ::sendmsg(socket, &message.header, 0) == 1;
}

std::optional<descriptor> receive_descriptor(int socket) {
  descriptor_message message;
  if (::recvmsg(socket, &message.header, MSG_CMSG_CLOEXEC) != 1 ||
      CMSG_FIRSTHDR(&message.header) == nullptr)
    return std::nullopt;
  int received = -1;
  std::memcpy(&received, CMSG_DATA(CMSG_FIRSTHDR(&message.header)), sizeof received);
  return descriptor{received, "receiving a socket"};
}

} // namespace

std::string proxy_url() {
  return fmt::format("http://127.0.0.1:{}", proxy_port);
}

std::set<std::string> allowed_authorities(const std::vector<std::string>& hosts) {
  std::set<std::string> authorities;
  for (const auto& host : hosts) {
    const auto authority = authority_of("https://" + host);
    if (!authority || host.find_first_of("/@*") != host.npos)
      throw input_error("allowed_hosts holds '{}', but each entry must be HOST or HOST:PORT", host);
    authorities.insert(*authority);
  }
  return authorities;
}

sandbox_proxy::sandbox_proxy(std::set<std::string> allowed, http_server::handler handle)
    : allowed_(std::move(allowed)), handle_(std::move(handle)) {
  std::array ends{-1, -1};
  ::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
  host_end_ = {ends[0], "creating a socket pair"};
  sandbox_end_ = {ends[1], "creating a socket pair"};
  server_ = std::jthread{[this](const std::stop_token& stop) { serve(stop); }};
}

process_options sandbox_proxy::wrap(sandbox_options options, std::vector<std::string> argv) const {
  for (const auto* name : {"https_proxy", "HTTPS_PROXY"})
    options.environment[name] = proxy_url();
  for (const auto* name : {"no_proxy", "NO_PROXY"})
    options.environment[name] = "127.0.0.1,localhost";
  if (const fs::path certificates = "/etc/ssl/certs"; fs::exists(certificates))
    options.mounts.push_back({certificates, certificates});
  argv.insert(argv.begin(), {sandboxed_own_program, "behind-proxy"});
  auto wrapped = sandboxed(options, argv);
  wrapped.descriptors[handover_descriptor] = sandbox_end_.number();
  return wrapped;
}

void sandbox_proxy::serve(const std::stop_token& stop) {
  const std::stop_callback wake{stop, [this] { ::shutdown(host_end_.number(), SHUT_RDWR); }};
  auto listener = receive_descriptor(host_end_.number());
  if (!listener)
    return;
  const http_server server{std::move(*listener),
                           [this](const auto& request, auto& client) { route(request, client); }};
  std::mutex unshared;
  std::unique_lock lock{unshared};
  std::condition_variable_any{}.wait(lock, stop, [] { return false; });
}

void sandbox_proxy::route(const http_request& request, http_connection& client) const {
  if (request.method != "CONNECT" && handle_)
    handle_(request, client);
  else if (request.method != "CONNECT" || !allowed_.contains(lower_case(request.target)))
    client.respond({.status = 403, .body = "This host is not among rgc's allowed_hosts.\n"});
  else if (const auto upstream = open_tunnel(request.target, client.stop()))
    client.tunnel_to(*upstream);
  else
    client.respond({.status = 502});
}

int run_behind_proxy(char** argv) {
  constexpr int cannot_start = 127;
  const auto listener = listen_on_loopback(proxy_port);
  if (send_descriptor(handover_descriptor, listener.number())) {
    ::close(handover_descriptor);
    std::signal(SIGPIPE, SIG_DFL);
    ::execvp(argv[0], argv);
  }
  fmt::print(stderr, "cannot start {}: {}\n", argv[0], std::strerror(errno));
  return cannot_start;
}

} // namespace rgc
