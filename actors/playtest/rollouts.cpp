#include "actors/playtest/rollouts.hpp"

#include "actors/rules/statistics.hpp"
#include "engines/games/engine_support.hpp"
#include "messages/profile.hpp"

#include <algorithm>
#include <deque>
#include <span>

namespace rgc {
namespace {

/// Enough for the paired test to call a hang significant.
constexpr int most_stalls = 6;
constexpr std::size_t jobs_in_a_batch = 8;

using slot_span = std::span<const episode_slot>;

/// The split depends on the number of episodes alone, never on the number of workers. A policy's
/// jobs are few, since each loads a page and compiles the game anew. The explorer's are all alike,
/// so that its first episodes do not depend on how many follow.
std::deque<slot_span> split_into_jobs(slot_span slots, const rollouts& played) {
  // States take megabytes for each episode.
  const std::size_t largest = played.on_episode ? 8 : 64;
  const auto smallest = support_of(played.plan.game.engine).smallest_job;
  const auto jobs_of = [&](std::size_t size) { return (slots.size() + size - 1) / size; };
  // With an even number of equal jobs, neither of two workers is left idle at the end.
  auto count = std::max(std::min(jobs_of(smallest), jobs_in_a_batch), jobs_of(largest));
  count = played.explorer ? jobs_of(2) : std::min(count + count % 2, slots.size());
  std::deque<slot_span> jobs;
  for (; count > 0; --count) {
    jobs.push_back(slots.first((slots.size() + count - 1) / count));
    slots = slots.subspan(jobs.back().size());
  }
  return jobs;
}

/// The explorer learns only between waves, so they are short until it has seen much.
std::size_t jobs_in_wave(const rollouts& played, bool has_stalled) {
  const std::size_t usual = played.explorer
                                ? std::clamp<std::size_t>(played.episodes.size() / 64 * 2, 2, 16)
                            : played.on_episode ? jobs_in_a_batch
                                                : 64;
  if (has_stalled)
    return std::min<std::size_t>(usual, most_stalls);
  // Without preflight, nobody knows yet whether every job will hang.
  return played.is_proven || !played.episodes.empty() ? usual : std::min(usual, jobs_in_a_batch);
}

/// Sampling `position` at every step slows play, and a few episodes are enough for a heat map.
bool is_mapped(const playtest_plan& plan, episode_slot slot) {
  return number_of(slot.seed) - number_of(plan.first_seed) < (plan.exhibits ? 100U : 8U);
}

/// Counts the positions in the last watched value, and leaves the samples as they would be had it
/// not been watched.
void take_positions(play_tally& tally, episode& record, bool is_whole_observation) {
  auto& samples = record.samples;
  for (std::size_t index = 0; index < samples.size(); ++index) {
    auto& values = samples[index].values;
    const int until = index + 1 < samples.size() ? samples[index + 1].frame : record.frames;
    tally.add_stay(values.front(),
                   is_whole_observation ? value_at(values.back(), "position") : values.back(),
                   {.frames = std::max(1, until - samples[index].frame)});
    values.pop_back();
  }
  const auto repeats = std::ranges::unique(samples, {}, &sample::values);
  samples.erase(repeats.begin(), repeats.end());
}

void keep(rollouts& played, episode_slot slot, seed game_seed, episode record) {
  if (played.explorer || is_mapped(played.plan, slot))
    take_positions(played.tally, record, played.explorer.has_value());
  auto summary = summarise(played.plan, slot, record);
  played.tally.add(summary, record);
  played.tally.add_failed_loads(played.plan.game, summary, record);
  record.samples = std::vector<sample>{};
  played.frames += record.frames;
  if (starts_ordinarily(summary.profile) ||
      std::ranges::none_of(played.plan.profiles, starts_ordinarily))
    played.engine_seconds.push_back(record.engine_seconds);
  played.episodes.push_back({std::move(summary), game_seed, record.fault, record.observable});
  if (played.on_episode)
    played.on_episode(played, played.episodes.back(), record);
  record.states = std::vector<std::string>{};
  played.episodes.back().record_number = played.records.add(std::move(record));
}

void put_in_order(std::vector<played_episode>& episodes) {
  std::ranges::sort(episodes, {}, [](const played_episode& each) {
    return std::pair{each.summary.persona, each.summary.seed};
  });
}

/// Shows a new explorer the ways that a policy took.
void brief_explorer(const play_function& play, rollouts& played) {
  auto& scout = played.explorer.emplace(played.plan.max_frames, played.plan.stretch_frames);
  auto requests = played.plan.known_routes;
  for (auto& request : requests) {
    request.watch = {""};
    scout.adopt(request.inputs.value());
  }
  const auto results = played.play_inputs(play, requests);
  for (std::size_t index = 0; index < results.size(); ++index)
    if (results[index])
      scout.study({{outing{requests[index].seed}, *results[index]}});
}

/// Returns how many episodes of each job were played.
std::vector<std::size_t> play_wave(const play_function& play, rollouts& played,
                                   const std::vector<slot_span>& wave) {
  std::vector<play_job> jobs(wave.size(), {played.plan.game, played.path.shortcuts});
  std::vector<std::vector<outing>> outings(wave.size());
  for (std::size_t job = 0; job < wave.size(); ++job)
    for (const auto slot : wave[job]) {
      auto& request = jobs[job].episodes.emplace_back(
          played.explorer ? request_for(played.plan,
                                        outings[job].emplace_back(played.explorer->plan(
                                            slot.seed, static_cast<unsigned>(slot.persona))),
                                        slot.persona)
                          : request_for(played.plan, slot));
      request.keeps_states = static_cast<bool>(played.on_episode);
      if (played.explorer || is_mapped(played.plan, slot))
        request.watch.emplace_back(played.explorer ? "" : "position");
    }
  std::vector<std::vector<episode>> results;
  bool was_interrupted = false;
  try {
    results = play(std::move(jobs));
  } catch (play_interrupted& stopped) {
    results = std::move(stopped.jobs);
    was_interrupted = true;
  }
  if (played.explorer) {
    std::vector<outing_played> studied;
    for (std::size_t job = 0; job < wave.size(); ++job)
      for (std::size_t index = 0; index < results[job].size(); ++index)
        studied.push_back({outings[job][index], results[job][index]});
    played.explorer->study(studied);
  }
  std::vector<std::size_t> counts;
  for (std::size_t job = 0; job < wave.size(); ++job) {
    for (std::size_t index = 0; index < results[job].size(); ++index)
      keep(played, wave[job][index],
           played.explorer ? outings[job][index].seed : wave[job][index].seed,
           std::move(results[job][index]));
    counts.push_back(results[job].size());
  }
  if (was_interrupted) {
    put_in_order(played.episodes);
    throw interrupted{};
  }
  return counts;
}

} // namespace

void rollouts::extend_to(const play_function& play, int total) {
  if (!plan.game.policy && !explorer)
    brief_explorer(play, *this);
  const auto slots = slots_of(plan, count, total - count);
  auto waiting = split_into_jobs(slots, *this);
  for (int stalls = 0; !waiting.empty() && stalls < most_stalls;) {
    std::vector<slot_span> wave;
    for (const auto size = jobs_in_wave(*this, path.stalls || stalls > 0);
         wave.size() < size && !waiting.empty(); waiting.pop_front())
      wave.push_back(waiting.front());
    const auto counts = play_wave(play, *this, wave);
    for (std::size_t job = 0; job < wave.size(); ++job)
      if (counts[job] < wave[job].size()) {
        ++stalls;
        waiting.push_back(wave[job].subspan(counts[job]));
      }
  }
  count = total;
  put_in_order(episodes);
}

void rollouts::start_again(fast_path safer) {
  *this = {.plan = std::move(plan), .path = safer, .on_episode = std::move(on_episode)};
}

double rollouts::seconds_per_episode() const {
  return engine_seconds.empty() ? 0 : quantile_of(engine_seconds, 0.5);
}

std::vector<episode_summary> rollouts::summaries() const {
  std::vector<episode_summary> all;
  all.reserve(episodes.size());
  for (const auto& each : episodes)
    all.push_back(each.summary);
  return all;
}

std::vector<std::optional<episode>> rollouts::play_inputs(const play_function& play,
                                                          std::vector<episode_request> requests,
                                                          std::size_t to_a_page) const {
  std::vector<std::optional<episode>> results(requests.size());
  if (requests.empty())
    return results;
  std::vector<play_job> jobs((requests.size() + to_a_page - 1) / to_a_page,
                             {plan.game, path.shortcuts});
  for (std::size_t index = 0; index < requests.size(); ++index) {
    jobs[index / to_a_page].game.policy.reset();
    jobs[index / to_a_page].episodes.push_back(std::move(requests[index]));
  }
  auto pages = play(std::move(jobs));
  for (std::size_t page = 0; page < pages.size(); ++page)
    for (std::size_t index = 0; index < pages[page].size(); ++index)
      results[page * to_a_page + index] = std::move(pages[page][index]);
  return results;
}

} // namespace rgc
