#include "runtime/web/playtest_page.hpp"

#include "runtime/web/carried_page.hpp"
#include "runtime/web/report_view.hpp"

namespace rgc {

std::string playtest_page(const finished_playtest& done, const std::string& name) {
  constexpr std::size_t most_episodes_listed = 5000;
  carried_page page;
  auto episodes = done.played.summaries();
  // Personas follow each other, so an even choice keeps all of them.
  if (const auto every = episodes.size() / most_episodes_listed + 1; every > 1)
    std::erase_if(episodes, [&](const auto& each) { return number_of(each.seed) % every != 0; });
  json folders = json::array();
  for (const auto& found : done.result.findings)
    folders.push_back(found.folder);
  page.add("runs", {{"playtest",
                     {{"name", name},
                      {"viewport", done.played.plan.game.viewport},
                      {"finding_folders", std::move(folders)},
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
