#include "runtime/display/charts.hpp"

#include "runtime/display/figures.hpp"
#include "runtime/display/report_text.hpp"
#include "runtime/display/svg.hpp"
#include "runtime/display/terminal.hpp"

namespace rgc {
namespace {

/// Okabe and Ito's, which people with any common colour blindness can tell apart.
constexpr std::array chart_colours{"#0072b2", "#d55e00", "#009e73"};
constexpr std::array heat_colours{"#eef4fa", "#dbe9f6", "#c3daee", "#a3c8e4", "#7db3d8",
                                  "#5a9bcb", "#3b80ba", "#2263a5", "#0d4688"};

struct chart_bar {
  std::string label;
  /// From 0 to 1.
  double share = 0;
  std::string note;
  std::optional<interval> range;
};

std::string bar_chart(std::string_view title, const std::vector<chart_bar>& bars) {
  constexpr double left = 250;
  constexpr double length = 290;
  svg chart{title};
  double top = 50;
  for (const auto& bar : bars) {
    chart.text({left - 10, top + 14}, one_line(bar.label, 32), "end");
    chart.box({left, top}, {length, 18}, "#eee");
    chart.box({left, top}, {length * bar.share, 18}, heat_colours[5]);
    if (const auto& range = bar.range)
      chart.line({{left + length * (*range)[0], top + 9}, {left + length * (*range)[1], top + 9}},
                 "black", 2);
    chart.text({left + length + 10, top + 14}, bar.note);
    top += 26;
  }
  return bars.empty() ? "" : chart.file(top + 10);
}

using values_by_persona = std::map<std::string, std::vector<double>>;

/// For each value, the share of a persona's episodes that got at least that far.
std::string reach_chart(std::string_view title, values_by_persona groups) {
  constexpr svg::point origin{60, 330};
  constexpr svg::point size{580, 280};
  constexpr int points_on_a_curve = 290;
  double least = 0;
  double most = 0;
  for (auto& [name, values] : groups) {
    std::ranges::sort(values);
    least = std::min(least, values.front());
    most = std::max(most, values.back());
  }
  if (most <= least)
    return "";
  svg chart{title};
  for (const double part : {0.0, 0.25, 0.5, 0.75, 1.0}) {
    const double y = origin[1] - size[1] * part;
    chart.line({{origin[0], y}, {origin[0] + size[0], y}}, "#ddd", 1);
    chart.text({origin[0] - 8, y + 4}, percent_text(part), "end");
    chart.text({origin[0] + size[0] * part, origin[1] + 20},
               fmt::format("{:.4g}", least + (most - least) * part), "middle");
  }
  std::size_t number = 0;
  for (const auto& [name, values] : groups) {
    std::vector<svg::point> curve;
    for (int index = 0; index <= points_on_a_curve; ++index) {
      const double part = static_cast<double>(index) / points_on_a_curve;
      const auto beyond =
          values.end() - std::ranges::lower_bound(values, std::lerp(least, most, part));
      curve.push_back(
          {origin[0] + size[0] * part,
           origin[1] - size[1] * static_cast<double>(beyond) / static_cast<double>(values.size())});
    }
    const auto* colour = chart_colours[number % chart_colours.size()];
    chart.line(curve, colour, 2);
    chart.text({origin[0] + size[0] + 16, 64 + 20 * static_cast<double>(number++)}, name, "start",
               colour);
  }
  return chart.file(origin[1] + 36);
}

/// Returns the height that it took.
double draw_heat_map(svg& chart, const heat_map& map, double top) {
  const auto columns = static_cast<double>(map.rows.front().size());
  const auto rows = static_cast<double>(map.rows.size());
  const double side = std::min((svg::width - 40) / columns, 16.0);
  const auto end_of = [&](std::size_t axis, double cells) {
    return map.origin[axis] + cells * map.cell_size[axis];
  };
  chart.text({20, top},
             fmt::format("{}{}x from {:.6g} to {:.6g}, y from {:.6g} down to {:.6g}",
                         one_line(map.area, 40), map.area.empty() ? "" : ": ", map.origin[0],
                         end_of(0, columns), map.origin[1], end_of(1, rows)));
  const auto at = [&](double column, double row) {
    return svg::point{20 + column * side, top + 10 + row * side};
  };
  chart.box(at(0, 0), {columns * side, rows * side}, "#fafafa");
  for (std::size_t row = 0; row < map.rows.size(); ++row)
    for (std::size_t column = 0; column < map.rows[row].size(); ++column)
      if (const char level = map.rows[row][column]; level != '.')
        chart.box(at(static_cast<double>(column), static_cast<double>(row)), {side, side},
                  heat_colours.at(static_cast<std::size_t>(level - '1')));
  for (const auto& [position, lost, stalled] : map.endings)
    chart.ring(at((position[0] - map.origin[0]) / map.cell_size[0] + 0.5,
                  (position[1] - map.origin[1]) / map.cell_size[1] + 0.5),
               std::min(2 + 2 * std::sqrt(lost + stalled), 18.0),
               lost >= stalled ? chart_colours[1] : "black");
  return rows * side + 44;
}

std::string heat_chart(const std::vector<heat_map>& maps) {
  svg chart{"Time spent (blue), losses (orange rings) and stalls (black rings)"};
  double top = 60;
  for (const auto& map : maps)
    top += draw_heat_map(chart, map, top);
  return maps.empty() ? "" : chart.file(top - 14);
}

std::vector<chart_bar> win_rate_bars(const play_report& report) {
  std::vector<chart_bar> bars;
  for (const auto* groups : {&report.personas, &report.profiles})
    for (const auto& [name, each] : *groups)
      bars.push_back({name, each.win_rate, win_rate_text(each), each.win_rate_interval});
  return bars;
}

std::vector<chart_bar> area_bars(const play_report& report) {
  constexpr std::size_t most_bars = 60;
  std::vector<chart_bar> bars;
  for (const auto& [who, statistics] : report.personas) {
    const auto first = std::ssize(bars);
    for (const auto& [name, area] : statistics.areas)
      bars.push_back(
          {fmt::format("{}: {}", who, name),
           static_cast<double>(area.reached) / statistics.episodes,
           fmt::format("{} ({} lost, {} stalled)", area.reached, area.lost, area.stalled)});
    std::ranges::stable_sort(bars.begin() + first, bars.end(), std::greater{}, &chart_bar::share);
    bars.resize(std::min(bars.size(), static_cast<std::size_t>(first) + most_bars));
  }
  return bars;
}

std::vector<chart_bar> control_bars(const insight& seen) {
  std::vector<chart_bar> bars;
  for (const auto& [who, group] : seen.personas)
    for (const auto& [control, share] : group.controls)
      bars.push_back({fmt::format("{}: {}", who, control), share, percent_text(share)});
  return bars;
}

} // namespace

evidence_files charts_of(const playtest_result& result,
                         const std::vector<episode_summary>& episodes) {
  std::map<std::string, values_by_persona> numbers;
  for (const auto& each : episodes) {
    numbers["game_seconds"][name_of(each.persona)].push_back(each.game_seconds);
    for (const auto& [name, value] : each.numbers)
      numbers[name][name_of(each.persona)].push_back(value);
  }
  evidence_files charts{
      {"win-rates.svg", bar_chart("Win rate, with its 95% interval", win_rate_bars(result.report))},
      {"areas.svg", bar_chart("Episodes that reached each area", area_bars(result.report))},
      {"controls.svg", bar_chart("Share of presses", control_bars(result.insight))},
      {"play-time.svg", reach_chart("Episodes still going, by seconds", numbers["game_seconds"])},
      {"progress.svg", reach_chart("Episodes that got this far, by progress", numbers["progress"])},
      {"score.svg", reach_chart("Episodes that scored this much", numbers["score"])},
      {"heat-map.svg", heat_chart(result.insight.heat_maps)}};
  std::erase_if(charts, [](const auto& chart) { return chart.second.empty(); });
  return charts;
}

} // namespace rgc
