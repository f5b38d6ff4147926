#include "engines/games/game_engine.hpp"

#include "engines/games/engine_support.hpp"
#include "engines/games/instance_messages.hpp"
#include "engines/games/instance_process.hpp"
#include "engines/games/policy_process.hpp"
#include "messages/errors.hpp"
#include "messages/text.hpp"
#include "messages/work_time.hpp"

namespace rgc {
namespace {

/// Only an instance that no longer keeps its own watch comes near this.
deadline episode_deadline(const episode_request& request) {
  const std::chrono::seconds one_a_frame{std::max(request.max_frames, request.stretch_frames)};
  return deadline_in(std::chrono::minutes{10} + one_a_frame);
}

rpc::play order_for(const play_job& job) {
  rpc::play order{job, job.game.policy && runs_outside_engine(*job.game.policy)};
  order.job.game.folder = rpc::game_folder;
  if (order.outside_policy)
    order.job.game.policy->source.clear();
  return order;
}

episode crash_saying(const std::string& message) {
  return {.outcome = outcome::crashed, .fault = fault{.message = message}};
}

class sandboxed_engine final : public game_engine {
public:
  explicit sandboxed_engine(engine_options options) : options_(std::move(options)) {}

  std::vector<episode> play(const play_job& job, const std::stop_token& stop) override {
    if (job.episodes.empty())
      return {};
    last_lap_ = time_awake();
    auto& prepare = preparers_[job.game.engine];
    if (!prepare)
      prepare = support_of(job.game.engine).make_preparer(options_);
    auto prepared = job;
    if (const auto problem = prepare(prepared.game, stop))
      return {crash_saying(*problem)};
    return play_with_retry(prepared, stop);
  }

  const std::string& version() const { return instance_->version(); }

private:
  std::vector<episode> play_with_retry(const play_job& job, const std::stop_token& stop) {
    // The whole job is repeated, since its episodes may depend on the page that they share.
    for (int attempt = 1;; ++attempt) {
      std::vector<episode> episodes;
      try {
        collect(job, episodes, stop);
        return episodes;
      } catch (const peer_failure& failure) {
        instance_.reset();
        if (attempt < deaths_to_blame_a_game)
          continue;
        episodes.push_back(crash_saying(
            fmt::format("the game's sandbox failed again and again: {}", failure.what())));
        return episodes;
      } catch (const host_fault&) {
        // An engine that was killed as it started looks like one that cannot start.
        constexpr int attempts_to_start = 5;
        instance_.reset();
        if (attempt >= attempts_to_start)
          throw;
      } catch (const interrupted&) {
        instance_.reset();
        throw play_interrupted{{std::move(episodes)}};
      } catch (...) {
        instance_.reset();
        throw;
      }
    }
  }

  void collect(const play_job& job, std::vector<episode>& episodes, const std::stop_token& stop) {
    if (!instance_ || !instance_->serves(job.game))
      instance_.emplace(job.game.engine, job.game.folder, options_, stop);
    instance_->send(order_for(job), stop);
    std::optional<policy_process> policy;
    for (const auto& request : job.episodes) {
      auto report = await_episode(job.game, request, policy, stop);
      const bool last = report.last;
      if (!last && &request == &job.episodes.back())
        throw peer_failure("it went on past the end of the job");
      episodes.push_back(checked_episode(std::move(report), request));
      episodes.back().engine_seconds = lap();
      if (job.on_played)
        job.on_played(episodes.size() - 1, episodes.back());
      if (last)
        return;
    }
  }

  rpc::played await_episode(const game_setup& game, const episode_request& request,
                            std::optional<policy_process>& policy, const std::stop_token& stop) {
    episode_parts parts{request};
    for (const auto until = episode_deadline(request);;) {
      auto message = instance_->receive(until, stop);
      if (auto* report = std::get_if<rpc::played>(&message))
        return std::move(parts).ending_in(std::move(*report));
      if (auto* part = std::get_if<rpc::recorded>(&message)) {
        parts.add(std::move(*part));
        continue;
      }
      auto* question = std::get_if<rpc::ask_policy>(&message);
      if (question != nullptr && question->first && game.policy &&
          !(policy && policy->end_episode(stop)))
        policy.emplace(*game.policy, options_);
      if (question == nullptr || !policy)
        throw peer_failure("it spoke out of turn");
      instance_->send(policy->ask(std::move(question->line), stop), stop);
    }
  }

  /// Seconds since the last call, or since the job began.
  double lap() {
    const auto now = time_awake();
    return std::chrono::duration<double>(now - std::exchange(last_lap_, now)).count();
  }

  engine_options options_;
  std::chrono::nanoseconds last_lap_{};
  std::map<engine_kind, game_preparer> preparers_;
  std::optional<instance_process> instance_;
};

} // namespace

std::unique_ptr<game_engine> make_game_engine(const engine_options& options) {
  return std::make_unique<sandboxed_engine>(options);
}

std::string probe_engine(engine_kind kind, const engine_options& options) {
  const scratch_folder empty;
  const play_job job{
      .game = {.engine = kind, .folder = empty.path(), .overlay = support_of(kind).smallest_game},
      .episodes = {{.inputs = input_record{}, .capture = {0}}}};
  sandboxed_engine engine{options};
  const auto result = engine.play(job, {}).front();
  if (result.fault)
    throw host_fault("the {} engine cannot play an empty game: {}\n{}", name_of(kind),
                     result.fault->message, result.fault->stack);
  if (result.pictures.empty() || result.pictures.front().blank)
    throw host_fault("{} draws no text. Install a font: sudo apt-get install fonts-dejavu-core",
                     engine.version());
  return engine.version();
}

} // namespace rgc
