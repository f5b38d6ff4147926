#include "actors/remote/lending.hpp"
#include "engines/agents/provider/patience.hpp"
#include "runtime/run_host.hpp"
#include "runtime/settings/setting_sources.hpp"
#include "runtime/stop_signal.hpp"

#include <unistd.h>

namespace rgc {
namespace {

constexpr std::chrono::seconds redial_pause{2};

std::string own_worker_name() {
  std::array<char, 256> host{};
  ::gethostname(host.data(), host.size() - 1);
  return fmt::format("{}/{}", host.data(), ::getpid());
}

/// Whatever can change an episode is the host's to say.
loan loan_on(const worker_terms& terms, host_settings own) {
  own.engines.memory_mb = terms.memory_mb;
  own.engines.hang_seconds = terms.hang_seconds;
  worker_offer offer{own_worker_name(), engine_build(), jobs_of(own)};
  for (const auto kind : all_of_enum<engine_kind>()) {
    try {
      if (terms.engines.contains(name_of(kind)))
        offer.engines.emplace(name_of(kind), probe_engine(kind, own.engines));
    } catch (const user_facing_error& error) {
      offer.engines.emplace(name_of(kind), fmt::format("unusable ({})", error.what()));
    }
  }
  return {offer, engines_of(own)};
}

void serve_host(const arguments& given, const std::stop_token& stop) {
  const auto settings = settings_from(given).host;
  const auto address = given.text("ADDRESS");
  const std::chrono::seconds patience{given.count("--give-up", std::numeric_limits<int>::max())};
  tls_tunnels tunnels{tunnel_end::worker, given.text("--certificate")};
  progress display;
  if (given.has("--log"))
    display.log_to(given.text("--log"));
  job_unpacker unpacker{4 + 2 * static_cast<std::size_t>(jobs_of(settings))};
  std::string last_news;
  const auto say = [&](const std::string& news) {
    if (std::exchange(last_news, news) != news)
      display.line(news);
  };
  const lending_plan plan{
      .prepare = [&](const worker_terms& terms) { return loan_on(terms, settings); },
      .on_joined =
          [&] {
            say(fmt::format("Joined {}", address));
            display.activity("playing for " + address);
          },
      .meter = display.meter()};
  for (auto until = deadline_in(patience);; sleep_for(redial_pause, stop)) {
    display.activity("waiting for " + address);
    try {
      lend_machine(tunnels.connect(address, stop), plan, unpacker, stop);
      say(fmt::format("The connection to {} has ended", address));
      until = deadline_in(patience);
    } catch (const unreachable& error) {
      say(fmt::format("Cannot reach {}: {}", address, error.what()));
    }
    if (std::chrono::steady_clock::now() >= until)
      return;
  }
}

exit_status lend_this_machine(const arguments& given) {
  if (!given.has("--certificate"))
    throw input_error(
        "'rgc worker' needs --certificate, the worker.pem that 'rgc certificates' makes");
  catch_stop_signals();
  const std::stop_source stopping;
  const std::jthread signal_watch{[stopping](const std::stop_token& over) {
    while (!stop_was_signalled() && !over.stop_requested())
      std::this_thread::sleep_for(std::chrono::milliseconds{100});
    stopping.request_stop();
  }};
  try {
    serve_host(given, stopping.get_token());
  } catch (const interrupted&) {
    fmt::print(stderr, "Stopped; the host deals this worker's jobs again.\n");
  }
  return exit_status::done;
}

} // namespace

command worker_command() {
  return {"worker",
          "Lend this machine to a run or a batch, to play its games",
          {{"ADDRESS", "", "The HOST:PORT at which it listens"},
           {"--certificate", "FILE", "The worker.pem that 'rgc certificates' made"},
           {"--give-up", "SECONDS", "End after this long without a host (default: keep trying)"},
           jobs_option,
           log_option,
           config_option,
           set_option},
          lend_this_machine};
}

} // namespace rgc
