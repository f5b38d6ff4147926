#include "runtime/benchmarks/demo_choice.hpp"

#include "actors/playtest/input_sequence.hpp"
#include "messages/errors.hpp"
#include "runtime/benchmarks/task_folder.hpp"

namespace rgc {
namespace {

constexpr std::size_t most_demos = 10;
constexpr std::size_t most_tried = 16;
constexpr int fewest_recorded = 16;
/// For which a result stays in view.
constexpr int closing_frames = trace_frames_per_second;
constexpr int shortest_demo = 2 * trace_frames_per_second;
/// In the game's frames. A trace begins with no input, so that the first screen is seen.
constexpr int opening_wait = frames_per_second;
/// Before that the game has run for as long as the verifier takes to start recording, which is
/// 1.5 s and more, less the time that Godot takes to start.
constexpr int usual_lead_in = 90;
constexpr shortcuts unwatched{.muted_drawing = true};
constexpr std::array tried_lead_ins{10, 80, 170};

int in_trace_frames(int game_frames) {
  return game_frames * trace_frames_per_second / frames_per_second;
}

/// What an episode showed, each with the frame of the trace at which it first did.
struct sights {
  /// Its areas and its outcome: a replay that misses one has gone another way.
  std::map<std::string, int> route;
  std::map<std::string, int> details;
  /// Where it was won or lost, or had a fault, and which.
  std::optional<std::pair<std::string, int>> ending;
};

const std::vector<std::string> watched_for_demos{"area", "progress", "score"};

sights sights_of(const episode& played, int earlier_frames) {
  sights seen;
  const auto at = [&](int frame) { return in_trace_frames(earlier_frames + frame); };
  for (const auto& [frame, values] : played.samples) {
    if (const auto area = area_name(values.at(0)); !area.empty())
      seen.route.emplace("area " + area, at(frame));
    for (int quarter = 1; quarter <= 4 && values.at(1).is_number(); ++quarter)
      if (values.at(1) >= quarter / 4.0)
        seen.details.emplace(fmt::format("progress {}%", 25 * quarter), at(frame));
    if (values.at(2) != played.samples.front().values.at(2))
      seen.details.emplace("scoring", at(frame));
  }
  for (const auto& [frame, name] : played.events)
    seen.details.emplace("event " + name, at(frame));
  if (played.fault || played.outcome == outcome::won || played.outcome == outcome::lost)
    seen.route.insert(seen.ending.emplace(name_of(played.outcome), at(played.frames)));
  return seen;
}

struct demo_candidate {
  demo_trace trace;
  /// Narrowed to what its replays reach.
  sights seen;
  bool is_steady = true;

  std::set<std::string> shows() const {
    std::set<std::string> names;
    for (const auto* part : {&seen.route, &seen.details})
      for (const auto& [name, frame] : *part)
        names.insert(name);
    return names;
  }

  /// The frame from which a replay no longer shows this play.
  std::optional<int> parting_from(const sights& replay) const {
    std::set<int> frames;
    for (const auto& [name, frame] : seen.route)
      if (!replay.route.contains(name))
        frames.insert(frame);
    if (replay.ending && !seen.route.contains(replay.ending->first))
      frames.insert(replay.ending->second);
    return frames.empty() ? std::nullopt : std::optional{*frames.begin()};
  }

