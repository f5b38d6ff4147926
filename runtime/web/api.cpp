#include "runtime/web/api.hpp"

#include "messages/text.hpp"
#include "runtime/steering.hpp"
#include "runtime/web/human_play.hpp"
#include "runtime/web/inbox_view.hpp"
#include "runtime/web/run_view.hpp"

#include <fmt/ranges.h>

#include <span>

namespace rgc {
namespace {

/// For content that is named by its hash, or by a name that is never used again.
http_response lasting(http_response response) {
  response.headers["cache-control"] = "private, max-age=86400, immutable";
  return response;
}

int whole_number_at(const json& body, std::string_view name) {
  const auto number = amount_at(body, name);
  if (!number || *number > largest_seed)
    throw input_error("the request needs a whole number as its {}", name);
  return static_cast<int>(*number);
}

seed seed_in(const json& body) {
  return seed{static_cast<std::uint32_t>(whole_number_at(body, "seed"))};
}

std::string blob_or_not_found(const blob_store& blobs, const blob_id& id) {
  auto content = blobs.find(id);
  if (!content)
    throw not_found("the run does not hold that; 'rgc gc' drops the pictures of old rounds");
  return std::move(*content);
}

} // namespace

bool api_call::matches(std::string_view pattern) const {
  std::size_t index = 0;
  for (const auto& part : fs::path{pattern}) {
    if (part == "**")
      return index < path.size();
    if (index == path.size() || (part != "*" && part != path[index]))
      return false;
    ++index;
  }
  return index == path.size();
}

std::string api_call::rest(std::size_t first) const {
  return fmt::to_string(fmt::join(std::span{path}.subspan(first), "/"));
}

dashboard_api::dashboard_api(const fs::path& root, const std::string& bound_address,
                             host_settings host)
    : host_(std::move(host)), shelf_(root), arcade_(bound_address, host_) {}

http_response dashboard_api::answer(const api_call& call) {
  const auto& path = call.path;
  if (call.gets("runs"))
    return json_reply(shelf_.cards());
  if (call.gets("runs/**"))
    return read_run(call, path[1]);
  if (call.posts("runs/*/*"))
    return json_reply(act_on_run(call, path[1]));
  if (call.gets("windows/*"))
    return json_reply({{"is_open", arcade_.is_open(path[1])}});
  if (call.gets("films/*"))
    return json_reply(films_.at(path[1])->progress());
  if (call.gets("films/*/trajectory"))
    return file_reply("", films_.at(path[1])->trajectory());
  if (call.gets("films/*/pictures/*"))
    return lasting(file_reply(".png", films_.at(path[1])->picture(path[3])));
  if (call.matches("ballots/**"))
    return json_reply(act_on_ballot(call));
  throw unknown_address();
}

ballot_paper dashboard_api::ballot_named(const std::string& name) {
  return shelf_.with_story(run_of_ballot(name),
                           [&](const run_story& story) { return ballot_paper{name, story}; });
}

json dashboard_api::open_ballot(const api_call& call, const std::string& run) {
  const auto round = value_at(call.body, "round").is_null()
                         ? std::nullopt
                         : std::optional{whole_number_at(call.body, "round")};
  return {{"ballot", shelf_.with_story(run, [&](const run_story& story) {
             return draw_ballot(run, story, round);
           })}};
}

json dashboard_api::act_on_ballot(const api_call& call) {
  const auto& name = call.path[1];
  const auto run = run_of_ballot(name);
  if (call.gets("ballots/*"))
    return {{"is_cast", ballot_named(name).is_cast}};
  if (call.posts("ballots/*")) {
    const std::scoped_lock lock{journalling_};
    return ballot_named(name).cast(*shelf_.log_of(run), call.body);
  }
  const auto paper = ballot_named(name);
  if (call.posts("ballots/*/*/play"))
    return start_play(call, run, paper.side(call.path[2]), paper.chance);
  if (!call.posts("ballots/*/*/episodes"))
    throw unknown_address();
  // Recorded play is listed with its round, which would tell the voter which side is newer.
  if (!paper.is_cast)
    throw input_error("play is recorded once the vote is cast");
  return record_play(call, run, paper.side(call.path[2]).version, paper.chance);
}

json dashboard_api::record_play(const api_call& call, const std::string& run,
                                const version_id& version, seed chance) {
  const auto log = shelf_.log_of(run);
  if (!log->blobs().contains({version.hex}))
    throw not_found("the run has no such version");
  const auto played = recorded_episode(call.body);
  const std::scoped_lock lock{journalling_};
  const auto state = shelf_.with_story(run, [](const run_story& story) { return story.state(); });
  const auto [fact, trajectory] = play_event(state, version, chance, played);
  if (std::ranges::count(state.people.plays, fact.id, &person_played::id) == 0)
    deliver(*log, fact, trajectory);
  return json::object();
}

http_response dashboard_api::read_run(const api_call& call, const std::string& run) {
  const auto& path = call.path;
  if (call.gets("runs/*")) {
    // The stamp is taken first, so that it is never newer than what it stands for.
    const auto stamp = shelf_.stamp_of(run);
    if (stamp == call.known_stamp)
      return json_reply(nullptr);
    auto view = shelf_.with_story(
        run, [](const run_story& story) { return run_overview(story, story.log().folder()); });
    view.update({{"id", run}, {"name", shelf_.name_of(run)}, {"stamp", stamp}});
    return json_reply(view);
  }
  if (call.gets("runs/*/rounds/*")) {
    const int round = whole_number_at({{"round", number_in(path[3])}}, "round");
    return json_reply(
        shelf_.with_story(run, [&](const run_story& story) { return round_view(story, round); }));
  }
  if (call.gets("runs/*/files/*/**"))
    return lasting(stored_file(run, {path[3]}, call.rest(4)));
  const auto log = shelf_.log_of(run);
  if (call.gets("runs/*/blobs/*"))
    return lasting(file_reply("", blob_or_not_found(log->blobs(), {path[3]})));
  if (call.gets("runs/*/diff/*/*"))
    return lasting(file_reply("", shelf_.with_story(path[1], [&](const run_story& story) {
      return diff_view(story, path[3], path[4]);
    })));
  if (call.gets("runs/*/call"))
    return json_reply(call_view(log->folder()));
  if (call.gets("runs/*/call/**"))
    return file_reply(path.back(), call_file(log->folder(), call.rest(3)));
  throw unknown_address();
}

http_response dashboard_api::stored_file(const std::string& run, const tree_id& tree,
                                         const std::string& name) {
  const auto blobs = shelf_.log_of(run)->blobs();
  const auto files = blobs.contains({tree.hex}) ? get_tree(blobs, tree) : file_tree{};
  const auto found = files.find(name);
  if (found == files.end())
    throw not_found("the run has no file {} there", name);
  return file_reply(name, blob_or_not_found(blobs, found->second.blob));
}

edition dashboard_api::side_of(const api_call& call, const std::string& run) {
  return shelf_.with_story(
      run, [&](const run_story& story) { return side_named(story, text_at(call.body, "side")); });
}

json dashboard_api::act_on_run(const api_call& call, const std::string& run) {
  const auto& action = call.path[2];
  if (action == "play") {
    const auto side = side_of(call, run);
    const seed chance{random_below(largest_seed)};
    auto opened = start_play(call, run, side, chance);
    opened["played"] = {{"version", side.version}, {"seed", chance}};
    return opened;
  }
  if (action == "episodes")
    return record_play(call, run, {text_at(call.body, "version")}, seed_in(call.body));
  if (action == "films")
    return start_film(call, run);
  if (action == "call")
    return hand_in(shelf_.log_of(run)->folder(), text_at(call.body, "key"),
                   value_at(call.body, "answer"));
  return action == "ballots" ? open_ballot(call, run) : steer(call, run);
}

json dashboard_api::steer(const api_call& call, const std::string& run) {
  const auto& action = call.path[2];
  const auto log = shelf_.log_of(run);
  if (action == "stop") {
    stop_owner(*log, "someone asked it to from the dashboard");
  } else if (action == "say") {
    deliver(*log, preference_from(text_at(call.body, "text")));
  } else if (action == "ratings") {
    if (const auto rated = rating_from(side_of(call, run).version, value_at(call.body, "ratings")))
      deliver(*log, *rated);
  } else if (const auto kind = enum_named<choice_kind>(action)) {
    const auto shown = text_at(call.body, "version");
    return make_choice(log->folder(),
                       {*kind, whole_number_at(call.body, "round"),
                        shown.empty() ? std::nullopt : std::optional{version_id{shown}}});
  } else {
    throw unknown_address();
  }
  return json::object();
}

json dashboard_api::start_play(const api_call& call, const std::string& run, const edition& version,
                               seed chance) {
  auto state = shelf_.with_story(run, [](const run_story& story) { return story.state(); });
  return arcade_.open({shelf_.log_of(run), std::move(state), version, chance}, call.who);
}

json dashboard_api::start_film(const api_call& call, const std::string& run) {
  const auto player = text_at(call.body, "persona");
  const auto who = enum_named<persona>(player);
  if (!who && player != "idle")
    throw input_error("the persona is novice, casual, expert or idle");
  const film_subject subject{seed_in(call.body), who};
  const auto version = side_of(call, run);
  const std::scoped_lock one_at_a_time{filming_};
  if (const auto earlier = newest_film_.lock())
    earlier->cut();
  const auto made = shelf_.with_story(run, [&](const run_story& story) {
    return std::make_shared<episode_film>(story.log().blobs(), story.state(), version, subject,
                                          host_);
  });
  newest_film_ = made;
  return {{"film", films_.add(made)}};
}

} // namespace rgc
