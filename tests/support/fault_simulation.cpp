#include "tests/support/fault_simulation.hpp"

#include "messages/errors.hpp"
#include "messages/text.hpp"
#include "tests/support/steered_system.hpp"

#include <caf/all.hpp>

#include <random>

namespace rgc::testing {
namespace {

/// The events that do not merely record an interruption.
std::vector<json> results_in(std::vector<json> events) {
  std::erase_if(events, [](const json& each) {
    const auto type = text_at(each, "type");
    return type == run_resumed::tag || type == call_repeated::tag ||
           (type == run_ended::tag && text_at(each, "cause") != "finished");
  });
  return events;
}

enum class site { agent, engine, event };

/// The faults of one trial, each due at some visit to a site.
class saboteur {
public:
  saboteur(unsigned seed, std::map<mishap, int>& struck) : struck_(struck) {
    using enum mishap;
    const std::map<site, std::pair<unsigned, std::vector<mishap>>> choices{
        {site::agent, {4, {role_dies, answer_lost, answer_late, run_killed, process_crashes}}},
        {site::engine,
         {24,
          {worker_dies, episodes_lost, episodes_late, run_killed, pool_killed, process_crashes}}},
        {site::event, {10, {reply_repeated, run_dies, run_killed, pool_killed, process_crashes}}}};
    std::mt19937 random{seed};
    for (auto count = 1 + random() % 6; count > 0; --count) {
      const auto where = static_cast<site>(random() % choices.size());
      const auto& [span, kinds] = choices.at(where);
      const auto visit = static_cast<unsigned>(random() % span);
      due_[{where, visit}] = kinds[random() % kinds.size()];
    }
  }

  std::size_t planned() const { return due_.size(); }

  /// One life of the process.
  run_outcome drive(const run_order& order, const engine_factory& engines) {
    steered_system actors;
    actors_ = &actors;
    const auto supervisor = adopt(spawn_supervisor(actors.system, 2, engines));
    supervisor_ = supervisor->address();
    const caf::scoped_actor client{actors.system};
    client->monitor(*supervisor);
    client->send(*supervisor, order);
    client->receive([](const run_outcome&) {}, [](const caf::down_msg&) {},
                    [](const caf::error&) {},
                    caf::after(std::chrono::minutes{5}) >> [this] { stuck = true; });
    return {};
  }

  /// Returns whether the caller's reply is now late, and so may say anything.
  bool visit(site where, const event* fact = nullptr) {
    const auto kind = next_at(where);
    if (!kind)
      return false;
    const auto* waiting = where == site::agent ? "Run" : "WorkerPool";
    switch (*kind) {
    case mishap::role_dies:
    case mishap::worker_dies:
    case mishap::run_dies:
      throw std::logic_error("a simulated bug");
    case mishap::answer_lost:
    case mishap::episodes_lost:
      actors_->miss_deadlines(waiting);
      throw interrupted{};
    case mishap::answer_late:
    case mishap::episodes_late:
      actors_->miss_deadlines(waiting);
      return true;
    case mishap::reply_repeated:
      actors_->repeat_reply("Run", caf::make_message(step_result{*fact}));
      break;
    case mishap::run_killed:
      actors_->kill("Run");
      break;
    case mishap::pool_killed:
      actors_->kill("WorkerPool");
      break;
    case mishap::process_crashes:
      caf::anon_send_exit(supervisor_, caf::exit_reason::kill);
    }
    return false;
  }

  bool stuck = false;

private:
  std::optional<mishap> next_at(site where) {
    const std::scoped_lock lock{mutex_};
    const auto found = due_.find({where, visits_[where]++});
    if (found == due_.end())
      return std::nullopt;
    ++struck_[found->second];
    return found->second;
  }

  std::map<mishap, int>& struck_;
  std::map<std::pair<site, unsigned>, mishap> due_;
  std::mutex mutex_;
  std::map<site, unsigned> visits_;
  steered_system* actors_ = nullptr;
  caf::actor_addr supervisor_;
};

class sabotaged_engine final : public game_engine {
public:
  explicit sabotaged_engine(saboteur& faults) : faults_(faults) {}

  std::vector<episode> play(const play_job& job, const std::stop_token& stop) override {
    if (faults_.visit(site::engine))
      return {{.outcome = outcome::crashed, .fault = fault{.message = "a late episode"}}};
    return simulated_engine()->play(job, stop);
  }

private:
  saboteur& faults_;
};

} // namespace

fault_simulation::fault_simulation(const std::function<void(simulated_run&)>& story) {
  story(run_);
  script_ = run_.script;
  verdicts_ = verdicts_of(run_.carry_on());
  undisturbed_ = run_.events();
}

std::string fault_simulation::trial(unsigned seed) {
  const auto kept = static_cast<std::ptrdiff_t>(1 + seed % boundaries());
  run_.restore({undisturbed_.begin(), undisturbed_.begin() + kept});
  saboteur faults{seed, struck};
  std::string problem;
  run_.drive = std::bind_front(&saboteur::drive, &faults);
  run_.engines = [&] { return std::make_unique<sabotaged_engine>(faults); };
  run_.on_event = [&](const event& fact) { faults.visit(site::event, &fact); };
  for (const auto task : all_of_enum<call_task>())
    run_.script[name_of(task)] = [&](const agent_call& call, json& answer) {
      if (const std::string key = call.memory.parent_path().filename(); run_.has_receipt(key))
        problem = fmt::format("the call {} was made again after its receipt", key);
      if (script_.contains(call.task))
        script_.at(call.task)(call, answer);
      if (faults.visit(site::agent))
        answer = "a late answer";
    };
  // Every fault may end a process or a run, which its user then resumes.
  for (auto lives = faults.planned() + 1; lives > 0 && !faults.stuck; --lives)
    if (const auto end = run_.carry_on().ended; end && end->cause == end_cause::finished)
      break;
  const auto expected = results_in(undisturbed_);
  const auto found = results_in(run_.events());
  const auto [wanted, got] = std::ranges::mismatch(expected, found);
  if (faults.stuck)
    problem = "the run never ended";
  else if (wanted != expected.end() || got != found.end())
    problem = fmt::format("expected {}\nbut found {}",
                          wanted == expected.end() ? "the end" : wanted->dump(),
                          got == found.end() ? run_.events().back().dump() : got->dump());
  return problem;
}

} // namespace rgc::testing
