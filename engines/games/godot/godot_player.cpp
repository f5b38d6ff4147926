#include "engines/games/godot/godot_player.hpp"

#include "engines/games/godot/godot_episode.hpp"
#include "engines/games/godot/x_server.hpp"

#include <fmt/ranges.h>
#include <sched.h>

namespace rgc {
namespace {

/// Gives each episode of a job its stage.
class godot_player final : public episode_player {
public:
  godot_player(rpc::start settings, host_link& host) : settings_(std::move(settings)), host_(host) {
    // Godot's threads and the instance take turns. Under this policy, which children inherit, one
    // that is woken waits until the other has finished its turn.
    const sched_param priority{};
    ::sched_setscheduler(0, SCHED_BATCH, &priority);
  }

  /// The host has tried the program, and knows the rest.
  std::string version() override { return "Godot"; }

  void begin(const rpc::play& order) override {
    stage_.reset();
    const auto staged_from = [](const game_setup& game) {
      return std::tie(game.folder, game.overlay, game.probe);
    };
    if (!project_ || staged_from(order.job.game) != staged_from(order_.job.game)) {
      launcher_.reset();
      policy_engine_.reset();
      project_.emplace(order.job.game);
      forget_engines();
    }
    policy_engine_->drop();
    order_ = order;
  }

  episode play(const episode_request& request) override try {
    if (const auto& problem = project_->problem()) {
      fault_was_slow_ = true;
      return {.outcome = outcome::crashed, .fault = fault{.message = *problem}};
    }
    episode played;
    for (int deaths = 0;; ++deaths) {
      const auto next = attempt_after(deaths, order_.job.shortcuts, request);
      if (!next)
        return played;
      host_.withdraw_parts();
      bool has_died = false;
      std::tie(played, has_died) =
          attempt(next->drops_pictures ? without_pictures(request) : request, next->taken);
      if (!has_died) {
        played.lacks_pictures = next->drops_pictures;
        return played;
      }
    }
  } catch (const std::system_error& error) {
    // The game shares this sandbox's /tmp, and may have filled it.
    forget_engines();
    fault_was_slow_ = true;
    return {.outcome = outcome::crashed,
            .fault = fault{.message = fmt::format("the game left its sandbox unusable: {}",
                                                  error.code().message())}};
  }

  bool fault_was_slow() const override { return fault_was_slow_; }

private:
  /// The episode, and whether Godot died in it.
  std::pair<episode, bool> attempt(const episode_request& request, const shortcuts& taken) {
    const bool has_pictures = !request.capture.empty();
    const bool is_headless = taken.muted_drawing && !has_pictures && !project_->needs_screen();
    if (!stage_ || has_pictures || !allows_reset(request)) {
      stage_.reset();
      stage_.emplace(launcher_->launch({order_.job.game.viewport, request.scenario,
                                        is_headless ? "" : display(), taken.sparse_rendering}));
    }
    auto [played, fault_was_slow] =
        play_godot_episode(order_, request, *project_, *stage_, *policy_engine_, host_);
    fault_was_slow_ = fault_was_slow;
    const bool has_died = stage_->godot->has_died();
    if (!taken.page_reuse || !stage_->resets || project_->has_physics() || has_pictures ||
        played.fault || !stage_->godot->answers())
      stage_.reset();
    // It may have been the screen that died first.
    if (has_died)
      screen_size_.clear();
    return {std::move(played), has_died};
  }

  void forget_engines() {
    stage_.reset();
    launcher_.emplace(settings_, *project_, host_);
    policy_engine_.emplace(settings_, *project_, host_);
  }

  std::string display() {
    const auto size = fmt::format("{}x24", fmt::join(order_.job.game.viewport, "x"));
    // Sandboxes share no network, and so the abstract socket that is left is private.
    if (std::exchange(screen_size_, size) != size)
      screen_.emplace(std::vector<std::string>{"Xvfb", "-nolisten", "unix", "-screen", "0", size},
                      "xvfb");
    return ":" + screen_->display_number();
  }

  rpc::start settings_;
  host_link& host_;
  rpc::play order_;
  std::optional<staged_project> project_;
  std::optional<x_server> screen_;
  std::string screen_size_;
  std::optional<godot_launcher> launcher_;
  std::optional<policy_engine> policy_engine_;
  std::optional<godot_stage> stage_;
  bool fault_was_slow_ = false;
};

} // namespace

std::unique_ptr<episode_player> make_godot_player(const rpc::start& settings, host_link& host) {
  return std::make_unique<godot_player>(settings, host);
}

} // namespace rgc
