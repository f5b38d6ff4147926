#include "actors/playtest/filming.hpp"

#include "messages/errors.hpp"

#include <algorithm>

namespace rgc {
namespace {

/// An episode comes back in one message, so it is filmed in takes that each run through it
/// undrawn up to their part. This leaves room for pictures that are twice as large as any that was
/// sampled.
constexpr std::size_t bytes_in_a_take = std::size_t{20} << 20;
constexpr std::size_t most_pictures_in_a_take = 300;
constexpr std::size_t takes_at_once = 4;
constexpr int sampled_pictures = 8;
constexpr int first_pictures = 8;

void require_pictures(const episode& take) {
  if (take.lacks_pictures)
    throw input_error("the engine died each time that it took this episode's pictures, most likely "
                      "for lack of memory; raise engines.memory_mb");
}

} // namespace

episode film(const play_function& play, const game_setup& game, episode_request request,
             int frame_step, const std::function<void(const picture&)>& show) {
  // Each take runs up to its first picture with these, if they leave the episode as it is.
  auto taken = all_shortcuts();
  // A film shows what the pointer hovers over.
  taken.in_page_input =
      !request.inputs || std::ranges::none_of(request.inputs->actions, [](const action& each) {
        return each.pointer.has_value();
      });
  const auto plain = std::move(play_each(play, game, {.muted_drawing = true}, {request}).front());
  const int frames = plain.frames;
  for (int index = 1; index <= sampled_pictures; ++index)
    request.capture.push_back(frames / sampled_pictures * index + frames % sampled_pictures);
  auto whole = std::move(play_each(play, game, taken, {request}).front());
  if (whole.digest != plain.digest || whole.frames != plain.frames)
    whole = std::move(play_each(play, game, taken = {}, {request}).front());
  require_pictures(whole);
  std::size_t largest = 1;
  for (const auto& each : whole.pictures)
    largest = std::max(largest, each.png.size());
  const auto length =
      std::clamp<std::size_t>(bytes_in_a_take / largest, 1, most_pictures_in_a_take);

  for (int frame = frame_step; frame < whole.frames;) {
    // The first pictures come soon, since someone may be watching already.
    const int until = std::min(whole.frames, 2 * frame + first_pictures * frame_step);
    std::vector<episode_request> takes;
    while (takes.size() < takes_at_once && frame < until) {
      auto& take = takes.emplace_back(request);
      take.capture.clear();
      for (; take.capture.size() < length && frame < until; frame += frame_step)
        take.capture.push_back(frame);
      take.max_frames = take.capture.back();
      take.stretch_frames = 0;
    }
    for (const auto& take : play_each(play, game, taken, std::move(takes))) {
      require_pictures(take);
      std::ranges::for_each(take.pictures, show);
    }
  }
  if (!whole.pictures.empty())
    show(whole.pictures.back());
  return whole;
}

} // namespace rgc
