// Every request passes the checks here before it reaches a game or the API.
#include "runtime/web/dashboard.hpp"

#include "engines/games/html/web_path.hpp"
#include "messages/text.hpp"
#include "runtime/web/api.hpp"
#include "runtime/web/open_pages.hpp"
#include "runtime/web/page_text.hpp"
#include "runtime/web/request_parts.hpp"

#include <arpa/inet.h>
#include <openssl/crypto.h>

namespace rgc {
namespace {

constexpr std::string_view game_domain = ".localhost";

http_response refusal(int status, std::string_view why) {
  return json_reply({{"error", why}}, status);
}

bool is_ip_address(const std::string& host) {
  in_addr parsed{};
  return ::inet_pton(AF_INET, host.c_str(), &parsed) == 1;
}

/// A browser keeps what is not yet sent under the page's origin, so a folder keeps its port.
descriptor listen_for(const fs::path& root, const std::string& address) try {
  constexpr int first_port = 20'000;
  constexpr int ports = 10'000;
  const auto hash = sha256((fs::weakly_canonical(fs::absolute(root)) / "").string());
  return listen_on(address, first_port + std::stoi(hash.substr(0, 7), nullptr, 16) % ports);
} catch (const input_error&) {
  return listen_on(address, 0);
}

} // namespace

struct dashboard::parts {
  parts(const fs::path& root, std::string bound, descriptor listener, const host_settings& host)
      : address(std::move(bound)), port(port_of(listener)), api(root, address, host),
        server(
            std::move(listener),
            [this](const http_request& request, http_connection& client) {
              client.respond(answer(request, {header_of(request, "host"), client.peer()}));
            },
            browser_limits) {}

  http_response answer(const http_request& request, const visitor& who) {
    auto response = answer_or_refuse(request, who);
    response.headers.insert({{"x-content-type-options", "nosniff"},
                             {"referrer-policy", "no-referrer"},
                             {"cross-origin-resource-policy", "same-origin"},
                             {"content-security-policy", "sandbox; default-src 'none'"},
                             {"cache-control", "no-store"}});
    return response;
  }

  http_response answer_or_refuse(const http_request& request, const visitor& who) try {
    const auto host = who.host();
    // The port is not compared, since a tunnel may change it.
    const bool has_port =
        who.authority.find_first_not_of("0123456789", host.size() + 1) == std::string::npos;
    if (has_port && host.ends_with(game_domain))
      return api.games().serve(host.substr(0, host.size() - game_domain.size()), request);
    // Any other name for this machine would be another site's way in, by DNS rebinding.
    if (!has_port || !(who.is_local() || (address != "127.0.0.1" && is_ip_address(host))))
      return refusal(403, "open the address that 'rgc serve' printed");
    if (request.method == "GET" && path_of(request) == "/")
      return page_for(who);
    if (!comes_from_own_page(request, who))
      return refusal(403, "only the dashboard's own page may ask this");
    if (!shows_token(request))
      return refusal(401,
                     "open the address that 'rgc serve' printed; its token is new at each start");
    const auto call = call_in(request, who);
    if (call.gets("runs") || call.gets("runs/*"))
      pages.note_poll();
    else
      pages.note_request();
    return api.answer(call);
  } catch (const not_found& error) {
    return refusal(404, error.what());
  } catch (const input_error& error) {
    return refusal(400, error.what());
  } catch (const std::exception& error) {
    return refusal(500, error.what());
  }

  /// The page holds nothing of any run, so it needs no token.
  http_response page_for(const visitor& who) const {
    return {200,
            {{"content-type", std::string{html_type}},
             {"cross-origin-opener-policy", "same-origin"},
             {"content-security-policy",
              fmt::format("{}; connect-src 'self'; frame-src {}; frame-ancestors 'none'",
                          page_policy(nonce), arcade::frame_sources(who))}},
            page};
  }

  /// A program that is no browser sends neither header.
  static bool comes_from_own_page(const http_request& request, const visitor& who) {
    const auto origin = header_of(request, "origin");
    const auto site = header_of(request, "sec-fetch-site");
    return (origin.empty() || origin == "http://" + who.authority) &&
           (site.empty() || site == "same-origin" || site == "none");
  }

  /// It is never a cookie, which a browser would also send to a game on another port. Pictures
  /// cannot send a header, so a read may have it in its query.
  bool shows_token(const http_request& request) const {
    auto shown = header_of(request, "authorization");
    if (shown.empty() && request.method == "GET")
      shown = "Bearer " + query_value(request, "token");
    const auto wanted = "Bearer " + token;
    return shown.size() == wanted.size() &&
           CRYPTO_memcmp(shown.data(), wanted.data(), wanted.size()) == 0;
  }

  static api_call call_in(const http_request& request, const visitor& who) {
    api_call call{.writes = request.method == "POST",
                  .known_stamp = query_value(request, "known"),
                  .who = who};
    for (const auto& part : requested_file(path_of(request)))
      call.path.push_back(part);
    if (call.path.front() != "api" || !(call.writes || request.method == "GET"))
      throw unknown_address();
    call.path.erase(call.path.begin());
    if (!call.writes)
      return call;
    call.body = parse_untrusted(request.body);
    if (!call.body.is_object())
      throw input_error("the request's body must be a JSON object");
    return call;
  }

  std::string address;
  int port;
  std::string token = random_token();
  std::string nonce = random_token();
  std::string page = page_text(nonce, false);
  open_pages pages;
  dashboard_api api;
  http_server server;
};

int port_in(const arguments& given) {
  const int port = given.has("--port") ? given.count("--port") : 0;
  if (port > std::numeric_limits<unsigned short>::max())
    throw input_error("--port takes a number up to 65535, not {}", port);
  return port;
}

dashboard::dashboard(const fs::path& root, const std::string& address, int port,
                     const host_settings& host)
    : parts_(std::make_unique<parts>(
          root, address, port == 0 ? listen_for(root, address) : listen_on(address, port), host)) {}

dashboard::~dashboard() = default;

void dashboard::wait_for_pages() const {
  parts_->pages.wait_until_up_to_date();
}

std::string dashboard::url() const {
  return fmt::format("http://{}:{}/?token={}",
                     parts_->address == "0.0.0.0" ? "127.0.0.1" : parts_->address, parts_->port,
                     parts_->token);
}

} // namespace rgc
