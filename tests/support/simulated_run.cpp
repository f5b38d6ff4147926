#include "tests/support/simulated_run.hpp"

#include "actors/rules/promotion.hpp"
#include "messages/schema.hpp"

namespace rgc::testing {
namespace {

struct function_agent : agent {
  explicit function_agent(
      std::function<agent_reply(const agent_call&, const std::stop_token&)> reply)
      : reply(std::move(reply)) {}
  agent_reply answer(const agent_call& call, const std::stop_token& stop) override {
    return reply(call, stop);
  }
  std::function<agent_reply(const agent_call&, const std::stop_token&)> reply;
};

json usual_answer(const agent_call& call) {
  if (call.role == role::designer)
    return plan{.hypothesis = "more coins", .changes = {"add a coin"}};
  if (call.role == role::player) {
    write_file(call.folder / "workspace/policy.js", "class Policy {}");
    return {{"profiles", json::array()}, {"tests", json::array()}, {"notes", ""}};
  }
  if (call.role == role::reviewer)
    return call.task == "rubric"
               ? json(rubric{"arcade"})
               : simulated_run::vote_for(simulated_run::side_with_more_coins(call));
  const auto round = json::parse(read_file(call.folder / "request.json")).at("round").get<int>();
  write_file(call.folder / "workspace/index.html", "");
  simulated_run::edit_game(call, {{"coins", round + 1}});
  return {{"summary", "built"}, {"notes_for_player", ""}, {"tunable", json::array()}};
}

} // namespace

simulated_run::simulated_run() {
  settings.brief = "a test";
  settings.rounds = 1;
  settings.play.episodes = 20;
  settings.assets.kit = false;
  // The target puts the number of coins into the bundles.
  settings.targets = {{"expert.coins.median", 0, 1000}};
  for_each_field(settings.agents,
                 [](const char*, agent_choice& choice) { choice.agent = "scripted"; });
}

json simulated_run::input(const agent_call& call, const std::string& name) {
  return json::parse(read_file(call.folder / "inputs" / name));
}

void simulated_run::edit_game(const agent_call& call, const json& changes) {
  const auto file = call.folder / "workspace/game.json";
  auto content = fs::exists(file) ? json::parse(read_file(file)) : json::object();
  content.update(changes);
  write_file(file, content.dump());
}

json simulated_run::vote_for(const std::string& winner) {
  return {{"winner", winner},
          {"reasoning", "scripted"},
          {"cited_in_a", {"inputs/A/statistics.json"}},
          {"cited_in_b", {"inputs/B/statistics.json"}},
          {"issues", json::array()},
          {"inferred_preferences", json::array()}};
}

std::string simulated_run::side_with_more_coins(const agent_call& call) {
  const auto coins = [&](const std::string& side) {
    return input(call, side + "/samples.json").at("expert.coins.median").at(0);
  };
  return coins("A") > coins("B") ? "A" : "B";
}

agent_reply simulated_run::reply_to(const agent_call& call, const std::stop_token& stop) {
  stop_of_call = stop;
  calls.push_back(call.task);
  auto answer = usual_answer(call);
  if (script.contains(call.task))
    script[call.task](call, answer);
  if (const auto objection = call.objection(answer))
    return {.problem = *objection, .usage = usage_of_call};
  return {answer, "", usage_of_call};
}

void simulated_run::begin() {
  log_ = std::make_shared<journal>(folder_->path(), open_as::owner);
  blobs_ = log_->blobs();
  run_started start{.format = run_format, .settings = settings, .rules = rules_version};
  start.supplies = put_tree(*blobs_, {});
  if (game) {
    start.game = put_tree(
        *blobs_, {{"index.html", {blobs_->put("")}}, {"game.json", {blobs_->put(game->dump())}}});
    start.kit.policy = stored_script{"policy.js", blobs_->put(policy)};
  }
  if (!settings.prompts.empty())
    start.prompts = put_tree(*blobs_, snapshot(*blobs_, settings.prompts));
  log_->append(encode_event(start));
}

run_state simulated_run::carry_on() {
  if (log_)
    log_->append(encode_event(run_resumed{settings, "", rules_version}));
  else
    begin();
  const auto shop = std::make_shared<workshop>(folder_->path(), *blobs_);
  shop->make_agent = [this](const agent_choice& choice) -> std::unique_ptr<agent> {
    return is_tuner(choice)
               ? agent_for(choice)
               : std::make_unique<function_agent>(std::bind_front(&simulated_run::reply_to, this));
  };
  const run_order order{.folder = "run",
                        .log = log_,
                        .shop = shop,
                        .on_event =
                            [&](const run_state&, const event& fact) {
                              if (on_event)
                                on_event(fact);
                            },
                        .on_stage = [](const run_state&, stage) {},
                        .step_deadline = step_deadline};
  const auto outcome = drive ? drive(order, engines) : drive_in_studio(order);
  if (!outcome.host_fault.empty())
    throw std::runtime_error(outcome.host_fault);
  return replay(*log_);
}

run_outcome simulated_run::drive_in_studio(const run_order& order) {
  studio actors{2, engines};
  running_ = &actors;
  auto outcome = actors.start(order).get();
  // Every test thus holds the events that it causes to their schema.
  static const json schema{{"items", {{"oneOf", schema_named("event")["oneOf"]}}},
                           {"definitions", schema_named("event")["definitions"]}};
  if (const auto violation = schema_violation(schema, events()))
    throw std::runtime_error("an event breaks schemas/event.json: " + *violation);
  return outcome;
}

bool simulated_run::has_receipt(const std::string& key) const {
  const auto receipts = events_of(call_received::tag);
  return std::ranges::any_of(receipts, [&](const json& each) { return each.at("key") == key; });
}

std::vector<json> simulated_run::events() const {
  std::vector<json> all;
  log_->for_each([&](const journal_entry& entry) { all.push_back(entry.event); });
  return all;
}

std::vector<json> simulated_run::events_of(const std::string& type) const {
  auto all = events();
  std::erase_if(all, [&](const json& each) { return each.at("type") != type; });
  return all;
}

void simulated_run::crash_after(std::size_t count) {
  auto kept = events();
  kept.resize(count);
  restore(kept);
}

void simulated_run::restore(const std::vector<json>& events) {
  log_.reset();
  if (auto earlier = std::exchange(folder_, std::make_unique<scratch_folder>()); !first_folder_)
    first_folder_ = std::move(earlier);
  log_ = std::make_shared<journal>(folder_->path(), open_as::owner);
  for (const auto& each : events)
    log_->append(each);
  calls.clear();
}

std::vector<verdict> verdicts_of(const run_state& state) {
  std::vector<verdict> verdicts;
  verdicts.reserve(state.history.size());
  for (const auto& record : state.history)
    verdicts.push_back(record.verdict);
  return verdicts;
}

} // namespace rgc::testing
