#include "engines/games/godot/godot_policy.hpp"

#include "engines/games/godot/gdscript_code.hpp"
#include "messages/text.hpp"

#include <boost/regex.hpp>

namespace rgc {
namespace {

constexpr culprit the_policy{"the policy", true};

} // namespace

godot_policy::godot_policy(const rpc::play& order, const episode_request& request,
                           policy_engine& engine, host_link& host)
    : host_(host) {
  const auto& policy = order.job.game.policy;
  if (!policy)
    throw policy_fault("there is no policy, and no inputs to play");
  if (order.outside_policy) {
    ask_outside(
        json_text({{"method", "reset"}, {"seed", request.seed}, {"profile", request.profile}}),
        true);
    return;
  }
  if (!policy->name.ends_with(".gd"))
    throw policy_fault(
        fmt::format("{} cannot play a Godot game. Write a policy.gd or a policy.py", policy->name));
  auto& godot = *(godot_ = &engine.running());
  godot.order("restart_clock", fmt::format("{},0", number_of(request.seed)));
  const auto file = godot.folder() / "policy";
  write_file(file, policy_with_own_chance(policy->source));
  godot.order("load_policy",
              fmt::format("{},{},{},{}", bridge_text(file), bridge_text("res://" + policy->name),
                          number_of(request.seed), bridge_text(request.profile)));
  if (godot.await(bridge_reply::policy_loaded, the_policy) != "true")
    throw policy_fault(policy->name + " has no func act(state: Dictionary) -> Dictionary");
}

json godot_policy::decide(const episode_record& record) {
  if (godot_ == nullptr)
    return ask_outside(R"({"method":"act","state":)" + record.state_text() + "}", false);
  const int frames = record.frames() - std::exchange(last_frame_, record.frames());
  godot_->order("ask_policy", fmt::format("{},{}", frames, bridge_text(record.state_text())));
  auto decision = parse_untrusted(godot_->await(bridge_reply::decision, the_policy));
  return decision.is_discarded() ? json{} : std::move(decision);
}

json godot_policy::ask_outside(std::string line, bool first) {
  host_.send(rpc::ask_policy{std::move(line), first});
  auto reply = std::get<rpc::policy_reply>(host_.receive());
  if (!reply.error)
    return std::move(reply.result);
  const auto end = std::min(reply.error->find('\n'), reply.error->size());
  throw episode_fault{{finding_kind::policy_error, reply.error->substr(0, end),
                       reply.error->substr(std::min(end + 1, reply.error->size()))},
                      reply.slow};
}

std::string policy_with_own_chance(const std::string& source) {
  // A definition matches first, and stays as it is.
  static const boost::regex calls{
      R"((\bfunc\s+\w+))"
      R"(|(?<![\w.])(rand[fi]|rand[fi]_range|randfn|randomize)\(|(?<![\w.])(seed)\()"
      R"(|(\.pick_random\(\))|(\.shuffle\(\))|(^class_name[ \t]+\w+[ \t]*))"};
  constexpr auto replacement = "(?1$1)(?2RgcChance.stream.$2\\()(?3RgcChance.stream.set_seed\\()"
                               "(?4.reduce\\(RgcChance.picker\\(\\)\\))"
                               "(?5.sort_custom\\(RgcChance.order\\(\\)\\))";
  return with_gdscript_replaced(source, calls, replacement) +
         fmt::format("\nconst RgcChance := preload(\"res://{}/policy_chance.gd\")\n",
                     bridge_folder);
}

} // namespace rgc
