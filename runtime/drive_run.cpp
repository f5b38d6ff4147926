#include "runtime/drive_run.hpp"

#include "runtime/display/event_text.hpp"
#include "runtime/display/run_status.hpp"
#include "runtime/display/terminal.hpp"

namespace rgc {

exit_status drive_run(run_host& host, const std::string& folder,
                      const std::shared_ptr<journal>& log, bool as_json) {
  auto& display = host.display;
  const auto before = replay(*log);
  auto order = host.order_for(folder, log);
  order.on_event = [&display](const run_state&, const event& fact) {
    if (is_news(fact))
      display.line((std::holds_alternative<round_started>(fact) ? "" : "  ") + event_text(fact));
  };
  order.on_stage = [&display](const run_state& state, stage work) {
    display.activity(stage_text(state, work));
  };
  order.meter = display.meter();
  if (!before.ended)
    display.line(fmt::format("Run folder: {}", folder));
  host.add(std::move(order), before);
  ended_run run;
  host.carry_on([&](const ended_run& ended) { run = ended; });
  if (!run.fault.empty())
    throw host_fault("{}. Once that is mended, 'rgc resume {}' carries on", run.fault,
                     shell_word(folder));
  if (!before.ended)
    display.line("");
  print_status(folder, run_story{run.log}, as_json);
  const auto& end = *run.state.ended;
  if (end.cause == end_cause::host_fault)
    throw host_fault("{}", end.reason);
  return standing_of(run.state, false).state == "failed" ? exit_status::found_fault
                                                         : exit_status::done;
}

} // namespace rgc
