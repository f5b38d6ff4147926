#include "engines/agents/http/server.hpp"

#include "messages/errors.hpp"
#include "messages/text.hpp"

#include <arpa/inet.h>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <future>
#include <list>

namespace rgc {
namespace {

constexpr std::uint32_t largest_head = 1 << 16;

/// Empty once the peer has closed.
std::string receive_some(const descriptor& socket) {
  std::string bytes(std::size_t{1} << 16, '\0');
  const auto count = ::recv(socket.number(), bytes.data(), bytes.size(), 0);
  bytes.resize(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
  return bytes;
}

void serve_connection(descriptor socket, const http_server::handler& handle,
                      const std::stop_token& stop, http_limits limits) {
  http_connection connection{std::move(socket), stop, limits};
  if (const auto request = connection.read_request())
    handle(*request, connection);
}

void accept_connections(const std::stop_token& stop, const descriptor& listener,
                        const http_server::handler& handle, http_limits limits) {
  using namespace std::chrono_literals;
  // Whatever a connection throws, `interrupted` above all, ends in its future.
  std::list<std::future<void>> connections;
  const std::stop_callback wake{stop, [&] { ::shutdown(listener.number(), SHUT_RDWR); }};
  while (!stop.stop_requested()) {
    const int accepted = ::accept4(listener.number(), nullptr, nullptr, SOCK_CLOEXEC);
    if (accepted < 0) {
      std::this_thread::sleep_for(10ms);
      continue;
    }
    descriptor socket{accepted, "accepting a connection"};
    connections.remove_if(
        [](const auto& served) { return served.wait_for(0s) == std::future_status::ready; });
    if (connections.size() < limits.most_connections)
      connections.push_back(std::async(std::launch::async, serve_connection, std::move(socket),
                                       std::cref(handle), stop, limits));
  }
}

} // namespace

http_connection::http_connection(descriptor socket, std::stop_token stop, http_limits limits)
    : socket_(std::move(socket)), stop_(std::move(stop)), limits_(limits) {}

std::string http_connection::peer() const {
  sockaddr_in address{};
  socklen_t size = sizeof address;
  ::getpeername(socket_.number(), reinterpret_cast<sockaddr*>(&address), &size);
  std::array<char, INET_ADDRSTRLEN> text{};
  return ::inet_ntop(AF_INET, &address.sin_addr, text.data(), text.size());
}

std::optional<http_request> http_connection::read_request() {
  namespace http = boost::beast::http;
  http::request_parser<http::string_body> parser;
  parser.eager(true);
  parser.body_limit(limits_.largest_body);
  parser.header_limit(largest_head);
  const auto until = deadline_in(limits_.patience);
  for (std::string unparsed; !parser.is_done();) {
    const auto more = socket_.wait(POLLIN, until, stop_) ? receive_some(socket_) : "";
    unparsed += more;
    if (more.empty() || unparsed.size() > limits_.largest_body)
      return std::nullopt;
    boost::beast::error_code error;
    unparsed.erase(0, parser.put(boost::asio::buffer(unparsed), error));
    if (error == http::error::body_limit)
      respond({413});
    if (error && error != http::error::need_more)
      return std::nullopt;
  }
  auto message = parser.release();
  http_request request{std::string{message.method_string()},
                       std::string{message.target()},
                       {},
                       std::move(message.body())};
  for (const auto& field : message) {
    auto& value = request.headers[lower_case(std::string{field.name_string()})];
    value += (value.empty() ? "" : ",") + std::string{field.value()};
  }
  return request;
}

bool http_connection::begin_response(int status, const http_headers& headers) {
  auto head =
      fmt::format("HTTP/1.1 {} \r\nconnection: close\r\ntransfer-encoding: chunked\r\n", status);
  for (const auto& [name, value] : headers)
    head += fmt::format("{}: {}\r\n", name, value);
  return send_all(socket_, head + "\r\n");
}

bool http_connection::send_piece(std::string_view piece) {
  return piece.empty() || send_all(socket_, fmt::format("{:x}\r\n{}\r\n", piece.size(), piece));
}

bool http_connection::end_response() {
  return send_all(socket_, "0\r\n\r\n");
}

bool http_connection::respond(const http_response& response) {
  return begin_response(response.status, response.headers) && send_piece(response.body) &&
         end_response();
}

void http_connection::tunnel_to(const descriptor& other) {
  constexpr int stop_latency_ms = 200;
  const std::array<const descriptor*, 2> ends{&socket_, &other};
  bool open = send_all(socket_, "HTTP/1.1 200 OK\r\n\r\n");
  while (open && !stop_.stop_requested()) {
    std::array watched{pollfd{socket_.number(), POLLIN, 0}, pollfd{other.number(), POLLIN, 0}};
    ::poll(watched.data(), watched.size(), stop_latency_ms);
    for (std::size_t from = 0; from < ends.size() && open; ++from) {
      if (watched.at(from).revents != 0) {
        const auto bytes = receive_some(*ends.at(from));
        open = !bytes.empty() && send_all(*ends.at(1 - from), bytes);
      }
    }
  }
}

bool http_connection::send_all(const descriptor& socket, std::string_view bytes) const {
  const auto until = deadline_in(limits_.patience);
  while (!bytes.empty() && !stop_.stop_requested() && std::chrono::steady_clock::now() < until) {
    const auto count =
        ::send(socket.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (count >= 0)
      bytes.remove_prefix(static_cast<std::size_t>(count));
    else if (errno == EAGAIN)
      socket.wait(POLLOUT, deadline_in(std::chrono::milliseconds{200}), {});
    else
      break;
  }
  return bytes.empty();
}

http_server::http_server(descriptor listener, handler handle, http_limits limits)
    : acceptor_(accept_connections, std::move(listener), std::move(handle), limits) {}

descriptor listen_on(const std::string& address, int port) {
  descriptor listener{::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), "creating a socket"};
  sockaddr_in place{.sin_family = AF_INET, .sin_port = htons(static_cast<std::uint16_t>(port))};
  if (::inet_pton(AF_INET, address.c_str(), &place.sin_addr) != 1)
    throw input_error("cannot listen on {}, which is no IPv4 address", address);
  // Else the port stays taken for a minute after the last server that used it.
  const int yes = 1;
  ::setsockopt(listener.number(), SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  if (::bind(listener.number(), reinterpret_cast<const sockaddr*>(&place), sizeof place) != 0 ||
      ::listen(listener.number(), SOMAXCONN) != 0)
    throw input_error("cannot listen on {} port {}: {}", address, port,
                      std::generic_category().message(errno));
  return listener;
}

int port_of(const descriptor& listener) {
  sockaddr_in address{};
  socklen_t size = sizeof address;
  ::getsockname(listener.number(), reinterpret_cast<sockaddr*>(&address), &size);
  return ntohs(address.sin_port);
}

} // namespace rgc
