#include "engines/games/godot/godot_episode.hpp"

#include "engines/games/godot/checked_action.hpp"
#include "engines/games/godot/godot_camera.hpp"
#include "engines/games/godot/godot_policy.hpp"
#include "engines/games/godot/next_move.hpp"
#include "messages/quit_event.hpp"
#include "messages/text.hpp"

#include <fmt/ranges.h>

namespace rgc {
namespace {

/// How much game time the start-up, or a reset, may take.
constexpr int patience_seconds = 15;
constexpr int longest_tap_frames = 4;
/// The most frames between two replies, and so between an error and the frame that is blamed.
constexpr int longest_stride = 12;

constexpr culprit the_start_up{.doing = "the game's start-up", .patience = 6};
constexpr culprit the_reset{"the game's agent_reset()"};
constexpr culprit a_frame{"a frame of the game"};

/// `randomize()` and new generators take their seed from the date, so each episode has its own.
long first_second_of(seed episode) {
  constexpr long first_noon_of_2025 = 1'735'732'800;
  constexpr long stride = 1009;
  constexpr long about_eight_years = 1L << 28;
  return first_noon_of_2025 + number_of(episode) * stride % about_eight_years;
}

outcome outcome_of(finding_kind kind) {
  return kind == finding_kind::hang           ? outcome::stuck
         : kind == finding_kind::policy_error ? outcome::policy_error
                                              : outcome::crashed;
}

class godot_episode {
public:
  godot_episode(const rpc::play& order, const episode_request& request, godot_stage& stage,
                policy_engine& policies, host_link& host)
      : order_(order), game_(order.job.game), request_(request), stage_(stage),
        godot_(*stage.godot), policies_(policies), host_(host), record_(request),
        camera_(godot_, request.capture, game_.viewport) {}

  godot_outcome play(const staged_project& project) {
    auto ending = outcome::stopped;
    std::optional<episode_fault> failure;
    bool has_closed = false;
    try {
      if (!std::exchange(stage_.is_open, true))
        launch(project);
      start(project);
      ending = loop();
    } catch (const episode_fault& error) {
      failure = error;
    } catch (const game_quit& quit) {
      has_closed = true;
      if (is_measuring_)
        record_.add_frames(std::clamp(quit.frame, 0, record_.frames()) - record_.frames());
      else
        failure = fault{.message = "the game quit before it could be played"};
    }
    auto events = godot_.events().take();
    auto left_out = godot_.events().left_out();
    if (has_closed)
      events.push_back({record_.frames(), quit_event});
    wind_up();
    auto played = std::move(record_).finished(failure ? outcome_of(failure->cause.kind) : ending);
    if (failure)
      played.fault = failure->cause;
    if (is_measuring_) {
      played.events = std::move(events);
      played.events_left_out = std::move(left_out);
    }
    played.pictures = camera_.take_pictures();
    played.missing.assign(godot_.log().missing().begin(), godot_.log().missing().end());
    return {std::move(played), failure && failure->was_slow};
  }

private:
  void launch(const staged_project& project) {
    restart_clock();
    godot_.order("open", fmt::format("{}", fmt::join(game_.viewport, ",")));
    godot_.order("wait", "1");
    camera_.prepare(0);
    if (game_.probe)
      godot_.order("add_probe", bridge_text("res://" + game_.probe->name));
    const auto first = status(the_start_up);
    if (value_at(first, "has_scene") != true)
      throw episode_fault{{.message = "Godot could not load the main scene:\n" +
                                      std::string{trimmed(godot_.log().complaints())}}};
    if (game_.probe && value_at(first, "has_probe") != true)
      throw episode_fault{{.message = game_.probe->name + " must extend Node, and have a func "
                                                          "agent_observe() -> Dictionary"}};
    // Hooks may come only once `start` has got past a title screen.
    if (game_.start.empty())
      await_hooks(project);
    stage_.resets = allows_reset(request_) && value_at(status(the_start_up), "has_reset") == true;
    if (stage_.resets)
      godot_.save_user_data();
  }

  void start(const staged_project& project) {
    if (stage_.resets) {
      stage_.controls.release_all();
      godot_.order("wait", "1");
      status(a_frame);
      godot_.restore_user_data();
      restart_clock();
      godot_.order("reset", std::to_string(number_of(request_.seed)));
      // Nodes that it frees, or a scene that it loads, take a frame.
      godot_.order("wait", "1");
      if (!wait_until("is_resetting", false, the_reset))
        throw episode_fault{
            {finding_kind::hang, fmt::format("{} did not end within {} s of game time",
                                             the_reset.doing, patience_seconds)},
            true};
    }
    for (const auto& step : game_.start)
      perform(0, checked_action(step));
    await_hooks(project);
    godot_.events() = event_log{request_.watch_events};
    godot_.order("count_frames");
    godot_.order("restart_drawing", std::to_string(std::int64_t{number_of(request_.seed)} +
                                                   request_.rendering_offset));
    is_measuring_ = true;
  }

