#include "actors/rules/goals.hpp"

#include "messages/text.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <span>

namespace rgc {
namespace {

/// A frame at which a watched value changed or an event was emitted.
struct moment {
  int frame = 0;
  const sample* state = nullptr;
  std::vector<std::string_view> events;
};

/// The game is observed only between actions, so an event belongs with the observation that ends
/// its action if that changed anything, and otherwise with the state that still stands.
std::vector<moment> moments_of(const episode& played) {
  const auto action_ends = step_ends(played.inputs);
  std::map<int, moment> by_frame;
  for (const auto& state : played.samples)
    by_frame[state.frame].state = &state;
  for (const auto& emitted : played.events) {
    const auto end = std::ranges::lower_bound(action_ends, emitted.frame);
    by_frame[std::min(end == action_ends.end() ? played.frames : *end, played.frames)]
        .events.push_back(emitted.name);
  }
  std::vector<moment> moments;
  const sample* standing = played.samples.empty() ? nullptr : &played.samples.front();
  for (auto& [at, entry] : by_frame) {
    standing = entry.state != nullptr ? entry.state : standing;
    moments.push_back({at, standing, std::move(entry.events)});
  }
  return moments;
}

class condition_reader {
public:
  explicit condition_reader(const std::vector<std::string>& watched) : watched_(watched) {}

  bool holds(const condition& test, const moment& now, const moment& before) const {
    const auto& value = read(test, now);
    const auto& earlier = read(test, before);
    const bool ordered = value.is_number() && test.value.is_number();
    switch (test.is) {
    case comparison_op::equals:
      return value == test.value;
    case comparison_op::differs:
      return value != test.value;
    case comparison_op::below:
      return ordered && value < test.value;
    case comparison_op::at_most:
      return ordered && value <= test.value;
    case comparison_op::above:
      return ordered && value > test.value;
    case comparison_op::at_least:
      return ordered && value >= test.value;
    case comparison_op::rose:
      return value.is_number() && earlier.is_number() && value > earlier;
    case comparison_op::fell:
      return value.is_number() && earlier.is_number() && value < earlier;
    case comparison_op::changed:
      return value != earlier;
    case comparison_op::emitted:
      return std::ranges::count(now.events, test.subject) > 0;
    }
    return false;
  }

