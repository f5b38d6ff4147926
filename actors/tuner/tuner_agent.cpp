#include "actors/tuner/tuner_agent.hpp"

#include "actors/tuner/tuner_review.hpp"
#include "messages/report.hpp"

#include <fmt/ranges.h>

namespace rgc {
namespace {

json read_input(const agent_call& call, const std::string& name) {
  return json::parse(read_file(call.folder / "inputs" / name));
}

std::vector<target> targets_in(const json& statistics) {
  std::vector<target> targets;
  for (const auto& each : statistics.at("targets").get<std::vector<target_report>>())
    targets.push_back({each.name, each.band[0], each.band[1]});
  return targets;
}

agent_reply plan_balancing(const agent_call& call) {
  const auto statistics = read_input(call, "evidence/statistics.json");
  const auto report = statistics.get<play_report>();
  if (report.faulty_episodes() == report.episodes())
    return {.problem =
                fmt::format("every episode ends in a {} (seed {}: {}), which the tuner cannot mend",
                            name_of(report.findings.at(0).kind),
                            number_of(report.findings.at(0).seed), report.findings.at(0).message)};
  std::vector<std::string> aims;
  for (const auto& each : report.targets)
    if (each.result != target_result::met)
      aims.push_back(fmt::format("{}{} into [{}, {}]", each.name,
                                 each.value ? fmt::format(" from {:.3g}", *each.value) : "",
                                 each.band[0], each.band[1]));
  json answer = plan{.hypothesis = fmt::format("Changing the declared numbers brings {}.",
                                               fmt::join(aims, " and ")),
                     .balance = targets_in(statistics)};
  return {std::move(answer)};
}

agent_reply keep_policy(const agent_call& call) {
  return {json{{"profiles", read_input(call, "profiles.json")},
               {"tests", json::array()},
               {"notes", "The policy is unchanged."}}};
}

agent_reply derive_rubric() {
  json answer = rubric{"any",
                       "the personas that the targets name",
                       {{"pacing", "Measured play lies inside every target's band.", 1}}};
  return {std::move(answer)};
}

agent_reply judge(const agent_call& call) {
  const auto verdict = compare_to_targets(targets_in(read_input(call, "A/statistics.json")),
                                          read_input(call, "A/samples.json").get<target_samples>(),
                                          read_input(call, "B/samples.json").get<target_samples>());
  return {json{{"winner", verdict.winner},
               {"comparison", verdict.reasoning},
               {"cited_in_a", {"inputs/A/samples.json"}},
               {"cited_in_b", {"inputs/B/samples.json"}},
               {"issues", json::array()},
               {"inferred_preferences", json::array()}}};
}

agent_reply reply_to(const agent_call& call) {
  switch (call.role) {
  case role::designer:
    return plan_balancing(call);
  case role::player:
    return keep_policy(call);
  case role::reviewer:
    return call.task == "rubric" ? derive_rubric() : judge(call);
  case role::builder:
    break;
  }
  return {.problem = "the tuner only changes declared numbers, and cannot build what a plan asks; "
                     "choose another agent for the builder"};
}

class tuner_agent : public agent {
public:
  agent_reply answer(const agent_call& call, const std::stop_token&) override {
    auto reply = reply_to(call);
    reply.usage = {0, 0, 0, 0.0};
    if (const auto objection = reply.answer ? call.objection(*reply.answer) : std::nullopt)
      return {.problem = *objection, .usage = reply.usage};
    return reply;
  }
};

} // namespace

std::unique_ptr<agent> make_tuner_agent() {
  return std::make_unique<tuner_agent>();
}

} // namespace rgc
