#include "actors/playtest/exhibits.hpp"

#include "actors/playtest/insight.hpp"
#include "actors/playtest/preflight.hpp"
#include "engines/games/frame_strip.hpp"
#include "messages/profile.hpp"

#include <algorithm>
#include <numeric>
#include <set>

namespace rgc {
namespace {

constexpr std::size_t most_fault_exhibits = 5;
constexpr std::size_t most_timeline_entries = 50;

std::array<int, 4> still_frames(const episode& record) {
  return {std::min(record.frames / 8, 3 * frames_per_second), record.frames / 2,
          record.frames * 3 / 4, record.frames};
}

/// The rarest kind of event is likely the most telling; `which` varies the choice between exhibits.
game_event strip_event(const episode& record, std::size_t which) {
  std::map<std::string, std::vector<game_event>> by_name;
  for (const auto& emitted : record.events)
    if (emitted.frame > frames_per_second / 2 &&
        emitted.frame + frames_per_second / 2 < record.frames)
      by_name[emitted.name].push_back(emitted);
  std::vector<std::pair<std::size_t, game_event>> kinds;
  kinds.reserve(by_name.size());
  for (const auto& [name, events] : by_name)
    kinds.emplace_back(events.size(), events[events.size() / 2]);
  std::ranges::stable_sort(kinds, {}, [](const auto& kind) { return kind.first; });
  return kinds.empty() ? game_event{record.frames / 3, ""} : kinds[which % kinds.size()].second;
}

std::array<int, 4> strip_frames(const episode& record, std::size_t which) {
  std::array frames{-12, 2, 10, 28};
  for (auto& frame : frames)
    frame = std::clamp(strip_event(record, which).frame + frame, 0, record.frames);
  return frames;
}

double seconds_at(int frame) {
  return std::round(frame * 10.0 / frames_per_second) / 10;
}

/// Evenly chosen entries of a list that is too long to read.
json thinned(const json& list) {
  json kept = json::array();
  const auto count = std::min(list.size(), most_timeline_entries);
  for (std::size_t index = 0; index < count; ++index)
    kept.push_back(list[count < 2 ? 0 : index * (list.size() - 1) / (count - 1)]);
  return kept;
}

const std::vector<std::string> timeline_fields{"area", "progress", "score"};

json timeline_of(const episode_summary& summary, const episode& record, const episode& filmed,
                 std::size_t which) {
  json events = json::array();
  auto counts = filmed.events_left_out;
  for (const auto& emitted : filmed.events) {
    events.push_back(fmt::format("{} s: {}", seconds_at(emitted.frame), emitted.name));
    ++counts[emitted.name];
  }
  json states = json::array();
  for (const auto& state : filmed.samples) {
    auto line = fmt::format("{} s:", seconds_at(state.frame));
    for (std::size_t field = 0; field < std::min(state.values.size(), timeline_fields.size());
         ++field)
      if (const auto& value = state.values[field]; !value.is_null())
        line += fmt::format(" {} {}", timeline_fields[field],
                            value.is_number() ? fmt::format("{:.4g}", value.get<double>())
                                              : json_text(value));
    states.push_back(std::move(line));
  }
  const auto around = strip_event(record, which);
  json frame_seconds = json::array();
  for (const int frame : still_frames(record))
    frame_seconds.push_back(seconds_at(frame));
  return {{"persona", summary.persona},
          {"outcome", summary.outcome},
          {"game_seconds", seconds_at(record.frames)},
          {"frame_seconds", std::move(frame_seconds)},
          {"strip", {{"seconds", seconds_at(around.frame)}, {"event", around.name}}},
          {"event_counts", counts},
          {"events", thinned(events)},
          {"states", thinned(states)}};
}

/// The picture taken at `frame`, or the last one if the replay ended sooner.
const picture& picture_at(const episode& filmed, int frame) {
  const auto found = std::ranges::lower_bound(filmed.pictures, frame, {}, &picture::frame);
  return found == filmed.pictures.end() ? filmed.pictures.back() : *found;
}

/// With no shortcuts a frame may take ten times as long, so such replays get a small share of the
/// frames that were played, and a smaller one after the first. If not even one episode fits, its
/// opening stands in. The other audits keep the shortcuts.
void add_audits(const rollouts& played, const std::vector<std::size_t>& sound,
                std::vector<exhibit>& chosen) {
  // Of a game that tells nothing, an audit gives only a picture.
  if (played.plan.exhibits && std::ranges::none_of(played.episodes, &played_episode::observable))
    return;
  const auto share = [&](std::int64_t one_in) {
    return std::max(played.frames / one_in, std::int64_t{2} * opening_frames);
  };
  std::int64_t faithful_frames = 0;
  std::int64_t other_frames = 0;
  const std::size_t fewest = played.is_proven ? 2 : preflight_episodes;
  const auto audits = std::min(sound.size(), std::max(fewest, sound.size() / 100));
  for (std::size_t audit = 0; audit < audits; ++audit) {
    // Counting from the end picks episodes that were played late on a reused page.
    auto place = sound.size() - 1 - audit * sound.size() / audits;
    if (place > 0 && !starts_ordinarily(played.episodes[sound[place]].summary.profile))
      --place;
    const auto index = sound[place];
    const int frames = played.record_of(played.episodes[index]).frames;
    if (faithful_frames + frames <= share(audit == 0 ? 32 : 256)) {
      faithful_frames += frames;
      chosen.push_back({exhibit::purpose::audit, "", index});
      continue;
    }
    if (audit == 0) {
      faithful_frames += opening_frames;
      chosen.push_back({exhibit::purpose::opening, "", index});
    }
    other_frames += frames;
    // The episodes that are shown are replayed whole anyway.
    if (!played.plan.exhibits && (other_frames <= share(64) || audit == 0))
      chosen.push_back({exhibit::purpose::audit, "", index, false});
  }
}

} // namespace

std::vector<exhibit> choose_exhibits(const rollouts& played) {
  std::vector<exhibit> chosen;
  std::vector<std::size_t> sound;
  std::set<std::pair<finding_kind, std::string>> faults_seen;
  for (std::size_t index = 0; index < played.episodes.size(); ++index) {
    const auto& each = played.episodes[index];
    if (!each.summary.fault)
      sound.push_back(index);
    else if (faults_seen.size() < most_fault_exhibits &&
             faults_seen.emplace(*each.summary.fault, each.fault ? each.fault->message : "").second)
      chosen.push_back({exhibit::purpose::fault, "", index});
  }
  add_audits(played, sound, chosen);
  if (!played.plan.exhibits || played.episodes.empty())
    return chosen;

  if (sound.empty())
    for (std::size_t index = 0; index < played.episodes.size(); ++index)
      if (played.episodes[index].summary.fault != finding_kind::hang)
        sound.push_back(index);
  // A scenario shows only a part of the game.
  if (const auto is_whole =
          [&](std::size_t index) {
            return starts_ordinarily(played.episodes[index].summary.profile);
          };
      std::ranges::any_of(sound, is_whole))
    std::erase_if(sound, std::not_fn(is_whole));
  std::ranges::stable_sort(sound, {}, [&](std::size_t index) {
    const auto& summary = played.episodes[index].summary;
    // Of two that are otherwise equal, the quicker win and the later loss are better.
    return std::pair{standing_of(summary), summary.outcome == outcome::won ? -summary.game_seconds
                                                                           : summary.game_seconds};
  });
  if (!sound.empty())
    for (const auto& [name, index] : {std::pair{"typical", sound[sound.size() / 2]},
                                      {"best", sound.back()},
                                      {"worst", sound.front()}})
      chosen.push_back({exhibit::purpose::shown, fmt::format("episodes/{}", name), index,
                        played.episodes[index].fault.has_value()});
  // They take longest, so they start first.
  std::ranges::stable_partition(
      chosen, [](const exhibit& each) { return each.why == exhibit::purpose::shown; });
  return chosen;
}

episode_request filming_request(const rollouts& played, const exhibit& chosen) {
  const auto& original = played.episodes[chosen.index];
  const auto record = played.record_of(original);
  auto request = repeat_request(played.plan, original.game_slot(), record);
  request.rendering_offset = other_rendering_offset;
  if (chosen.why == exhibit::purpose::opening) {
    const auto ends = step_ends(record.inputs);
    const auto steps = std::ranges::lower_bound(ends, opening_frames) - ends.begin() + 1;
    request.inputs->steps.resize(std::min(ends.size(), static_cast<std::size_t>(steps)));
  }
  const auto stills = still_frames(record);
  std::set<int> frames;
  // It is for finding a blank screen, which the pictures of shown episodes do too.
  if (chosen.why == exhibit::purpose::audit && !played.plan.exhibits)
    frames = {stills[2]};
  else if (chosen.why == exhibit::purpose::shown) {
    frames.insert(stills.begin(), stills.end());
    std::ranges::copy(strip_frames(record, chosen.index), std::inserter(frames, frames.end()));
    request.watch = timeline_fields;
  }
  request.capture.assign(frames.begin(), frames.end());
  return request;
}

evidence_files files_of(const rollouts& played, const exhibit& chosen, const episode& filmed) {
  evidence_files files;
  if (chosen.why != exhibit::purpose::shown || filmed.pictures.empty())
    return files;
  const auto& original = played.episodes[chosen.index];
  const auto record = played.record_of(original);
  int number = 0;
  for (const int frame : still_frames(record))
    files[fmt::format("{}/frame-{}.png", chosen.name, ++number)] = picture_at(filmed, frame).png;
  std::array<std::string_view, 4> strip;
  std::ranges::transform(strip_frames(record, chosen.index), strip.begin(), [&](int frame) {
    return std::string_view{picture_at(filmed, frame).png};
  });
  files[chosen.name + "/strip.png"] = frame_strip(strip);
  files[chosen.name + "/timeline.json"] =
      json_text(timeline_of(original.summary, record, filmed, chosen.index), 1);
  return files;
}

} // namespace rgc
