// What the host asks of a game engine, and what comes back.
#pragma once

#include "messages/action.hpp"
#include "messages/ids.hpp"

#include <array>
#include <functional>
#include <map>

namespace rgc {

RGC_ENUM(engine_kind, html, godot)
RGC_ENUM(persona, novice, casual, expert)
RGC_ENUM(outcome, won, lost, stopped, timeout, stuck, crashed, policy_error)
RGC_ENUM(finding_kind, crash, hang, blank_screen, soft_lock, never_won, wins_idle, target_missed,
         not_reproducible, policy_error, wrong_case)

/// A program that travels with a game but is not part of it. Its name tells its language.
struct script {
  std::string name;
  std::string source;

  bool operator==(const script&) const = default;
};
RGC_FIELDS(script, name, source)

/// A game, ready to be played.
struct game_setup {
  engine_kind engine = engine_kind::html;
  /// Must not change while any engine may still hold it.
  std::string folder;
  /// Text served in place of the folder's files, by relative path.
  std::map<std::string, std::string> overlay;
  /// A shell command. When set, it is run on a copy of the folder, and what it makes is played.
  std::string build;
  std::string entry = "index.html";
  std::array<int, 2> viewport{960, 540};
  std::optional<script> preload;
  std::optional<script> probe;
  std::optional<script> policy;
  /// Played before every episode, unmeasured.
  std::vector<action> start;
  /// Whether a renderer draws on the game's own `Math.random`, as in runs begun before rules 3.
  bool renderer_shares_chance = false;
};
RGC_FIELDS(game_setup, engine, folder, overlay, build, entry, viewport, preload, probe, policy,
           start, renderer_shares_chance)

/// Ways to play faster, each of which preflight must prove harmless. With none, play is faithful.
struct shortcuts {
  bool in_page_input = false;
  bool muted_drawing = false;
  bool page_reuse = false;
  bool counted_jobs = false;
  bool sparse_rendering = false;

  bool operator==(const shortcuts&) const = default;
};
RGC_FIELDS(shortcuts, in_page_input, muted_drawing, page_reuse, counted_jobs, sparse_rendering)

/// Every shortcut that there is.
inline shortcuts all_shortcuts() {
  shortcuts all;
  for_each_field(all, [](const char*, bool& taken) { taken = true; });
  return all;
}

/// A persona's flaws for one episode. Entry n of each list, which repeats, applies to the n-th
/// action that changes the input (other held keys, or any tap, pointer, text or wheel).
struct handicap {
  /// Frames for which the keys that were held stay held before the action starts.
  std::vector<int> delays;
  /// Zero for no slip. Otherwise the action is missed, and the keys that were held stay held for
  /// its duration; or, where the observation lists `actions`, this number picks another of them.
  std::vector<int> slips;
};
RGC_FIELDS(handicap, delays, slips)

/// The part of a long episode that is enough for proofs which would take too long for all of it.
inline constexpr int opening_frames = 30 * frames_per_second;

struct episode_request {
  rgc::seed seed{};
  std::string profile = "default";
  /// A state that the game offers to start in; empty for an ordinary start.
  std::string scenario;
  /// Whether to play a Godot game as it launches, without calling its `agent_reset`.
  bool skips_reset = false;
  rgc::handicap handicap;
  /// When set, these are played and no policy is loaded; the episode is `stopped` at their end.
  std::optional<input_record> inputs;
  /// The episode ends as a `timeout` at exactly this frame, even in the middle of an action.
  int max_frames = 60 * frames_per_second;
  /// While `progress` has reached a new high within the last half of `max_frames`, play goes on
  /// past `max_frames`, up to this frame.
  int stretch_frames = 0;
  /// Dotted paths into the observation, whose values are sampled. An empty path is all of it.
  std::vector<std::string> watch;
  /// A watched value whose JSON is longer is sampled as its digest, which changes whenever it does.
  int longest_value = 128;
  /// Events that are kept for every frame in which they are emitted, however many there are.
  std::vector<std::string> watch_events;
  /// Frames after which to take a picture, ascending. Those past the end give the last frame.
  std::vector<int> capture;
  /// Shifts the frames in which sparse rendering draws.
  int rendering_offset = 0;
  bool keeps_states = false;
};
RGC_FIELDS(episode_request, seed, profile, scenario, skips_reset, handicap, inputs, max_frames,
           stretch_frames, watch, longest_value, watch_events, capture, rendering_offset,
           keeps_states)

struct episode;

/// Episodes that one engine plays in order, starting from a fresh page. Whatever a reused page
/// carries over therefore depends on the job alone, and not on how jobs are dealt to workers.
struct play_job {
  game_setup game;
  rgc::shortcuts shortcuts;
  std::vector<episode_request> episodes;
  /// Told of each episode with its place in the job, on any thread and perhaps more than once.
  std::function<void(std::size_t, const episode&)> on_played;
};
RGC_FIELDS(play_job, game, shortcuts, episodes)

/// Why an episode ended early: a crash, a hang or a policy error.
struct fault {
  finding_kind kind = finding_kind::crash;
  std::string message;
  std::string stack;
};
RGC_FIELDS(fault, kind, message, stack)

/// A call of `GameAgentBridge.emit`.
struct game_event {
  int frame = 0;
  std::string name;
};
RGC_FIELDS(game_event, frame, name)

/// The watched values, in the request's order, at the first observation and at each that changed
/// one. Past 8 MiB of them, an empty path gives only the fields that the host understands.
struct sample {
  int frame = 0;
  std::vector<json> values;
};
RGC_FIELDS(sample, frame, values)

/// An observation whose `position` differs from that of the one before, in the same `area`.
struct movement {
  int frame = 0;
  json position;
};
RGC_FIELDS(movement, frame, position)

struct picture {
  int frame = 0;
  /// Whether the whole picture is one flat colour.
  bool blank = false;
  /// Raw bytes, and so not part of the JSON form.
  std::string png;
};
RGC_FIELDS(picture, frame, blank)

struct episode {
  rgc::outcome outcome = outcome::timeout;
  int frames = 0;
  int actions = 0;
  /// Of every observation, in order.
  std::string digest;
  /// The same, up to the first observation after the opening. Empty if it ended sooner.
  std::string opening_digest;
  /// Whether the game tells its state at all, by the bridge, another tool's hooks or a probe.
  bool observable = true;
  json first_state = json::object();
  json final_state = json::object();
  std::optional<rgc::fault> fault;
  input_record inputs;
  /// The first 10,000. After those, a watched event is kept once in a frame, and any other ever
  /// more seldom.
  std::vector<game_event> events;
  /// How many more there were of each name.
  std::map<std::string, int> events_left_out;
  std::vector<sample> samples;
  std::optional<movement> last_move;
  /// If the request keeps them: every observation as JSON, up to 8 MiB of them.
  std::vector<std::string> states;
  std::vector<picture> pictures;
  /// Whether it was played without its pictures, because taking them killed the engine.
  bool lacks_pictures = false;
  /// What the game asked for in vain during the job: network addresses, and paths in its folder.
  std::vector<std::string> missing;
  /// For how long it kept its engine busy, with any build or launch that it needed. The host
  /// measures this, so it is not part of the JSON form.
  double engine_seconds = 0;
};
RGC_FIELDS(episode, outcome, frames, actions, digest, opening_digest, observable, first_state,
           final_state, fault, inputs, events, events_left_out, samples, last_move, states,
           pictures, lacks_pictures, missing)

} // namespace rgc
