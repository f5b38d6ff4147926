#include "runtime/web/arcade.hpp"

#include "engines/games/engine_support.hpp"

namespace rgc {
namespace {

std::string port_part(const visitor& who) {
  return who.authority.substr(who.host().size());
}

} // namespace

json arcade::open(const arcade_order& order, const visitor& who) {
  if (support_of(order.state.settings.game.engine).play_in_window != nullptr)
    return {{"session", windows_.add(std::make_shared<game_window>(order.log->blobs(), order.state,
                                                                   order.version, host_.engines))}};
  const auto game = std::make_shared<served_game>(order.log->blobs(), order.state, order.version);
  game->record_for("http://" + who.authority, order.chance);
  const auto played = std::make_shared<session>();
  played->game = game;
  if (!who.is_local())
    played->own_port.emplace(game, listen_on(bound_address_, 0), who);
  const auto name = sessions_.add(played);
  return {{"session", name},
          {"viewport", order.state.settings.game.viewport},
          {"url", played->own_port ? played->own_port->url()
                                   : fmt::format("http://{}.localhost{}{}", name, port_part(who),
                                                 game->entry())}};
}

http_response arcade::serve(std::string_view name, const http_request& request) const {
  return sessions_.at(name)->game->respond(request);
}

std::string arcade::frame_sources(const visitor& who) {
  return who.is_local() ? "http://*.localhost" + port_part(who)
                        : fmt::format("http://{}:*", who.host());
}

} // namespace rgc
