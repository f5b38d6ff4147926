#include "runtime/run_host.hpp"

#include "runtime/spool.hpp"
#include "runtime/stop_signal.hpp"

#include <sched.h>
#include <sys/resource.h>

namespace rgc {
namespace {

constexpr std::chrono::milliseconds host_tick{100};
/// Spools are polled, since a run's folder may be on another machine's disk. Of many runs, only a
/// few are visited at each tick, so that waiting stays nearly free.
constexpr std::size_t spools_per_tick = 5;

/// Each run holds a dozen, and the usual soft limit is 1,024.
void allow_all_descriptors() {
  rlimit limit{};
  ::getrlimit(RLIMIT_NOFILE, &limit);
  constexpr rlim_t plenty = 65'536;
  limit.rlim_cur = std::max(limit.rlim_cur, std::min(limit.rlim_max, plenty));
  ::setrlimit(RLIMIT_NOFILE, &limit);
}

} // namespace

int jobs_of(const host_settings& host) {
  cpu_set_t allowed;
  if (host.jobs > 0)
    return host.jobs;
  return ::sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

engine_factory engines_of(const host_settings& host) {
  return [options = host.engines] { return make_game_engine(options); };
}

std::unique_ptr<studio> open_studio(const host_settings& host) {
  return std::make_unique<studio>(jobs_of(host), engines_of(host));
}

run_host::run_host(host_settings settings, const arguments& given)
    : settings_(std::move(settings)) {
  const bool listens = given.has("--listen");
  if (listens && !given.has("--certificate"))
    throw input_error("--listen needs --certificate, the host.pem that 'rgc certificates' makes");
  for (const auto* option : {"--certificate", "--remote-only"})
    if (given.has(option) && !listens)
      throw input_error("{} needs --listen HOST:PORT, where workers can join", option);
  if (listens) {
    tunnels_ = std::make_unique<tls_tunnels>(tunnel_end::host, given.text("--certificate"));
    address_ = tunnels_->listen(given.text("--listen"));
  }
  if (given.has("--log"))
    display.log_to(given.text("--log"));
  allow_all_descriptors();
  actors_ = std::make_unique<studio>(given.has("--remote-only") ? 0 : jobs_of(settings_),
                                     engines_of(settings_), listens);
}

run_order run_host::order_for(const std::string& folder, std::shared_ptr<journal> log) const {
  auto shop = std::make_shared<workshop>(folder, log->blobs());
  shop->engines = settings_.engines;
  shop->workers = jobs_of(settings_);
  return {.folder = folder,
          .log = std::move(log),
          .shop = std::move(shop),
          .on_event = [](const run_state&, const event&) {},
          .on_stage = [](const run_state&, stage) {}};
}

void run_host::probe(engine_kind kind) {
  if (versions_.contains(name_of(kind)) || engine_faults_.contains(kind))
    return;
  try {
    versions_.emplace(name_of(kind), probe_engine(kind, settings_.engines));
  } catch (const user_facing_error& error) {
    engine_faults_[kind] = error.what();
  }
}

void run_host::add(run_order order, run_state state) {
  catch_stop_signals();
  if (const auto kind = state.settings.game.engine; !state.ended) {
    // Nothing is spent on a game that could not then be played.
    probe(kind);
    if (engine_faults_.contains(kind))
      order.log->append(encode_event(run_ended{end_cause::host_fault, engine_faults_[kind]}));
  }
  auto progress = std::make_unique<progress_writer>(order.folder, order.meter);
  runs_.push_back({std::move(order), std::move(state), std::move(progress)});
}

void run_host::stop_all(const std::string& reason) {
  for (auto& run : runs_)
    run.ending = run_ended{end_cause::asked, reason};
}

void run_host::admit_workers() {
  const auto say = [this](const std::string& news) {
    if (!closing_)
      display.line(news);
  };
  const worker_terms terms{versions_, settings_.engines.memory_mb, settings_.engines.hang_seconds};
  tunnels_->accept(actors_->open_reception(terms, say), say);
  say(fmt::format("Workers can join at {}", address_));
}

void run_host::pass_on_messages(hosted_run& run) {
  const auto& folder = run.order.folder;
  try {
    drain_spool(folder, run.order.log->blobs(),
                [&](const event& fact) { return actors_->tell(folder, fact); });
  } catch (const std::exception& error) {
    // It is this run's trouble alone.
    run.ending = run_ended{end_cause::host_fault, error.what()};
  }
}

ended_run run_host::conclude(hosted_run run) {
  ended_run ended{run.order.folder, run.order.log, std::move(run.state_at_start),
                  run.outcome.get().host_fault};
  try {
    fold_onward(ended.state, *ended.log);
    const auto& round = ended.state.round;
    run.order.shop->keep_only_call(round && round->call ? round->call->key : "");
  } catch (const std::runtime_error& error) {
    if (ended.fault.empty())
      ended.fault = error.what();
  }
  return ended;
}

void run_host::carry_on(const std::function<void(const ended_run&)>& on_end,
                        const std::function<void()>& on_tick) {
  if (tunnels_ && !versions_.empty())
    admit_workers();
  for (auto& run : runs_)
    run.outcome = actors_->start(run.order);
  for (bool signalled = false; !runs_.empty();) {
    runs_.front().outcome.wait_for(host_tick);
    if (stop_was_signalled() && !std::exchange(signalled, true))
      stop_all("it was interrupted");
    on_tick();
    for (std::size_t count = std::min(runs_.size(), spools_per_tick); count > 0; --count) {
      pass_on_messages(runs_.front());
      runs_.splice(runs_.end(), runs_, runs_.begin());
    }
    for (auto run = runs_.begin(); run != runs_.end();) {
      run->progress->update();
      if (run->ending && actors_->tell(run->order.folder, *run->ending))
        run->ending.reset();
      if (run->outcome.wait_for(std::chrono::seconds{0}) == std::future_status::ready) {
        on_end(conclude(std::move(*run)));
        run = runs_.erase(run);
      } else {
        ++run;
      }
    }
  }
  closing_ = true;
  tunnels_.reset();
  actors_.reset();
  display.close();
}

} // namespace rgc
