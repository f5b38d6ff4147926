#include "runtime/web/run_report.hpp"

#include "engines/assets/shrink_png.hpp"
#include "messages/text.hpp"
#include "runtime/web/carried_page.hpp"
#include "runtime/web/run_view.hpp"
#include "store/file_tree.hpp"

#include <limits>
#include <ranges>

namespace rgc {
namespace {

constexpr std::size_t room_for_evidence = std::size_t{20} << 20;
constexpr std::size_t room_for_diffs = std::size_t{8} << 20;
constexpr unsigned longest_side_in_report = 480;
/// As many as the page's line of versions shows.
constexpr int covers_carried = 40;
constexpr auto cover_name = "episodes/typical/frame-2.png";

/// A page shows one only where a verdict cites it.
bool is_strip(const std::string& file) {
  return file.ends_with("strip.png");
}

class report_writer {
public:
  explicit report_writer(const run_story& story) : story_(story), blobs_(story.log().blobs()) {}

  run_report_file write(const std::string& name) {
    auto overview = run_overview(story_, name);
    overview.update({{"id", "report"}, {"name", name}});
    page_.add("runs", {{"is_one_run", true}, {"runs", {{{"id", "report"}}}}});
    page_.add("runs/report", overview);
    const auto& state = story_.state();
    const auto is_cover = [](const std::string& file) { return file == cover_name; };
    std::vector<tree_id> ends;
    for (const auto* end : {"best.evidence", "first.evidence"})
      if (const auto tree = text_at(overview, end); !tree.empty())
        add_tree(ends.emplace_back(tree), is_cover, std::numeric_limits<unsigned>::max());
    for (const auto& line : overview.at("rounds"))
      if (line.contains("evidence") && line.at("round") > state.rounds_done() - covers_carried)
        add_tree(line.at("evidence").get<tree_id>(), is_cover);
    for (const auto& end : ends)
      add_tree(end, [](const std::string& file) { return !is_strip(file); });
    if (state.best)
      add_diff(state.first->version.hex, state.best->version.hex);
    run_report_file report;
    for (const int number : story_.rounds() | std::views::keys | std::views::reverse) {
      const auto view = round_view(story_, number);
      page_.add(fmt::format("runs/report/rounds/{}", number), view);
      if (evidence_bytes_ < room_for_evidence)
        add_evidence_of(view);
      else
        ++report.rounds_without_pictures;
      const auto before = text_at(view, "started_from");
      if (diff_bytes_ >= room_for_diffs)
        ++report.rounds_without_diffs;
      else if (const auto after = text_at(view, "version"); number > 0 && !after.empty())
        add_diff(before.empty() ? "nothing" : before, after);
    }
    report.html = std::move(page_.html);
    return report;
  }

private:
  void add_tree(const tree_id& tree, const std::function<bool(const std::string&)>& is_wanted,
                unsigned longest_side = longest_side_in_report) {
    for (const auto& [name, entry] : get_tree(blobs_, tree)) {
      const auto path = fmt::format("runs/report/files/{}/{}", tree.hex, name);
      if (page_.paths.contains(path) || !is_wanted(name))
        continue;
      if (const auto content = blobs_.find(entry.blob))
        evidence_bytes_ += page_.add_file(path, shrink_png(*content, longest_side));
    }
  }

  /// What a round's page shows: each side's typical episode and faults, and what was cited.
  void add_evidence_of(const json& round) {
    for (const std::string side : {"candidate", "incumbent"})
      if (const auto tree = text_at(round, side + ".evidence"); !tree.empty())
        add_tree({tree}, [](const std::string& name) {
          return !name.starts_with("episodes/") ||
                 (name.starts_with("episodes/typical/") && !is_strip(name));
        });
    for (const auto& review : round.at("reviews"))
      for (const auto& [label, list] : {std::pair{"A", "cited_in_a"}, {"B", "cited_in_b"}})
        for (const auto& cited : review.at(list)) {
          const auto name = cited.get<std::string>();
          const bool is_picture = name.ends_with(".png");
          const auto* own =
              review.at("candidate_label") == label ? "candidate_evidence" : "opponent_evidence";
          add_tree({text_at(review, is_picture ? own : "folder")},
                   [&, label = label](const std::string& file) {
                     return name == (is_picture ? fmt::format("inputs/{}/{}", label, file) : file);
                   });
        }
  }

  void add_diff(const std::string& before, const std::string& after) {
    diff_bytes_ += page_.add(fmt::format("runs/report/diff/{}/{}", before, after),
                             diff_view(story_, before, after));
  }

  const run_story& story_;
  blob_store blobs_;
  carried_page page_;
  std::size_t evidence_bytes_ = 0;
  std::size_t diff_bytes_ = 0;
};

} // namespace

run_report_file run_report_page(const run_story& story, const std::string& name) {
  return report_writer{story}.write(name);
}

} // namespace rgc
