#include "tests/support/model_server.hpp"

#include "engines/agents/provider/patience.hpp"

namespace rgc::testing {

scripted_reply answers(json answer) {
  return {.what = scripted_reply::kind::answer, .value = std::move(answer)};
}

scripted_reply runs(std::string command) {
  return {scripted_reply::kind::command, std::move(command)};
}

scripted_reply looks_at(std::string path) {
  return {scripted_reply::kind::image, std::move(path)};
}

scripted_reply uses(std::string tool, json arguments) {
  return {scripted_reply::kind::tool, std::move(tool), std::move(arguments)};
}

scripted_reply says(std::string text) {
  return {scripted_reply::kind::text, std::move(text)};
}

scripted_reply fails(int status, const std::string& message, http_headers headers) {
  headers["content-type"] = "application/json";
  return sends({status, std::move(headers), json_text({{"error", {{"message", message}}}})});
}

scripted_reply sends(http_response response) {
  return {.what = scripted_reply::kind::http, .http = std::move(response)};
}

scripted_reply cut_short(scripted_reply reply) {
  reply.cut = true;
  return reply;
}

scripted_reply hangs() {
  return {.hangs = true};
}

model_server::model_server(script next) : next_(std::move(next)) {
  ::setenv(dummy_key_variable, dummy_key, 0);
  auto listener = listen_on_loopback(0);
  authority_ = fmt::format("127.0.0.1:{}", port_of(listener));
  server_.emplace(std::move(listener), std::bind_front(&model_server::handle, this));
}

model_server::model_server(std::vector<scripted_reply> replies)
    : model_server([replies = std::move(replies), served = std::size_t{0}](const auto&) mutable {
        return replies.at(std::min(served++, replies.size() - 1));
      }) {}

std::vector<http_request> model_server::requests() const {
  const std::scoped_lock lock{mutex_};
  return requests_;
}

agent_choice model_server::choice_for(const std::string& back_end) const {
  const bool is_openai = back_end == "responses" || back_end == "chat";
  const bool is_cli = back_end == "codex" || back_end == "claude";
  return {.agent = is_openai ? "openai" : back_end,
          .model = back_end == "claude"  ? "claude-sonnet-4-6"
                   : back_end == "codex" ? "gpt-6.2-sol"
                                         : "scripted",
          .deadline_minutes = 5,
          .base_url = url() + (is_openai || back_end == "codex" ? "/v1" : ""),
          .key_variable = dummy_key_variable,
          .api = is_openai ? back_end : "",
          .program = is_cli ? RGC_SOURCE "/tests/node_modules/.bin/" + back_end : "",
          .retry = {.first_seconds = 0.01}};
}

void model_server::handle(const http_request& request, http_connection& client) {
  std::unique_lock lock{mutex_};
  requests_.push_back(request);
  const auto number = requests_.size();
  const auto reply = next_(request);
  lock.unlock();
  if (reply.hangs)
    sleep_for(std::chrono::hours{1}, client.stop());
  if (reply.what == scripted_reply::kind::http) {
    client.respond(reply.http);
    return;
  }
  auto events = events_of(reply, request, number);
  if (reply.cut)
    events.resize(2);
  client.begin_response(200, {{"content-type", "text/event-stream"}});
  for (const auto& event : events)
    client.send_piece(event);
  if (!reply.cut)
    client.end_response();
}

} // namespace rgc::testing
