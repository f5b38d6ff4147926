#include "engines/agents/http/client.hpp"

#include "engines/environment.hpp"
#include "messages/text.hpp"

#include <curl/curl.h>
#include <fcntl.h>

#include <array>
#include <memory>

namespace rgc {
namespace {

using curl_handle = std::unique_ptr<CURL, decltype(&curl_easy_cleanup)>;

constexpr std::size_t largest_response = std::size_t{128} << 20;
constexpr long connect_seconds = 30;
/// A model may think in silence for minutes.
constexpr long longest_silence_seconds = 900;

struct transfer {
  CURL* handle;
  const transfer_options& options;
  http_response response;

  void read_head() {
    long status = 0;
    curl_easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &status);
    response.status = static_cast<int>(status);
    for (curl_header* header = nullptr;
         (header = curl_easy_nextheader(handle, CURLH_HEADER, -1, header)) != nullptr;)
      response.headers[lower_case(header->name)] = header->value;
  }
};

std::size_t receive_piece(char* data, std::size_t /*one*/, std::size_t size, void* context) {
  auto& state = *static_cast<transfer*>(context);
  if (state.response.status == 0)
    state.read_head();
  state.response.body.append(data, size);
  const auto& on_data = state.options.on_data;
  const bool wanted = state.response.body.size() <= largest_response &&
                      (!on_data || on_data(state.response, {data, size}));
  return wanted ? size : 0;
}

int abort_on_stop(void* stop, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
  return static_cast<const std::stop_token*>(stop)->stop_requested() ? 1 : 0;
}

curl_handle new_handle(const std::string& url, const std::stop_token& stop) {
  [[maybe_unused]] static const auto initialised = curl_global_init(CURL_GLOBAL_DEFAULT);
  curl_handle handle{curl_easy_init(), curl_easy_cleanup};
  CURL* curl = handle.get();
  curl_easy_setopt(curl, CURLOPT_URL, url.c_str());
  curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, connect_seconds);
  // Keep-alive probes find a connection that died while the machine slept.
  curl_easy_setopt(curl, CURLOPT_TCP_KEEPALIVE, 1L);
  curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
  curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, abort_on_stop);
  curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &stop);
  const auto authority = authority_of(url).value_or("");
  for (const auto* loopback : {"127.0.0.1:", "localhost:", "[::1]:"})
    if (authority.starts_with(loopback))
      curl_easy_setopt(curl, CURLOPT_NOPROXY, "*");
  return handle;
}

} // namespace

http_response http_send(const http_request& request, const transfer_options& options,
                        const std::stop_token& stop) {
  const auto handle = new_handle(request.target, stop);
  CURL* curl = handle.get();
  std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> headers{
      curl_slist_append(nullptr, "Expect:"), curl_slist_free_all};
  for (const auto& [name, value] : request.headers)
    curl_slist_append(headers.get(), (name + ": " + value).c_str());
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers.get());
  curl_easy_setopt(curl, CURLOPT_USERAGENT, "rgc");
  curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING, "");
  curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, options.follow_redirects ? 1L : 0L);
  if (request.method == "POST") {
    curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE,
                     static_cast<curl_off_t>(request.body.size()));
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request.body.data());
  }
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(options.until -
                                                                 std::chrono::steady_clock::now());
  curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, std::max<long>(left.count(), 0) + 2);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, longest_silence_seconds);
  std::array<char, CURL_ERROR_SIZE> detail{};
  curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, detail.data());
  transfer state{curl, options, {}};
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive_piece);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &state);

  if (const auto code = curl_easy_perform(curl); code != CURLE_OK)
    state.response.failure = detail.front() != '\0' ? detail.data() : curl_easy_strerror(code);
  state.read_head();
  return std::move(state.response);
}

std::optional<descriptor> open_tunnel(const std::string& authority, const std::stop_token& stop) {
  // With https here libcurl would start TLS, which is for the two ends to do.
  const auto handle = new_handle("http://" + authority, stop);
  CURL* curl = handle.get();
  auto proxy = variable("https_proxy");
  if (proxy.empty())
    proxy = variable("HTTPS_PROXY");
  curl_easy_setopt(curl, CURLOPT_PROXY, proxy.c_str());
  curl_easy_setopt(curl, CURLOPT_HTTPPROXYTUNNEL, 1L);
  curl_easy_setopt(curl, CURLOPT_CONNECT_ONLY, 1L);
  curl_socket_t socket = CURL_SOCKET_BAD;
  if (curl_easy_perform(curl) != CURLE_OK ||
      curl_easy_getinfo(curl, CURLINFO_ACTIVESOCKET, &socket) != CURLE_OK)
    return std::nullopt;
  return descriptor{::fcntl(socket, F_DUPFD_CLOEXEC, 0), "keeping a connection"};
}

std::optional<std::string> authority_of(const std::string& url) {
  const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> parsed{curl_url(), curl_url_cleanup};
  const auto part = [&](CURLUPart which) {
    char* text = nullptr;
    curl_url_get(parsed.get(), which, &text, CURLU_DEFAULT_PORT);
    const std::unique_ptr<char, decltype(&curl_free)> owner{text, curl_free};
    return std::string{text != nullptr ? text : ""};
  };
  if (curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), 0) != CURLUE_OK ||
      !part(CURLUPART_SCHEME).starts_with("http") || !part(CURLUPART_PASSWORD).empty())
    return std::nullopt;
  return lower_case(part(CURLUPART_HOST)) + ":" + part(CURLUPART_PORT);
}

std::optional<double> seconds_until(const std::string& date) {
  const auto then = curl_getdate(date.c_str(), nullptr);
  return then < 0 ? std::nullopt : std::optional{std::difftime(then, std::time(nullptr))};
}

} // namespace rgc
