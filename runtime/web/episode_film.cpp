#include "runtime/web/episode_film.hpp"

#include "actors/playtest/filming.hpp"
#include "actors/playtest/trajectories.hpp"
#include "messages/text.hpp"
#include "runtime/run_host.hpp"
#include "runtime/web/replies.hpp"

namespace rgc {
namespace {

constexpr int shortest_frame_step = 4;
constexpr int most_film_pictures = 450;

} // namespace

episode_film::episode_film(const blob_store& blobs, const run_state& state, const edition& version,
                           film_subject subject, const host_settings& host)
    : source_(source_in_run(blobs, state, version, folder_.path() / "game")) {
  source_.host = host;
  if (subject.persona)
    require_played(source_, {subject.seed, *subject.persona});
  else if (const auto* idle = version.measured->report.first_finding(finding_kind::wins_idle);
           idle == nullptr || idle->seed != subject.seed)
    throw input_error("no idle player won that version on seed {}", number_of(subject.seed));
  camera_ = std::jthread{[this, subject](const std::stop_token& stop) {
    std::string problem;
    try {
      shoot(stop, subject);
    } catch (const interrupted&) {
      problem = "Filming stopped here, because another episode was asked for.";
    } catch (const std::exception& error) {
      problem = error.what();
    }
    const std::scoped_lock lock{mutex_};
    problem_ = problem;
    is_done_ = true;
  }};
}

void episode_film::shoot(const std::stop_token& stop, film_subject subject) {
  const auto actors = open_studio(source_.host);
  const auto play = actors->player(stop);
  const auto order = subject.persona ? order_for(play, source_, {subject.seed, *subject.persona})
                                     : idle_order(play, source_, subject.seed);
  auto watched = order.request;
  watched.keeps_states = true;
  const auto& game = source_.plan.game;
  const auto record = play_each(play, game, {.muted_drawing = true}, {watched}).front();
  auto lines = trajectory_lines({{"seed", subject.seed}, {"persona", subject.persona}}, record);
  if (order.outcome && order.digest == record.digest)
    lines = with_ending(std::move(lines), record, *order.outcome);
  {
    const std::scoped_lock lock{mutex_};
    trajectory_ = std::move(lines);
  }
  int count = 0;
  const int step = std::max(shortest_frame_step, record.frames / most_film_pictures + 1);
  const auto shown = film(play, game, order.request, step, [&](const rgc::picture& next) {
    write_file(folder_.path() / fmt::format("{}.png", count++), next.png);
    const std::scoped_lock lock{mutex_};
    frames_.push_back(next.frame);
  });
  const std::scoped_lock lock{mutex_};
  is_faithful_ = order.digest.empty() || order.digest == shown.digest;
}

json episode_film::progress() const {
  const std::scoped_lock lock{mutex_};
  return {{"has_states", !trajectory_.empty()},
          {"frames", frames_},
          {"done", is_done_},
          {"faithful", is_faithful_},
          {"problem", problem_}};
}

std::string episode_film::trajectory() const {
  const std::scoped_lock lock{mutex_};
  return trajectory_;
}

std::string episode_film::picture(std::string_view index) const {
  const auto number = number_in(index).value_or(-1);
  if (const std::scoped_lock lock{mutex_};
      number < 0 || number >= static_cast<double>(frames_.size()))
    throw not_found("that picture has not been taken");
  return read_file(folder_.path() / fmt::format("{}.png", static_cast<int>(number)));
}

} // namespace rgc
