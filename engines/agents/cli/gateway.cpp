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

/// Puts a note in the place of each image in a request. False if there was none.
bool replace_images(json& part) {
  if (const auto type = text_at(part, "type"); type == "image" || type == "input_image") {
    part = {{"type", type == "image" ? "text" : "input_text"},
            {"text", "[The provider refused this image, so it is left out.]"}};
    return true;
  }
  bool found = false;
  if (part.is_structured())
    for (auto& inner : part)
      found = replace_images(inner) || found;
  return found;
}

bool leave_out_images(http_request& request) {
  auto body = parse_untrusted(request.body);
  if (!replace_images(body))
    return false;
  request.body = json_text(body);
  return true;
}

} // namespace

void gateway::handle(const http_request& request, http_connection& client) {
  const auto path = request.target.substr(0, request.target.find('?'));
  const auto side_route = access_.side_routes.find(request.method + " " + path);
  const bool asks_model = request.method == "POST" && path == path_of(access_.format);
  if (!asks_model && side_route == access_.side_routes.end()) {
    client.respond(gateway_refusal(404, "The proxy passes on only requests to the model."));
    return;
  }
  const std::scoped_lock lock{turn_};
  try {
    if (asks_model)
      pass_to_model(request, client);
    else
      pass_aside(request, side_route->second + request.target.substr(path.size()), client);
    return;
  } catch (const interrupted&) {
    close();
  } catch (...) {
    report_.fault = std::current_exception();
    close();
  }
  client.respond(gateway_refusal(400, "The host has paused this task."));
}

void gateway::pass_aside(const http_request& request, const std::string& path,
                         http_connection& client) {
  if (closed())
    throw interrupted{};
  const auto began = std::chrono::steady_clock::now();
  auto response = send_upstream(request, path, {deadline_in(std::chrono::minutes{1})});
  // Without what it asks for as it starts, Codex exits, or guesses at a model.
  if (!response.ok() && report_.requests == 0 && !closed()) {
    const auto cause = access_.provider.without_key(trouble_of(response));
    if (cause.kind == trouble_kind::passing || cause.kind == trouble_kind::unauthorised) {
      report_.trouble = cause;
      report_.trouble_began = began;
      close();
    }
  }
  pass_back(std::move(response), client);
}

http_response gateway::send_upstream(const http_request& request, const std::string& path,
                                     const transfer_options& options) const {
  auto upstream = access_.provider.request(path, request.body);
  upstream.method = request.method;
  auto headers = end_to_end(request.headers);
  for (const auto* stand_in : {"authorization", "x-api-key"})
    headers.erase(stand_in);
  upstream.headers.merge(headers);
  return access_.login ? access_.login->send(std::move(upstream), options, closing_.get_token())
                       : http_send(upstream, options, closing_.get_token());
}

void gateway::pass_to_model(http_request request, http_connection& client) {
  const auto hold_until = deadline_in(longest_hold);
  while (!closed()) {
    spent_.require_budget();
    const auto unsent = try_model(request, client);
    const auto& cause = report_.trouble;
    if (!cause)
      return;
    if (cause->kind == trouble_kind::passing && unsent && !patience_.exhausted_by(*cause) &&
        deadline_in(patience_.pause_after(*cause)) < hold_until) {
      patience_.wait_out(*cause, report_.trouble_began, closing_.get_token());
      continue;
    }
    if (unsent && refuses_images(*cause) && leave_out_images(request))
      continue;
    // These a CLI may mend by itself: it compacts, or drops a parameter.
    const bool mendable =
        cause->kind == trouble_kind::too_long || cause->kind == trouble_kind::refused;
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

std::optional<http_response> gateway::try_model(const http_request& request,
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
  auto response = send_upstream(request, request.target, {patience_.until(), relay});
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
