#include "actors/audit/replaying.hpp"
#include "messages/text.hpp"
#include "runtime/display/audit_text.hpp"
#include "runtime/display/event_text.hpp"
#include "runtime/display/progress.hpp"
#include "runtime/run_folder.hpp"
#include "runtime/run_host.hpp"
#include "runtime/settings/setting_sources.hpp"
#include "store/damaged_run.hpp"

namespace rgc {
namespace {

std::optional<std::string> kept_hash(const arguments& given) {
  if (!given.has("--head"))
    return std::nullopt;
  auto hash = lower_case(std::string{trimmed(given.text("--head"))});
  if (hash.size() != journal_head{}.hash.size() ||
      hash.find_first_not_of("0123456789abcdef") != std::string::npos)
    throw input_error("--head takes all 64 digits of a hash, such as \"head\" in 'rgc status "
                      "--json', not '{}'",
                      hash);
  return hash;
}

/// The engines and their limits are the auditor's own; the run names only what to play.
void replay_in_sandbox(const arguments& given, const journal& log, audit_report& report) {
  std::optional<int> round;
  if (given.has("--round"))
    round = state_at_round(log, given).rounds_done();
  progress display;
  const auto actors = open_studio(settings_from(given).host);
  replay_evidence(log,
                  {actors->player({}, display.meter()), round,
                   [&](const run_state& state, stage work) {
                     display.line(stage_text(state, work));
                     display.activity("replaying");
                   }},
                  report);
}

void audit_folder(const arguments& given, audit_outcome& outcome) {
  const auto hash = kept_hash(given);
  const auto log = open_run(outcome.folder, open_as::reader);
  outcome.head = log->head();
  auto& report = outcome.report = audit(*log, hash);
  if (!report.failure && given.has("--game")) {
    outcome.game = match_game(*log, given.text("--game"));
    if (!outcome.game || !outcome.game->differences.empty())
      report.failure = {0, fmt::format("its history is sound, but {} is none of its versions",
                                       given.text("--game"))};
  }
  if (!report.failure && given.has("--replay"))
    replay_in_sandbox(given, *log, report);
  if (report.failure && report.failure->event != 0)
    log->read(
        [&](const journal_record& record) {
          outcome.failed_type = abridged(text_at(parse_untrusted(record.event), "type"), 40);
          return false;
        },
        report.failure->event);
}

exit_status audit_run(const arguments& given) {
  if (given.has("--round") && !given.has("--replay"))
    throw input_error("--round says which round to play again, and so needs --replay");
  if (given.has("--game") && !fs::is_directory(given.text("--game")))
    throw input_error("--game {} is not a folder", given.text("--game"));
  audit_outcome outcome{.folder = given.text("RUN")};
  try {
    audit_folder(given, outcome);
  } catch (const damaged_run& error) {
    outcome.report.failure = {error.event, error.damage};
  }
  print_audit(outcome, given.has("--json"));
  return outcome.report.failure ? exit_status::found_fault : exit_status::done;
}

} // namespace

command audit_command() {
  return {"audit",
          "Verify a run's journal, and re-derive every statistic and verdict",
          {run_parameter,
           {"--head", "HASH", "A hash that you kept, which the chain must pass through"},
           {"--replay", "", "Also play the evidence again, in the sandbox"},
           {"--round", "N", "Play only this round again"},
           {"--game", "DIR", "A shipped game, which must be one of the run's versions"},
           jobs_option,
           config_option,
           set_option,
           json_flag},
          audit_run};
}

} // namespace rgc
