#include "engines/games/html/html_player.hpp"

#include "engines/games/bitmap.hpp"
#include "engines/games/html/browser_tab.hpp"
#include "messages/text.hpp"

namespace rgc {
namespace {

/// A browser never gives back all that its pages took, so it is replaced after this many loads.
constexpr int loads_per_browser = 400;
/// Left to itself, it lets scores of closed pages pile up first.
constexpr int loads_per_collection = 12;

/// A crash often comes of a file that did not load, and its message would not say so.
void explain_missing_scripts(episode& result) {
  if (!result.fault || result.fault->kind == finding_kind::policy_error)
    return;
  for (const auto& name : result.missing) {
    const auto path = name.substr(0, name.find('?'));
    const bool is_script = path.ends_with(".js") || path.ends_with(".mjs");
    if (name.find("://") == std::string::npos)
      result.fault->message += is_script ? fmt::format("\nThe game has no file {}.", name) : "";
    else if (is_script || !fs::path{path}.has_extension() || path.find('@') != std::string::npos)
      result.fault->message += fmt::format(
          "\nThe game asked for {}, but games have no network. If it needs that, save the file in "
          "the game's folder (curl -LO '{}') and load that copy.",
          name, name);
  }
}

class html_player final : public episode_player {
public:
  html_player(rpc::start settings, host_link& host) : settings_(std::move(settings)), host_(host) {
    tab_.emplace(settings_, site_, host_);
  }

  std::string version() override { return tab_->version(); }

  void begin(const rpc::play& order) override {
    cache_is_stale_ |= site_.show(order.job.game);
    shortcuts_ = order.job.shortcuts;
    job_ = {{"game", order.job.game}};
    job_["game"]["outside_policy"] = order.outside_policy;
    job_["game"].erase("overlay");
    job_is_in_page_ = false;
  }

  episode play(const episode_request& request) override {
    slow_fault_ = false;
    auto result = play_surviving_death(request);
    result.pictures = std::exchange(pictures_, {});
    result.missing.assign(site_.missing().begin(), site_.missing().end());
    explain_missing_scripts(result);
    slow_fault_ = slow_fault_ || result.outcome == outcome::stuck;
    if (slow_fault_)
      tab_.reset();
    return result;
  }

  bool fault_was_slow() const override { return slow_fault_; }

private:
  /// A page that dies takes its record with it. So the episode is played again in a new browser,
  /// this time reporting every move before it is made.
  episode play_surviving_death(const episode_request& request) {
    std::string cause;
    for (int deaths = 0;; ++deaths) {
      const auto attempt = attempt_after(deaths, shortcuts_, request);
      if (!attempt)
        return died(cause);
      const json taken = attempt->taken;
      job_is_in_page_ &= std::exchange(job_["shortcuts"], taken) == taken;
      forget_attempt();
      try {
        auto result =
            play_in_page(attempt->drops_pictures ? without_pictures(request) : request, deaths > 0);
        result.lacks_pictures = attempt->drops_pictures;
        return result;
      } catch (const peer_failure& failure) {
        cause = failure.what();
      } catch (const page_hang&) {
        if (deaths > 0)
          return hung(trail_.so_far, trail_.doing);
      }
      tab_.reset();
    }
  }

  episode play_in_page(const episode_request& request, bool traced) try {
    prepare_tab();
    try {
      return serve_page(tab_->harness("play", {{"request", request}, {"traced", traced}}));
    } catch (const page_hang&) {
      tab_->interrupt();
      const auto report = tab_->harness("abandon", nullptr);
      return hung(report.at("episode").get<episode>(), report.at("doing").get<std::string>());
    }
  } catch (const json::exception& error) {
    throw peer_failure(error.what());
  }

  void prepare_tab() {
    // Only between jobs, where the page is new anyway.
    if (!tab_ || (!job_is_in_page_ && loads_ >= loads_per_browser)) {
      tab_.emplace(settings_, site_, host_);
      job_is_in_page_ = false;
      viewport_ = {};
      loads_ = collected_at_ = 0;
    }
    if (std::exchange(job_is_in_page_, true))
      return;
    if (loads_ >= collected_at_ + loads_per_collection) {
      tab_->call("HeapProfiler.collectGarbage");
      collected_at_ = loads_;
    }
    if (const auto& wanted = job_["game"]["viewport"]; std::exchange(viewport_, wanted) != wanted)
      tab_->call("Emulation.setDeviceMetricsOverride", {{"width", wanted[0]},
                                                        {"height", wanted[1]},
                                                        {"deviceScaleFactor", 1},
                                                        {"mobile", false}});
    if (std::exchange(cache_is_stale_, false) && loads_ > 0)
      tab_->empty_cache();
    tab_->harness("begin", job_);
  }

