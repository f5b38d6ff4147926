#include "engines/games/instance.hpp"

#include "engines/games/engine_support.hpp"
#include "messages/text.hpp"

#include <unistd.h>

namespace rgc {
namespace {

constexpr std::chrono::seconds sign_of_life_period{2};

void play_for_host(episode_player& player, const rpc::play& order, host_link& host) {
  const auto& job = order.job;
  player.begin(order);
  for (const auto& request : job.episodes) {
    rpc::played report{.episode = player.play(request)};
    for (const auto& picture : report.episode.pictures)
      report.pngs.push_back(to_base64(picture.png));
    const bool last = &request == &job.episodes.back() || player.fault_was_slow();
    report.last = last;
    host.send(std::move(report));
    if (last)
      return;
  }
}

} // namespace

std::optional<episode_attempt> attempt_after(int deaths, shortcuts taken,
                                             const episode_request& request) {
  if (deaths < deaths_to_blame_a_game)
    return episode_attempt{deaths + 1 < deaths_to_blame_a_game ? taken : shortcuts{}};
  if (deaths == deaths_to_blame_a_game && !request.capture.empty())
    return episode_attempt{taken, true};
  return std::nullopt;
}

episode_request without_pictures(episode_request request) {
  request.capture.clear();
  return request;
}

host_link::host_link()
    : pipe_({STDIN_FILENO, "standard input"}, {STDOUT_FILENO, "standard output"}, '\n',
            rpc::longest_line) {}

rpc::host_message host_link::receive() try {
  while (true)
    if (const auto line = pipe_.receive(deadline_in(std::chrono::hours{1})))
      return json::parse(*line).get<rpc::host_message>();
} catch (const peer_failure&) {
  std::_Exit(0);
}

void host_link::send(const rpc::instance_message& message) try {
  pipe_.send(json_text(message));
  next_sign_of_life_ = deadline_in(sign_of_life_period);
  has_sent_parts_ = std::holds_alternative<rpc::recorded>(message) ||
                    (has_sent_parts_ && !std::holds_alternative<rpc::played>(message));
} catch (const peer_failure&) {
  std::_Exit(0);
}

void host_link::withdraw_parts() {
  if (has_sent_parts_)
    send(rpc::recorded{.anew = true});
}

void host_link::keep_alive() {
  if (std::chrono::steady_clock::now() >= next_sign_of_life_)
    send(rpc::alive{});
}

int run_instance() {
  host_link host;
  try {
    const auto settings = std::get<rpc::start>(host.receive());
    const auto player = support_of(settings.engine).make_player(settings, host);
    host.send(rpc::ready{player->version()});
    while (true)
      play_for_host(*player, std::get<rpc::play>(host.receive()), host);
  } catch (const std::exception& error) {
    host.send(rpc::failed{error.what()});
  }
  return 1;
}

} // namespace rgc