  outcome loop() {
    observe();
    camera_.shoot_up_to(0, 0);
    auto recorded =
        request_.inputs ? std::optional<recorded_moves>{*request_.inputs} : std::nullopt;
    flawed_moves flawed{request_.handicap};
    for (next_move move; !record_.ending() && !move.is_last; observe()) {
      if (!recorded && !policy_)
        policy_.emplace(order_, request_, policies_, host_);
      move = recorded ? recorded->next(record_.state())
                      : flawed.next(policy_->decide(record_), record_.state());
      if (!move.step)
        break;
      record_.add_step(move.delay, *move.step);
      perform(move.delay, *move.step);
    }
    return record_.ending().value_or(outcome::stopped);
  }

  void observe() {
    godot_.order("observe");
    unheard_frames_ = 0;
    record_.add_observation(godot_.await(bridge_reply::observation, a_frame));
  }

  void perform(int delay, const action& step) {
    auto& controls = stage_.controls;
    if (!advance(delay) || (is_measuring_ && record_.frames_left() <= 0))
      return;
    int frames = frames_of(step);
    controls.press(step);
    if (!step.tap.empty()) {
      // Long enough for a game that polls to see the key, and soon enough for it to see the
      // release.
      const int tap_frames = std::min((frames + 1) / 2, longest_tap_frames);
      if (!advance(tap_frames))
        return;
      frames -= tap_frames;
      controls.end_tap(step);
    }
    if (advance(frames) && step.pointer)
      controls.end_click(*step.pointer);
  }

  /// False if the episode's time ran out first.
  bool advance(int frames) {
    stage_.controls.pass(frames);
    while (frames > 0) {
      if (unheard_frames_ == longest_stride) {
        godot_.order("sync");
        godot_.await(bridge_reply::in_step, a_frame);
        unheard_frames_ = 0;
      }
      int stride = std::min(frames, longest_stride - unheard_frames_);
      if (is_measuring_)
        stride =
            std::min({stride, record_.frames_left(), camera_.frames_to_wait(record_.frames())});
      if (stride <= 0)
        return false;
      godot_.order("wait", std::to_string(stride));
      frames -= stride;
      unheard_frames_ += stride;
      if (is_measuring_) {
        record_.add_frames(stride);
        camera_.shoot_up_to(record_.frames(), record_.frames());
        send_large_part();
      }
    }
    return true;
  }

  /// So that each message stays small, however long the episode is.
  void send_large_part() {
    constexpr std::size_t large_part_letters = std::size_t{2} << 20;
    constexpr std::size_t letters_of_an_event = 100;
    if (record_.samples().letters() + godot_.events().size() * letters_of_an_event >
        large_part_letters)
      host_.send(rpc::recorded{godot_.events().take(), record_.samples().take()});
  }

  /// Nothing that happens after the last observation changes the episode.
  void wind_up() try {
    if (godot_.answers())
      camera_.shoot_up_to(std::numeric_limits<int>::max(), record_.frames());
  } catch (const episode_fault&) {
    return;
  } catch (const game_quit&) {
    return;
  }

  void restart_clock() {
    godot_.order("restart_clock",
                 fmt::format("{},{}", number_of(request_.seed), first_second_of(request_.seed)));
  }

  json status(const culprit& running) {
    godot_.order("status");
    unheard_frames_ = 0;
    return parse_untrusted(godot_.await(bridge_reply::status, running));
  }

  /// Lets unmeasured time pass until a part of the status is as wanted.
  bool wait_until(std::string_view part, bool wanted, const culprit& running) {
    for (int frame = 0; frame < patience_seconds * frames_per_second; ++frame) {
      if (value_at(status(running), part) == wanted)
        return true;
      godot_.order("wait", "1");
    }
    return false;
  }

  void await_hooks(const staged_project& project) {
    if (project.names_bridge_group() && !wait_until("has_hooks", true, the_start_up))
      throw episode_fault{
          {finding_kind::hang,
           fmt::format("the game never finished loading: it names the group game_agent_target, "
                       "but had no node there with an agent_observe() within {} s of game time. "
                       "If it waits for input first, put that input in game.start",
                       patience_seconds)},
          true};
  }

  const rpc::play& order_;
  const game_setup& game_;
  const episode_request& request_;
  godot_stage& stage_;
  godot_process& godot_;
  policy_engine& policies_;
  host_link& host_;
  episode_record record_;
  godot_camera camera_;
  std::optional<godot_policy> policy_;
  /// Whether frames count: false until just before the first observation.
  bool is_measuring_ = false;
  int unheard_frames_ = 0;
};

} // namespace

godot_outcome play_godot_episode(const rpc::play& order, const episode_request& request,
                                 const staged_project& project, godot_stage& stage,
                                 policy_engine& policies, host_link& host) {
  return godot_episode{order, request, stage, policies, host}.play(project);
}

} // namespace rgc