  /// Answers the page's requests until it has an episode. page/types.js lists them.
  episode serve_page(json request) {
    while (request.at("want") != "finish")
      request = tab_->harness("resume", answer(request));
    loads_ += request.at("loads").get<int>();
    return request.at("episode").get<episode>();
  }

  json answer(const json& request) {
    const auto& want = request.at("want");
    if (want == "hooks_promised")
      return site_.promises_hooks();
    if (want == "policy")
      return ask_policy(request.get<rpc::ask_policy>());
    if (want == "input")
      send_input(request.at("device") == "mouse", request.at("command"));
    else if (want == "timeline")
      set_timeline(request.at("stopped").get<bool>());
    else if (want == "pictures")
      take_pictures(request.at("frame").get<int>(), request.at("count").get<std::size_t>());
    else if (want == "restart")
      forget_attempt();
    else if (want == "part")
      pass_on(request.at("part").get<rpc::recorded>());
    else if (want == "trace")
      follow(request);
    else if (want == "empty_storage")
      tab_->call("Storage.clearDataForOrigin", {{"origin", game_origin}, {"storageTypes", "all"}});
    return nullptr;
  }

  void forget_attempt() {
    pictures_.clear();
    trail_ = {};
    host_.withdraw_parts();
  }

  void pass_on(rpc::recorded part) {
    if (!part.events.empty() || !part.samples.empty())
      host_.send(std::move(part));
  }

  void send_input(bool is_mouse, const json& command) {
    if (is_mouse && command.at("type") == "mouseMoved")
      tab_->move_mouse(command);
    else
      tab_->call(is_mouse ? "Input.dispatchMouseEvent" : "Input.dispatchKeyEvent", command);
  }

  /// While it is stopped, the page moves each animation by hand.
  void set_timeline(bool stopped) {
    tab_->call(stopped ? "Animation.enable" : "Animation.disable");
    tab_->call("Animation.setPlaybackRate", {{"playbackRate", stopped ? 0 : 1}});
  }

  void take_pictures(int frame, std::size_t count) {
    const auto shot = tab_->call("Page.captureScreenshot", {{"optimizeForSpeed", true}});
    const auto png = from_base64(shot.at("data").get<std::string>());
    pictures_.insert(pictures_.end(), count, picture{frame, decode_png(png).is_one_colour(), png});
  }

  rpc::policy_reply ask_policy(rpc::ask_policy question) {
    host_.send(std::move(question));
    auto reply = std::get<rpc::policy_reply>(host_.receive());
    slow_fault_ |= reply.slow;
    return reply;
  }

  /// A trace holds only the inputs that are new since the last one.
  void follow(const json& trace) {
    pass_on(trace.at("part").get<rpc::recorded>());
    auto inputs = std::move(trail_.so_far.inputs);
    trail_ = {trace.at("episode").get<episode>(), trace.at("doing").get<std::string>()};
    const auto& added = trail_.so_far.inputs;
    inputs.actions.insert(inputs.actions.end(), added.actions.begin(), added.actions.end());
    inputs.steps.insert(inputs.steps.end(), added.steps.begin(), added.steps.end());
    trail_.so_far.inputs = std::move(inputs);
  }

  episode hung(episode so_far, const std::string& doing) {
    return blame(std::move(so_far), doing, finding_kind::hang,
                 fmt::format("did not return within {} s of CPU time", settings_.hang_seconds));
  }

  episode died(std::string_view how) {
    return blame(trail_.so_far, trail_.doing, finding_kind::crash,
                 how == "it has exited"
                     ? fmt::format("crashed the page, most likely by using up its {} MB of memory",
                                   settings_.memory_mb)
                     : fmt::format("broke the page: {}", how));
  }

  episode blame(episode so_far, const std::string& doing, finding_kind kind,
                const std::string& deed) {
    slow_fault_ = true;
    so_far.outcome = kind == finding_kind::hang ? outcome::stuck : outcome::crashed;
    if (doing.starts_with("the policy")) {
      kind = finding_kind::policy_error;
      so_far.outcome = outcome::policy_error;
    }
    so_far.fault = fault{kind, doing + " " + deed};
    return so_far;
  }

  /// The last that a traced page said.
  struct trail {
    episode so_far;
    /// Whose code was about to run, in words.
    std::string doing = "the game's start-up";
  };

  rpc::start settings_;
  host_link& host_;
  game_site site_;
  std::optional<browser_tab> tab_;
  shortcuts shortcuts_;
  json job_;
  json viewport_;
  bool job_is_in_page_ = false;
  bool cache_is_stale_ = false;
  int loads_ = 0;
  int collected_at_ = 0;
  std::vector<picture> pictures_;
  trail trail_;
  bool slow_fault_ = false;
};

} // namespace

std::unique_ptr<episode_player> make_html_player(const rpc::start& settings, host_link& host) {
  return std::make_unique<html_player>(settings, host);
}

} // namespace rgc
