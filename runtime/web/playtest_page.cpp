#include "runtime/web/playtest_page.hpp"

#include "runtime/display/insight_text.hpp"
#include "runtime/display/report_text.hpp"
#include "runtime/display/terminal.hpp"
#include "runtime/web/carried_page.hpp"
#include "runtime/web/report_view.hpp"

namespace rgc {
namespace {

json finding_on_page(const documented_finding& found, const std::string& command) {
  constexpr std::size_t most_steps_listed = 300;
  json shown = found.what;
  shown.update({{"folder", found.folder},
                {"occurrence", occurrence_text(found.what, found.by_explorer)},
                {"steps", inputs_text(found.how.inputs, most_steps_listed)},
                // The page is read elsewhere, and the command's paths start here.
                {"command", fmt::format("cd {} && {}", shell_word(fs::current_path()), command)}});
  return shown;
}

} // namespace

std::string playtest_page(const finished_playtest& done, const std::string& name,
                          const std::vector<std::string>& commands) {
  constexpr std::size_t most_episodes_listed = 5000;
  carried_page page;
  auto episodes = done.played.summaries();
  // Personas follow each other, so an even choice keeps all of them.
  if (const auto every = episodes.size() / most_episodes_listed + 1; every > 1)
    std::erase_if(episodes, [&](const auto& each) { return number_of(each.seed) % every != 0; });
  json findings = json::array();
  for (const auto& found : done.result.findings)
    findings.push_back(finding_on_page(found, commands.at(findings.size())));
  page.add("runs", {{"playtest",
                     {{"name", name},
                      {"viewport", done.played.plan.game.viewport},
                      {"findings", std::move(findings)},
                      {"side",
                       {{"name", "playtest"},
                        {"report", report_view(done.result.report)},
                        {"evidence", "evidence"},
                        {"episodes", "episodes"}}}}}});
  page.add("runs/playtest/blobs/episodes", json_text(episodes));
  for (const auto& [path, content] : done.result.evidence)
    page.add_file("runs/playtest/files/evidence/" + path, content);
  return std::move(page.html);
}

} // namespace rgc