  void end_before(int frame) {
    trace = shortened(std::move(trace), frame, frame);
    for (auto* part : {&seen.route, &seen.details})
      std::erase_if(*part, [&](const auto& sight) { return sight.second >= frame; });
  }
};

std::vector<demo_candidate> record_candidates(const play_function& play, playtest_plan plan) {
  input_record opening;
  append(opening, wait_for(opening_wait));
  for (const auto& step : plan.game.start)
    append(opening, step);
  plan.game.start.insert(plan.game.start.begin(), wait_for(usual_lead_in + opening_wait));
  plan.max_frames = plan.stretch_frames =
      std::max(1, (longest_trace - closing_frames) * frames_per_second / trace_frames_per_second -
                      frames_in(opening));
  // Every scenario is worth a demo.
  plan.scenario_frames.reset();
  std::vector<episode_request> requests;
  const int episodes = std::max(fewest_recorded, 3 * static_cast<int>(plan.profiles.size()));
  for (int index = 0; index < episodes; ++index) {
    auto& request = requests.emplace_back(request_for(plan, {plan.first_seed + index}));
    request.skips_reset = true;
    request.watch = watched_for_demos;
  }
  const auto played = play_each(play, plan.game, unwatched, requests);
  std::vector<demo_candidate> candidates;
  for (std::size_t index = 0; index < played.size(); ++index) {
    if (played[index].fault)
      continue;
    auto inputs = opening;
    append(inputs, played[index].inputs);
    const int end = in_trace_frames(frames_in(opening) + played[index].frames);
    // Input that comes late must still be there to finish what it began.
    auto trace = shortened(trace_of(inputs), end + closing_frames / 3,
                           std::max(shortest_demo, end + closing_frames));
    trace.scenario = requests[index].scenario;
    if (std::ranges::count(candidates, trace, &demo_candidate::trace) == 0)
      candidates.push_back({std::move(trace), sights_of(played[index], frames_in(opening))});
  }
  if (candidates.empty())
    throw input_error("no episode could be recorded as a demo: {}", played.at(0).fault->message);
  return candidates;
}

/// Each candidate's jittered replays, on seeds that no recording had, since the verifier has none.
std::vector<std::vector<sights>> try_candidates(const play_function& play,
                                                const playtest_plan& plan,
                                                const std::vector<demo_candidate>& candidates,
                                                int first_seed) {
  std::vector<std::vector<sights>> replays(candidates.size());
  auto game = plan.game;
  for (const int lead_in : tried_lead_ins) {
    game.start = {wait_for(lead_in)};
    const auto chance = plan.first_seed + first_seed++;
    std::vector<episode_request> requests;
    for (const auto& each : candidates) {
      auto inputs = jittered_inputs(each.trace, number_of(chance));
      const int frames = frames_in(inputs);
      requests.push_back({.seed = chance,
                          .scenario = each.trace.scenario,
                          .skips_reset = true,
                          .inputs = std::move(inputs),
                          .max_frames = frames,
                          .watch = watched_for_demos});
    }
    for (std::size_t index = 0;
         const auto& replay : play_each(play, game, unwatched, std::move(requests)))
      replays[index++].push_back(sights_of(replay, 0));
  }
  return replays;
}

/// Takes, again and again, the one that adds most to those taken, until none adds anything.
std::vector<demo_candidate> take_most_distinct(std::vector<demo_candidate>& left,
                                               std::size_t most) {
  std::vector<demo_candidate> taken;
  std::set<std::string> covered;
  const auto content_of = [](const demo_candidate& each) {
    auto content = each.shows();
    content.insert("scenario " + each.trace.scenario);
    return content;
  };
  const auto gain_of = [&](const demo_candidate& each) {
    std::set<std::string> controls;
    for (const auto& event : each.trace.events)
      controls.insert(event.control);
    const auto is_new = [&](const std::string& name) { return !covered.contains(name); };
    return std::tuple{std::ranges::count_if(content_of(each), is_new),
                      std::ranges::count_if(controls, is_new), each.trace.frames};
  };
  while (!left.empty() && taken.size() < most) {
    const auto best = std::ranges::max_element(left, {}, gain_of);
    if (const auto [content, controls, length] = gain_of(*best); content + controls == 0)
      break;
    covered.merge(content_of(*best));
    for (const auto& event : best->trace.events)
      covered.insert(event.control);
    taken.push_back(std::move(*best));
    left.erase(best);
  }
  return taken;
}

} // namespace

std::vector<demo> choose_demos(const play_function& play, playtest_plan plan) {
  constexpr int first_trial_seed = 1000;
  plan.game.viewport = gamecraft_viewport;
  auto recorded = record_candidates(play, plan);
  // Second and third ways to show the same things, in case the first prove unsteady.
  std::vector<demo_candidate> tried;
  while (!recorded.empty() && tried.size() < most_tried)
    std::ranges::move(take_most_distinct(recorded, most_tried - tried.size()),
                      std::back_inserter(tried));

  // The first replays say where to cut each trace, and fresh ones whether what is left holds.
  for (const bool may_cut : {true, false}) {
    const auto replays = try_candidates(play, plan, tried, first_trial_seed * (may_cut ? 1 : 2));
    for (std::size_t index = 0; index < tried.size(); ++index)
      for (auto& each = tried[index]; const auto& replay : replays[index]) {
        const auto parting = each.parting_from(replay);
        if (parting && may_cut && *parting - closing_frames >= shortest_demo)
          each.end_before(*parting - closing_frames);
        else if (parting)
          each.is_steady = false;
        std::erase_if(each.seen.route,
                      [&](const auto& sight) { return !replay.route.contains(sight.first); });
        std::erase_if(each.seen.details,
                      [&](const auto& sight) { return !replay.details.contains(sight.first); });
      }
  }
  if (std::ranges::any_of(tried, &demo_candidate::is_steady))
    std::erase_if(tried, [](const demo_candidate& each) { return !each.is_steady; });
  std::vector<demo> demos;
  for (const auto& each : take_most_distinct(tried, most_demos))
    demos.push_back({each.trace, each.shows(), each.is_steady});
  return demos;
}

} // namespace rgc
