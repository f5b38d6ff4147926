#include "runtime/web/report_view.hpp"

#include "runtime/display/figures.hpp"

namespace rgc {

json report_view(const play_report& report) {
  json view = report;
  for (const auto& [who, played] : report.personas)
    view["personas"][who]["text"] = figures_of(played);
  for (std::size_t index = 0; index < report.targets.size(); ++index) {
    const auto& each = report.targets[index];
    view["targets"][index]["text"] = {
        {"value", each.value ? target_text(each.name, *each.value) : "unseen"},
        {"band", band_text(each.name, each.band)}};
  }
  return view;
}

} // namespace rgc
