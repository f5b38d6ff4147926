#include "engines/agents/provider/endpoint.hpp"

#include "engines/agents/http/client.hpp"
#include "engines/environment.hpp"
#include "messages/errors.hpp"
#include "messages/text.hpp"

namespace rgc {

http_request endpoint::request(std::string_view path, std::string body) const {
  http_request request{.target = base_url + std::string{path},
                       .headers = {{"content-type", "application/json"}},
                       .body = std::move(body)};
  if (!key.empty())
    request.headers[maker.key_header] = maker.key_prefix + key;
  return request;
}

trouble endpoint::without_key(trouble found) const {
  blank_out(found.message, key);
  return found;
}

void endpoint::stop_run(const trouble& cause) const {
  if (cause.kind == trouble_kind::unauthorised)
    throw host_fault("{} did not accept {} ({}). Mend that, then resume the run", base_url,
                     credential, cause.message);
  throw host_fault("{} refused a request ({}). Check the account and the settings for this model, "
                   "then resume the run",
                   base_url, cause.message);
}

std::string endpoint::give_up(const trouble& cause, bool answered) const {
  using enum trouble_kind;
  if (cause.kind == unauthorised || cause.kind == lasting ||
      (cause.kind != forbidden_content && !answered))
    stop_run(cause);
  return "the provider refused the request: " + cause.message;
}

endpoint find_endpoint(const vendor& maker, const std::string& base_url,
                       const std::string& key_variable) {
  auto url = base_url.empty() ? variable(maker.base_url_variable) : base_url;
  if (url.empty())
    url = maker.base_url;
  url.erase(url.find_last_not_of('/') + 1);
  if (!authority_of(url))
    throw input_error("base_url (or {}) must be an http:// or https:// URL with no password in it",
                      maker.base_url_variable);
  // Such a name may be the key itself, pasted by mistake, so the message does not repeat it.
  if (std::ranges::any_of(key_variable,
                          [](unsigned char c) { return !std::isalnum(c) && c != '_'; }))
    throw input_error("key_variable must be the name of an environment variable, not a key");
  const auto name = key_variable.empty() ? maker.key_variable : key_variable;
  const std::string key{trimmed(variable(name))};
  if (key.empty() && !key_variable.empty())
    throw input_error("key_variable names {}, which is not set. Export the API key in it", name);
  if (std::ranges::any_of(key, [](unsigned char c) { return !std::isgraph(c); }))
    throw input_error("{} holds a space or a control character, so it is not an API key", name);
  return {maker, url, key,
          key.empty() ? fmt::format("a request with no key, as {} is not set", name)
                      : "the key in " + name};
}

void require_key(const endpoint& provider) {
  if (provider.key.empty() && provider.is_makers_own())
    throw input_error("{} needs an API key. Export it in {}, or name another variable in "
                      "key_variable",
                      provider.base_url, provider.maker.key_variable);
}

} // namespace rgc
