#include "actors/playtest/verification.hpp"

#include "actors/playtest/preflight.hpp"
#include "messages/text.hpp"

#include <algorithm>

namespace rgc {
namespace {

bool confirms(const exhibit& chosen, const episode& original, const episode& film) {
  return chosen.why == exhibit::purpose::opening
             ? !film.fault && film.opening_digest == original.opening_digest
             : reproduces(original, film);
}

episode_request whole_repeat(const rollouts& played, const played_episode& original) {
  return repeat_request(played.plan, original.game_slot(), played.record_of(original));
}

/// Where two plays of the same inputs first differ.
struct divergence {
  /// How many steps came before.
  std::size_t steps = 0;
  /// Empty if it lies beyond the states that were kept.
  std::string what;
};

std::optional<divergence> divergence_of(const episode& one, const episode& other) {
  const auto [first, second] = std::ranges::mismatch(one.states, other.states);
  const auto steps = static_cast<std::size_t>(first - one.states.begin());
  if (first != one.states.end() && second != other.states.end()) {
    const auto changes = json::diff(parse_untrusted(*first), parse_untrusted(*second));
    return divergence{steps, changes.empty() ? "the order of its fields"
                                             : abridged(text_at(changes, "0.path"), 100)};
  }
  if (one.fault.has_value() != other.fault.has_value())
    return divergence{steps, "a fault that only one had (" +
                                 abridged((one.fault ? one : other).fault->message, 200) + ")"};
  if (!one.fault && one.digest != other.digest)
    return divergence{steps};
  return std::nullopt;
}

} // namespace

verification verify(const play_function& play, const rollouts& played) {
  verification result{choose_exhibits(played)};
  std::vector<play_job> jobs;
  jobs.reserve(result.exhibits.size());
  for (const auto& chosen : result.exhibits)
    jobs.push_back(job_for(played.plan.game,
                           chosen.is_faithful ? shortcuts{} : played.path.shortcuts,
                           filming_request(played, chosen)));
  for (auto& episodes : play(std::move(jobs)))
    result.films.push_back(std::move(episodes.at(0)));

  for (std::size_t index = 0; index < result.films.size(); ++index) {
    const auto& chosen = result.exhibits[index];
    const auto& original = played.episodes[chosen.index];
    if (confirms(chosen, played.record_of(original), result.films[index]))
      continue;
    result.contradicted = &original;
    auto request = whole_repeat(played, original);
    request.keeps_states = true;
    const auto& again = result.clean_replays =
        play_each(play, played.plan.game, {}, {request, request});
    result.replays_agree =
        reproduces(again[0], again[1]) &&
        (!chosen.is_faithful || confirms(chosen, again[0], result.films[index]) ||
         (again[0].fault && result.films[index].fault));
    break;
  }
  return result;
}

std::optional<fast_path> safer_path(const play_function& play, const rollouts& played,
                                    const verification& checked) {
  const auto& taken = played.path.shortcuts;
  if (checked.contradicted == nullptr || !checked.replays_agree || taken == shortcuts{})
    return std::nullopt;
  auto path = played.is_proven ? played.path : preflight(play, played.plan);
  if (path.shortcuts != taken)
    return path;
  // Preflight sees only the opening. The second play is on a reused page, and draws other frames.
  auto request = whole_repeat(played, *checked.contradicted);
  play_job job{played.plan.game, taken, {request, request}};
  job.episodes.back().rendering_offset = other_rendering_offset;
  path.shortcuts = harmless_shortcuts(play, std::move(job), checked.clean_replays);
  return path;
}

sighting sighting_of_contradiction(const play_function& play, const rollouts& played,
                                   const verification& checked) {
  const auto& unsteady = *checked.contradicted;
  sighting seen{{finding_kind::policy_error,
                 "the policy's actions alone do not lead to the result that it got",
                 unsteady.summary.seed, unsteady.summary.persona},
                &unsteady};
  if (checked.replays_agree && played.plan.game.policy)
    return seen;
  seen.what.kind = finding_kind::not_reproducible;
  seen.what.message = "the same seed and inputs give different observations";

  // A game may differ only now and then, so a few more plays may be needed to see where.
  constexpr int most_pairs = 3;
  auto record = played.record_of(unsteady);
  auto request = replay_request(played.plan, unsteady.game_slot(), record.inputs);
  request.keeps_states = true;
  const auto& first = checked.clean_replays.front();
  auto found = divergence_of(first, checked.clean_replays.back());
  for (int pair = 0; pair < most_pairs && !found; ++pair)
    for (const auto& other : play_each(play, played.plan.game, {}, {request, request}))
      found = found ? found : divergence_of(first, other);
  if (!found) {
    seen.what.message += fmt::format(" now and then: {} further replays of its {} frames agreed",
                                     2 * most_pairs + 2, record.frames);
    return seen;
  }
  const auto ends = step_ends(record.inputs);
  const auto steps = std::min(found->steps, ends.size());
  const int frame = steps == 0 ? 0 : std::min(ends[steps - 1], record.frames);
  if (found->what.empty()) {
    seen.what.message += fmt::format(" each time, at frame {} or later", frame);
    return seen;
  }
  seen.what.message += fmt::format(" each time, first in {} at frame {}", found->what, frame);
  record.inputs.steps.resize(steps);
  seen.inputs = std::move(record.inputs);
  return seen;
}

} // namespace rgc
