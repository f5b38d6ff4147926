#include "engines/games/html/browser_tab.hpp"

#include "engines/games/html/browser_program.hpp"
#include "engines/games/stall_meter.hpp"
#include "messages/errors.hpp"
#include "messages/text.hpp"

#include <unistd.h>

namespace rgc {
namespace {

/// How long the whole browser must sleep before a load that the page waits for is given up.
constexpr double hopeless_wait_seconds = 0.75;
/// The limit for the browser's own work, which no setting should be able to cut short.
constexpr double browser_work_seconds = 30;

/// Frames of another origin cannot reach the harness, and are left as they are.
constexpr auto adoption_script = "if (frameElement) top.rgc?.adopt(window)";

std::string end_of_log(const fs::path& log) {
  constexpr std::size_t shown = 600;
  const auto text = read_file(log);
  return text.substr(text.size() - std::min(text.size(), shown));
}

} // namespace

browser_tab::browser_tab(const rpc::start& settings, game_site& site, host_link& host)
    : site_(site), host_(host), hang_seconds_(browser_work_seconds),
      browser_(browser_command(settings.program, profile_.path(), settings.memory_mb),
               profile_.path() / "log", std::bind_front(&browser_tab::handle_event, this)) {
  try {
    open_tab();
  } catch (const std::runtime_error& error) {
    throw host_fault("the browser {} did not start in the sandbox, with {} MB of memory: {}. {}",
                     settings.program, settings.memory_mb, error.what(),
                     end_of_log(profile_.path() / "log"));
  }
  if (evaluate("typeof rgc == 'object' && typeof ShadowRealm == 'function'") != true)
    throw host_fault("the browser {} ({}) lacks what rgc needs. Use Chromium 119 or later, such as "
                     "Debian's chromium-headless-shell",
                     settings.program, version_);
  hang_seconds_ = settings.hang_seconds;
}

void browser_tab::open_tab() {
  version_ = call("Browser.getVersion").at("product").get<std::string>();
  // On the browser's own session, so that it covers workers too.
  call("Fetch.enable");
  const auto target = call("Target.createTarget", {{"url", "about:blank"}}).at("targetId");
  const auto attached = call("Target.attachToTarget", {{"targetId", target}, {"flatten", true}});
  session_ = attached.at("sessionId").get<std::string>();
  call("Page.enable");
  call("Page.navigate", {{"url", fmt::format("{}{}", game_origin, harness_path)}});
  wait_until([&] { return harness_is_loaded_; });
  // Not sooner: these can crash a renderer that is still taking over from the blank page's.
  call("Page.setBypassCSP", {{"enabled", true}});
  call("Emulation.setFocusEmulationEnabled", {{"enabled", true}});
  call("Page.addScriptToEvaluateOnNewDocument", {{"source", adoption_script}});
}

json browser_tab::call(std::string_view method, json parameters) {
  return await(browser_.request(method, std::move(parameters), session_));
}

json browser_tab::harness(std::string_view function, const json& argument) {
  const auto value = evaluate(fmt::format("rgc.{}({})", function, json_text(argument)));
  if (!value.is_string())
    throw peer_failure("the harness gave no answer");
  auto wish = parse_untrusted(value.get_ref<const std::string&>());
  if (wish.is_discarded())
    throw peer_failure("its observation is nested more than 90 levels deep");
  return wish;
}

void browser_tab::move_mouse(json move) {
  const int moved = browser_.request("Input.dispatchMouseEvent", std::move(move), session_);
  // The browser holds a move until its next real frame, unless other input comes behind it. The
  // harness keeps this key, which no action can name, from the game.
  call("Input.dispatchKeyEvent", {{"type", "keyUp"}, {"key", "NextCandidate"}});
  await(moved);
}

void browser_tab::empty_cache() {
  call("Network.enable");
  for (const bool disabled : {true, false})
    call("Network.setCacheDisabled", {{"cacheDisabled", disabled}});
  call("Network.disable");
}

void browser_tab::interrupt() {
  call("Runtime.terminateExecution");
}

json browser_tab::evaluate(const std::string& expression) {
  auto reply = call("Runtime.evaluate",
                    {{"expression", expression}, {"awaitPromise", true}, {"returnByValue", true}});
  if (reply.contains("exceptionDetails"))
    throw peer_failure("the harness failed: " + text_at(reply, "result.description"));
  return std::move(reply["result"]["value"]);
}

json browser_tab::await(int id) {
  wait_until([&] { return browser_.has_reply(id); });
  auto reply = browser_.take_reply(id);
  if (reply.contains("error"))
    throw peer_failure(text_at(reply, "error.message"));
  return std::move(reply["result"]);
}

void browser_tab::wait_until(const std::function<bool()>& is_over) {
  stall_meter meter{::getpid()};
  bool nudged = false;
  for (host_.keep_alive(); !browser_.listen(is_over, deadline_in(stall_meter::period));
       host_.keep_alive()) {
    meter.sample();
    if (meter.busy_seconds() > hang_seconds_ || meter.idle_seconds() > browser_work_seconds)
      throw page_hang{};
    if (meter.idle_seconds() > hopeless_wait_seconds && !std::exchange(nudged, true))
      browser_.post("Runtime.evaluate", {{"expression", "rgc.stopWaiting()"}}, session_);
  }
}

void browser_tab::handle_event(const std::string& method, const json& parameters) {
  if (method == "Fetch.requestPaused")
    serve(parameters);
  else if (method == "Page.javascriptDialogOpening")
    browser_.post("Page.handleJavaScriptDialog", {{"accept", true}}, session_);
  else if (method == "Page.loadEventFired")
    harness_is_loaded_ = has_served_;
  else if (method == "Inspector.targetCrashed")
    throw peer_failure("it has exited");
}

void browser_tab::serve(const json& paused) {
  has_served_ = true;
  const auto& id = paused.at("requestId");
  const auto response = site_.respond(paused.at("request").at("url").get<std::string>());
  if (!response) {
    browser_.post("Fetch.failRequest",
                  {{"requestId", id}, {"errorReason", "InternetDisconnected"}});
    return;
  }
  const json headers{
      {{"name", "Content-Type"}, {"value", response->media_type}},
      {{"name", "Content-Length"}, {"value", std::to_string(response->body.size())}},
      {{"name", "Cache-Control"}, {"value", response->lasting ? "max-age=31536000" : "no-store"}}};
  browser_.post("Fetch.fulfillRequest", {{"requestId", id},
                                         {"responseCode", response->status},
                                         {"responseHeaders", headers},
                                         {"body", to_base64(response->body)}});
}

} // namespace rgc