  const json& read(const condition& test, const moment& at) const {
    static const json nothing;
    const auto index =
        static_cast<std::size_t>(std::ranges::find(watched_, test.subject) - watched_.begin());
    return at.state != nullptr && index < at.state->values.size() ? at.state->values[index]
                                                                  : nothing;
  }

private:
  const std::vector<std::string>& watched_;
};

struct judged_situation {
  bool followed = false;
  const moment* start = nullptr;
  /// The last frame in which the result could follow.
  double limit = 0;
};

/// The situation that settles a test in an episode of so many frames, if any does.
std::optional<judged_situation> deciding_situation(const goal_test& test,
                                                   const condition_reader& reader,
                                                   const std::vector<moment>& moments, int frames) {
  const auto before = [&](auto at) -> const moment& {
    return at == moments.begin() ? *at : at[-1];
  };
  // A state that lasts is one situation, whereas each event or change is a new one.
  const bool momentary = std::ranges::any_of(
      test.when, [](const auto& each) { return each.is >= comparison_op::rose; });
  std::optional<judged_situation> result;
  bool held_before = false;
  for (auto start = moments.begin(); start != moments.end(); ++start) {
    const bool holds = std::ranges::all_of(
        test.when, [&](const auto& each) { return reader.holds(each, *start, before(start)); });
    if (std::exchange(held_before, holds) && !momentary)
      continue;
    if (!holds)
      continue;
    const double limit =
        test.within_seconds > 0 ? start->frame + test.within_seconds * frames_per_second : frames;
    const bool followed = std::ranges::all_of(test.then, [&](const auto& each) {
      for (auto at = start; at != moments.end() && at->frame <= limit; ++at)
        if (reader.holds(each, *at, before(at)))
          return true;
      return false;
    });
    if (!followed && limit > frames)
      continue;
    result = {followed, &*start, limit};
    if (followed == (test.expect == expectation::sometimes))
      break;
  }
  return result;
}

constexpr std::size_t longest_value_told = 60;

std::string conditions_text(const std::vector<condition>& conditions) {
  std::vector<std::string> parts;
  parts.reserve(conditions.size());
  for (const auto& each : conditions)
    parts.push_back(fmt::format("{} {}{}", each.subject, name_of(each.is),
                                each.is < comparison_op::rose
                                    ? " " + abridged(json_text(each.value), longest_value_told)
                                    : ""));
  return fmt::format("`{}`", fmt::join(parts, "` and `"));
}

/// The first and the last value of each subject during these moments.
std::string values_text(const std::vector<condition>& conditions, const condition_reader& reader,
                        std::span<const moment> during) {
  std::string text;
  for (const auto& each : conditions) {
    if (each.is == comparison_op::emitted || during.empty())
      continue;
    const auto value = [&](const moment& at) {
      return abridged(json_text(reader.read(each, at)), longest_value_told);
    };
    text += fmt::format("; {} began as {} and ended as {}", each.subject, value(during.front()),
                        value(during.back()));
  }
  return text;
}

} // namespace

std::vector<std::string> paths_read_by(const std::vector<goal_test>& tests) {
  std::set<std::string> paths;
  for (const auto& test : tests)
    for (const auto* conditions : {&test.when, &test.then})
      for (const auto& each : *conditions)
        if (each.is != comparison_op::emitted)
          paths.insert(each.subject);
  return {paths.begin(), paths.end()};
}

std::optional<bool> evaluate_goal(const goal_test& test, const std::vector<std::string>& watched,
                                  const episode& played) {
  if (test.expect == expectation::by_eye)
    return std::nullopt;
  const auto judged =
      deciding_situation(test, condition_reader{watched}, moments_of(played), played.frames);
  return judged ? std::optional{judged->followed} : std::nullopt;
}

goal_miss explain_miss(const goal_test& test, const std::vector<std::string>& watched,
                       const episode& played) {
  const auto moments = moments_of(played);
  const condition_reader reader{watched};
  const auto judged = deciding_situation(test, reader, moments, played.frames);
  const auto situation = test.when.empty() ? "the start" : conditions_text(test.when);
  const auto seconds = [](double frames) { return frames / frames_per_second; };
  if (!judged)
    return {0, fmt::format("{} never came in time to be judged, in {:.3g} s of play{}", situation,
                           seconds(played.frames), values_text(test.when, reader, moments))};
  const auto end = std::ranges::upper_bound(moments, judged->limit, {}, &moment::frame);
  return {judged->start->frame,
          fmt::format("after {}, at {:.3g} s, {} did not follow by {:.3g} s{}", situation,
                      seconds(judged->start->frame), conditions_text(test.then),
                      seconds(judged->limit),
                      values_text(test.then, reader, {judged->start, std::to_address(end)}))};
}

goal_report report_goal(const goal_test& test, const std::vector<episode_summary>& episodes) {
  goal_report report{test.goal};
  if (test.expect == expectation::by_eye)
    return report;
  for (const auto& summary : episodes)
    if (const auto found = summary.goals.find(test.goal); found != summary.goals.end()) {
      ++report.episodes_reached;
      report.episodes_passed += found->second ? 1 : 0;
    }
  // Sampling between actions can miss a short-lived result, so "always" allows one miss in ten.
  const bool passed = test.expect == expectation::sometimes
                          ? report.episodes_passed > 0
                          : report.episodes_passed * 10 >= report.episodes_reached * 9;
  report.result = report.episodes_reached == 0 ? goal_result::not_reached
                  : passed                     ? goal_result::passed
                                               : goal_result::failed;
  return report;
}

} // namespace rgc
