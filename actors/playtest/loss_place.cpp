#include "actors/playtest/loss_place.hpp"

#include "actors/playtest/playtest_plan.hpp"
#include "messages/text.hpp"

#include <regex>

namespace rgc {
namespace {

struct area_visit {
  std::string area;
  int first_frame = 0;
};

std::vector<area_visit> area_visits_of(const episode& played) {
  std::vector<area_visit> visits;
  for (const auto& [frame, values] : played.samples)
    if (!values.empty() && !values.front().is_null())
      if (auto area = area_name(values.front()); visits.empty() || visits.back().area != area)
        visits.push_back({std::move(area), frame});
  return visits;
}

bool is_named_like_results(std::string area) {
  static const std::regex usual{"(results?|gameover|summary|podium|scoreboard|leaderboard|defeat|"
                                "death|dead|lose|lost|end|ending|credits)(screen|scene|menu)?"};
  std::erase_if(area, [](unsigned char letter) { return std::ispunct(letter) || letter == ' '; });
  return std::regex_match(lower_case(std::move(area)), usual);
}

bool shows_results(const area_visit& visit, const episode& played) {
  // A player who stands still for longer may be in a fight, or at a puzzle.
  constexpr int longest_pause = 5 * frames_per_second;
  const int stay = played.frames - visit.first_frame;
  const bool has_stopped = played.last_move && played.last_move->frame < visit.first_frame;
  return stay == 0 || (has_stopped && stay <= longest_pause) || is_named_like_results(visit.area);
}

} // namespace

std::optional<loss_place> loss_before_results(const episode& played) {
  if (played.outcome != outcome::lost)
    return std::nullopt;
  const auto visits = area_visits_of(played);
  const auto last_played = std::find_if(visits.rbegin(), visits.rend(), [&](const auto& visit) {
    return !shows_results(visit, played);
  });
  if (last_played == visits.rbegin() || last_played == visits.rend())
    return std::nullopt;
  const auto& move = played.last_move;
  const bool has_moved_there = move && move->frame >= last_played->first_frame &&
                               move->frame < std::prev(last_played)->first_frame;
  return loss_place{last_played->area, has_moved_there ? move->position : json{}};
}

} // namespace rgc
