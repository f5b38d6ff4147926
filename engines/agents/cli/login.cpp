#include "engines/agents/cli/login.hpp"

#include "engines/agents/call_files.hpp"
#include "engines/agents/provider/patience.hpp"
#include "messages/errors.hpp"
#include "messages/text.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace rgc {
namespace {

constexpr std::chrono::seconds longest_refresh{30};
/// Less than the CLIs' own five minutes, so that one which the user is running refreshes first.
constexpr double seconds_before_expiry = 60;

/// A refresh token works once, so one process at a time may use it. Claude Code takes its turn by
/// making a folder, which counts as abandoned after a minute; the `flock` keeps two calls from
/// both finding it so.
class refresh_turn {
public:
  refresh_turn(const fs::path& folder, const std::stop_token& stop)
      : folder_(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC),
                "cannot open " + folder.string()),
        mark_(folder / ".oauth_refresh.lock") {
    while (::flock(folder_.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
      sleep_for(std::chrono::milliseconds{50}, stop);
    while (!fs::create_directory(mark_) && !is_abandoned())
      sleep_for(std::chrono::milliseconds{50}, stop);
    fs::last_write_time(mark_, fs::file_time_type::clock::now());
  }
  refresh_turn(const refresh_turn&) = delete;
  refresh_turn& operator=(const refresh_turn&) = delete;
  ~refresh_turn() {
    std::error_code ignored;
    fs::remove(mark_, ignored);
  }

private:
  bool is_abandoned() const {
    std::error_code gone;
    const auto made = fs::last_write_time(mark_, gone);
    return !gone &&
           std::chrono::abs(fs::file_time_type::clock::now() - made) > std::chrono::minutes{1};
  }

  descriptor folder_;
  fs::path mark_;
};

/// Like `write_file`, but no one else can read it at any moment, and it survives a power cut.
void write_private_file(const fs::path& path, const json& content) {
  const auto text = json_text(content, 2);
  auto draft = (path.parent_path() / ".rgc-XXXXXX").string();
  const descriptor file{::mkostemp(draft.data(), O_CLOEXEC), "cannot write " + path.string()};
  if (::write(file.number(), text.data(), text.size()) != std::ssize(text) ||
      ::fsync(file.number()) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
  fs::rename(draft, path);
}

} // namespace

subscription_login::subscription_login(const fs::path& file, const login_format& format,
                                       const std::string& refresh_url)
    : file_(fs::weakly_canonical(fs::absolute(file))), format_(format),
      refresh_url_(refresh_url.empty() ? format.refresh_url : refresh_url) {
  if (!fs::is_regular_file(file_) || text_at(read_record(file_), format_.access_token).empty())
    throw input_error("{} holds no subscription login, and no API key is set. Log in with the CLI, "
                      "or export a key",
                      file.string());
  if (!authority_of(refresh_url_))
    throw input_error("login_url must be an http:// or https:// URL with no password in it");
}

json subscription_login::saved() const {
  auto login = read_record(file_);
  if (text_at(login, format_.access_token).empty())
    throw host_fault("{} no longer holds a login. Log in again, then resume the run",
                     file_.string());
  return login;
}

http_response subscription_login::send(http_request request, const transfer_options& options,
                                       const std::stop_token& stop) const {
  for (bool refreshed = false;; refreshed = true) {
    const auto login = saved();
    const auto token = text_at(login, format_.access_token);
    const auto expiry = format_.expiry(login);
    if (refreshed || !expiry ||
        *expiry > static_cast<double>(std::time(nullptr)) + seconds_before_expiry) {
      request.headers["authorization"] = "Bearer " + token;
      auto response = http_send(request, options, stop);
      if (refreshed || response.status != 401)
        return without_tokens(std::move(response), login);
    }
    if (auto failed = refresh(token, stop))
      return without_tokens(std::move(*failed), login);
  }
}

std::optional<http_response> subscription_login::refresh(const std::string& stale,
                                                         const std::stop_token& stop) const {
  // This also shows that the new token can be saved, before the old one is spent.
  const refresh_turn turn{file_.parent_path(), stop};
  const auto before = saved();
  if (text_at(before, format_.access_token) != stale)
    return std::nullopt;
  auto asked = format_.client(before);
  asked["grant_type"] = "refresh_token";
  asked["refresh_token"] = text_at(before, format_.refresh_token);
  // No stop ends it: the reply is the only copy of the next refresh token.
  auto response =
      http_send({"POST", refresh_url_, {{"content-type", "application/json"}}, json_text(asked)},
                {deadline_in(longest_refresh)}, {});
  auto login = saved();
  // Codex takes no turn, and the user may have logged in anew.
  if (text_at(login, format_.access_token) != stale)
    return std::nullopt;
  const auto grant = parse_untrusted(response.body);
  if (response.ok() && !text_at(grant, "access_token").empty()) {
    format_.take_grant(login, grant);
    write_private_file(file_, login);
    return std::nullopt;
  }
  if (response.ok())
    return http_response{.failure = "the reply to the login's refresh held no token"};
  // OAuth's status for a refresh token that is spent or revoked.
  if (response.status == 400)
    response.status = 401;
  return response;
}

http_response subscription_login::without_tokens(http_response response, const json& login) const {
  for (const auto* token : {format_.access_token, format_.refresh_token})
    blank_out(response.body, text_at(login, token));
  return response;
}

} // namespace rgc
