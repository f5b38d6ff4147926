#include "runtime/playtest_output.hpp"

#include "actors/playtest/trajectories.hpp"
#include "messages/errors.hpp"
#include "runtime/display/charts.hpp"
#include "runtime/display/insight_text.hpp"
#include "runtime/display/report_text.hpp"
#include "runtime/display/terminal.hpp"
#include "runtime/folder_checks.hpp"

#include <fstream>

namespace rgc {
namespace {

void write_episodes(std::ostream& out, const rollouts& played) {
  out << '[';
  for (const auto& each : played.episodes) {
    json entry = each.summary;
    entry["game_seed"] = each.game_seed;
    entry["final_state"] = played.record_of(each).final_state;
    out << (&each == &played.episodes.front() ? "" : ",") << json_text(entry);
  }
  out << ']';
}

std::string reproduction_text(const reproduction& how, const std::string& command) {
  constexpr std::size_t most_steps_printed = 12;
  return fmt::format("    after {} (from {} step{} to {})\n    to reproduce: {}\n",
                     inputs_text(how.inputs, most_steps_printed), how.original_steps,
                     how.original_steps == 1 ? "" : "s", how.inputs.steps.size(),
                     printable(command));
}

fs::path trajectory_file(const fs::path& out, const played_episode& each) {
  return out / fmt::format("trajectories/{}-{}.jsonl", name_of(each.summary.persona),
                           number_of(each.summary.seed));
}

/// A soft lock is found only after its episode has been written.
void mark_locked_trajectories(const rollouts& played, const fs::path& out) {
  for (const auto& each : played.episodes)
    if (const auto file = trajectory_file(out, each); each.summary.fault == finding_kind::soft_lock)
      write_file(file, with_ending(read_file(file), played.record_of(each), each.summary.outcome));
}

} // namespace

void prepare_playtest_folder(const fs::path& out) {
  if (fs::exists(out / "playtest.json"))
    for (const auto* part :
         {"episodes", "faults", "trajectories", "charts", "insight.json", "report.html"})
      remove_tree(out / part);
  else
    require_new_or_empty("--out", out);
  fs::create_directories(out);
}

void write_trajectories_to(const fs::path& out, rollouts& played) {
  played.on_episode = [out](const rollouts& all, const played_episode& each,
                            const episode& record) {
    write_file(trajectory_file(out, each), trajectory_of(all, each, record));
  };
}

void write_playtest_folder(const finished_playtest& done, const fs::path& out) {
  // A link that was left there must not be followed.
  fs::remove(out / "playtest.json");
  std::ofstream report{out / "playtest.json"};
  write_playtest_json(report, done);
  if (!report)
    throw host_fault("cannot write {}", (out / "playtest.json").string());
  for (const auto& [name, content] : done.result.evidence)
    write_file(out / name, content);
  for (const auto& [name, content] : charts_of(done.result, done.played.summaries()))
    write_file(out / "charts" / name, content);
  mark_locked_trajectories(done.played, out);
  if (done.explored)
    mark_locked_trajectories(*done.explored, out);
}

void write_playtest_json(std::ostream& out, const finished_playtest& done) {
  json report = done.result.report;
  report["complete"] = done.is_complete;
  report["insight"] = done.result.insight;
  for (std::size_t index = 0; index < done.result.findings.size(); ++index) {
    report["findings"][index]["reproduction"] = done.result.findings[index].how;
    report["findings"][index]["folder"] = done.result.findings[index].folder;
  }
  auto text = json_text(report);
  text.back() = ',';
  out << text << R"("episodes":)";
  write_episodes(out, done.played);
  if (done.explored) {
    out << R"(,"explorer_episodes":)";
    write_episodes(out, *done.explored);
  }
  out << "}\n" << std::flush;
}

std::string conclusions_text(const playtest_result& result,
                             const std::vector<std::string>& commands, const fs::path& out) {
  auto text =
      insight_text(result.insight) + (result.findings.empty() ? "No findings.\n" : "Findings:\n");
  for (std::size_t index = 0; index < result.findings.size(); ++index) {
    const auto& found = result.findings[index];
    text += finding_text(found.what, found.by_explorer) +
            reproduction_text(found.how, commands.at(index));
  }
  if (!out.empty())
    text +=
        printable(fmt::format("Trajectories, frames and charts are in {}; open {} in a browser\n",
                              out.string(), (out / "report.html").string()));
  return text;
}

} // namespace rgc
