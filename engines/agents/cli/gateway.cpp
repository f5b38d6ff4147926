#include "engines/agents/cli/gateway.hpp"

#include "engines/agents/http/client.hpp"
#include "messages/errors.hpp"
#include "messages/text.hpp"

namespace rgc {
namespace {

/// A CLI may give up on a request that is held for longer.
constexpr std::chrono::seconds longest_hold{40};

/// Without the headers that describe one connection, which the next sets for itself.
http_headers end_to_end(http_headers headers) {
  for (const auto* name : {"host", "connection", "keep-alive", "content-length", "expect",
                           "upgrade", "transfer-encoding", "accept-encoding", "proxy-connection"})
    headers.erase(name);
  return headers;
}

/// The HTTP client has already decompressed the body.
http_headers headers_for_cli(const http_response& response) {
  auto headers = end_to_end(response.headers);
  headers.erase("content-encoding");
  return headers;
}

http_response gateway_refusal(int status, const std::string& message) {
  const json error{{"type", "invalid_request_error"}, {"message", message}};
  return {status,
          {{"content-type", "application/json"}},
          json_text({{"type", "error"}, {"error", error}})};
}

} // namespace

void gateway::handle(const http_request& request, http_connection& client) {
  const auto path = request.target.substr(0, request.target.find('?'));
  const bool posts = request.method == "POST";
  if (posts && access_.side_routes.contains(path)) {
    // Not ended by `close`: the reply may be the only copy of a new refresh token.
    pass_back(http_send(upstream_form(request, access_.side_routes.at(path)),
                        {deadline_in(std::chrono::minutes{1})}, client.stop()),
              client);
  } else if (posts && path == path_of(access_.format)) {
    const std::scoped_lock lock{turn_};
    try {
      pass_to_model(upstream_form(request, access_.provider.base_url + request.target), client);
      return;
    } catch (const interrupted&) {
      close();
    } catch (...) {
      report_.fault = std::current_exception();
      close();
    }
    client.respond(gateway_refusal(400, "The host has paused this task."));
  } else {
    client.respond(gateway_refusal(404, "The proxy passes on only requests to the model."));
  }
}

http_request gateway::upstream_form(const http_request& request, const std::string& url) const {
  http_request upstream{"POST", url, end_to_end(request.headers), request.body};
  if (!access_.login) {
    for (const auto* stand_in : {"authorization", "x-api-key"})
      upstream.headers.erase(stand_in);
    upstream.headers.merge(access_.provider.request("", "").headers);
  }
  return upstream;
}

void gateway::pass_to_model(const http_request& upstream, http_connection& client) {
  const auto hold_until = deadline_in(longest_hold);
  while (!closed()) {
    spent_.require_budget();
    const auto unsent = try_model(upstream, client);
    const auto& cause = report_.trouble;
    if (!cause)
      return;
    if (cause->kind == trouble_kind::passing && unsent && !patience_.exhausted_by(*cause) &&
        deadline_in(patience_.pause_after(*cause)) < hold_until) {
      patience_.wait_out(*cause, report_.trouble_began, closing_.get_token());
      continue;
    }
    // These a CLI may mend by itself: it compacts, drops a parameter or refreshes its login.
    const bool mendable = cause->kind == trouble_kind::too_long ||
                          cause->kind == trouble_kind::refused ||
                          (cause->kind == trouble_kind::unauthorised && access_.login);
    if (!mendable)
      close();
    if (!unsent)
      return;
    if (mendable) {
      pass_back(*unsent, client);
      return;
    }
  }
  throw interrupted{};
}

std::optional<http_response> gateway::try_model(const http_request& upstream,
                                                http_connection& client) {
  bool streaming = false;
  bool client_listens = true;
  const auto relay = [&](const http_response& so_far, std::string_view piece) {
    if (!so_far.ok())
      return true;
    if (!std::exchange(streaming, true))
      client.begin_response(so_far.status, headers_for_cli(so_far));
    client_listens = client.send_piece(piece);
    return client_listens;
  };
  ++report_.requests;
  const auto began = std::chrono::steady_clock::now();
  auto response = http_send(upstream, {patience_.until(), relay}, closing_.get_token());
  const auto reply = read_reply(access_.format, response);
  spent_.add(reply.consumed, !reply.trouble);
  report_.trouble.reset();
  if (!reply.trouble) {
    client.end_response();
    patience_.succeeded();
  } else if (client_listens && !closed() && !patience_.out_of_time()) {
    report_.trouble = access_.provider.without_key(*reply.trouble);
    report_.trouble_began = began;
  }
  return streaming ? std::nullopt : std::optional{std::move(response)};
}

void gateway::pass_back(http_response response, http_connection& client) const {
  blank_out(response.body, access_.provider.key);
  response.headers = headers_for_cli(response);
  client.respond(response.status != 0 ? response : gateway_refusal(502, response.failure));
}

} // namespace rgc
