#include "actors/tuner/balance.hpp"

#include "actors/rules/play_statistics.hpp"
#include "actors/tuner/screening.hpp"
#include "actors/tuner/search_space.hpp"
#include "actors/tuner/target_model.hpp"

#include <algorithm>
#include <set>

namespace rgc {
namespace {

/// Sizes are fixed, so that the search takes the same path whatever the number of workers.
constexpr std::size_t trials_at_once = 4;
constexpr int most_confirmations = 8;
constexpr int trials_to_confirm = 7;
/// The shares of the time by which the first spread of points, and then the search, must end.
constexpr double end_of_spread = 0.45;
constexpr double end_of_search = 0.75;
constexpr int proposals = 400;
/// What moving one number across its whole range costs, against the logarithm of the chance.
constexpr double cost_of_change = 0.3;

/// A point, and how promising it is.
struct prospect {
  search_point at;
  double log_chance = 0;
  double change = 0;

  double worth() const { return log_chance - cost_of_change * change; }
};

class search {
public:
  search(trial_player& player, const balance_task& task, const search_size& size,
         const std::map<std::string, number_range>& ranges)
      : player_(player), task_(task), size_(size),
        space_(ranges, task.text.values(), task.plan.first_seed),
        trials_left_(usual_trials(task, space_.size())) {
    for (const auto& band : task.plan.targets)
      models_.emplace_back(band, task.effort.episodes.value_or(usual_episodes));
  }

  /// Explores the space, homes in on it, and then plays the best point until it is sure of it.
  void run(const std::vector<number_values>& leads) {
    auto spread = trials_at_once * (2 + space_.size() / 2);
    while (spread > trials_at_once && !has_time_for(spread, end_of_spread))
      spread -= trials_at_once;
    auto first = space_.spread(spread - 1);
    first.insert(first.begin(), space_.origin());
    for (const auto& values : leads)
      if (has_time_for(first.size() + 1, end_of_spread))
        first.push_back(space_.point_of(values));
    try_points(first);
    while (trials_left_ > 0 && has_time_for(trials_at_once, end_of_search))
      try_points(next_points());
    trials_left_ = 0;
    out_of_reach_ = climb(&prospect::worth).log_chance < std::log(0.02);
    for (int confirmation = 0; confirmation < most_confirmations; ++confirmation) {
      const auto leader = climb(&prospect::worth);
      const auto repeats = size_.is_cut_down ? trials_at_once : trials_at_once - 1;
      if (const auto known = best_tried(trials_to_confirm * size_.trial_episodes);
          (known && known->worth() > leader.worth() - 0.03) ||
          (confirmation > 0 && !has_time_for(repeats, 1)))
        break;
      try_points(std::vector(repeats, leader.at));
    }
  }

  void report(balance_result& result) {
    const auto best = best_tried(2 * size_.trial_episodes).value_or(assess(space_.origin()));
    result.values = space_.values_at(best.at);
    for (const auto& each : report_on(trial_at(best.at).episodes, task_.plan.targets, {}).targets)
      if (!each.value || *each.value < each.band[0] || *each.value > each.band[1])
        result.shortfall += fmt::format(
            "{}{} {}", result.shortfall.empty() ? "at the best values found, " : " and ", each.name,
            each.value ? fmt::format("is {:.3g}, outside [{}, {}]", *each.value, each.band[0],
                                     each.band[1])
                       : "is never observed");
  }

private:
  trial& trial_at(const search_point& at) {
    const auto found = std::ranges::find(trials_, at, &trial::at);
    return found != trials_.end() ? *found : trials_.emplace_back(trial{at});
  }

  std::size_t episodes_in_a_trial() const {
    return static_cast<std::size_t>(size_.trial_episodes) * task_.plan.personas.size();
  }

  bool has_time_for(std::size_t trials, double until) const {
    return player_.time_used() + size_.share_for(task_, trials, episodes_in_a_trial()) <= until;
  }

  void foretell() const {
    auto trials = trials_left_ + trials_to_confirm;
    while (trials > 0 && !has_time_for(trials, 1))
      --trials;
    task_.expect_more(
        static_cast<int>(trials * (episodes_in_a_trial() + (size_.is_cut_down ? 0 : 1))));
  }

  void try_points(const std::vector<search_point>& points) {
    foretell();
    trials_left_ -= std::min(trials_left_, points.size());
    std::vector<trial_order> orders;
    for (const auto& at : points) {
      const auto& tried = trial_at(at);
      // Where episodes are dear, only the start and a point that is played again get an idle one.
      const bool is_worth_idling = tried.idle_episodes == 0 &&
                                   (tried.count > 0 || trials_.size() == 1) &&
                                   (orders.empty() || orders.back().values != space_.values_at(at));
      orders.push_back({space_.values_at(at),
                        slots_of(task_.plan, seeds_used_, size_.trial_episodes),
                        !size_.is_cut_down || is_worth_idling});
      seeds_used_ += size_.trial_episodes;
    }
    const auto& results = player_.play(orders).trials;
    for (std::size_t job = 0; job < points.size(); ++job) {
      auto& tried = trial_at(points[job]);
      tried.count += size_.trial_episodes;
      for (std::size_t index = 0; index < results[job].size(); ++index) {
        const auto& played = results[job][index];
        if (index < orders[job].slots.size()) {
          tried.episodes.push_back(played);
        } else {
          ++tried.idle_episodes;
          tried.idle_wins += played.outcome == outcome::won ? 1 : 0;
        }
      }
    }
    for (auto& model : models_)
      model.fit(trials_);
    fit_health();
  }

  /// Values that break the game, or let it be won by doing nothing, would be vetoed. A flaw that
  /// the game already has where the search starts is not held against any point.
  void fit_health() {
    const auto flaws = [](const trial& tried) {
      std::set<finding_kind> kinds;
      for (const auto& summary : tried.episodes)
        if (summary.fault)
          kinds.insert(*summary.fault);
      if (tried.idle_wins * 2 > tried.idle_episodes)
        kinds.insert(finding_kind::wins_idle);
      return kinds;
    };
    const auto old = flaws(trials_.front());
    std::vector<point_reading> readings;
    readings.reserve(trials_.size());
    for (const auto& tried : trials_)
      readings.push_back({tried.at, std::ranges::includes(old, flaws(tried)) ? 1.0 : 0.0,
                          static_cast<double>(tried.count) / 2});
    if (std::ranges::count(readings, 0.0, &point_reading::value) > 0) {
      if (!health_)
        health_.emplace();
      health_->fit(std::move(readings));
    }
  }

  prospect assess(const search_point& at) const {
    prospect result{at, 0, space_.change(at)};
    for (const auto& model : models_)
      result.log_chance += out_of_reach_ ? -model.miss(at) : model.log_chance(at);
    if (health_) {
      const auto [mean, variance] = health_->predict(at);
      result.log_chance += log_normal_cdf(mean / std::sqrt(variance + 1));
    }
    return result;
  }

  std::optional<prospect> best_tried(int fewest_episodes) const {
    std::optional<prospect> best;
    for (const auto& tried : trials_)
      if (tried.count >= fewest_episodes)
        if (auto each = assess(tried.at); !best || each.worth() > best->worth())
          best = std::move(each);
    return best;
  }

  /// The best point by `score` that a climb finds, apart from those that are already `taken`.
  prospect climb(const std::function<double(const prospect&)>& score,
                 const std::vector<search_point>& taken = {}, double apart = 0) {
    std::optional<prospect> top;
    const auto consider = [&](const search_point& at) {
      const bool crowded = std::ranges::any_of(taken, [&](const search_point& other) {
        return std::ranges::equal(at, other,
                                  [&](double a, double b) { return std::abs(a - b) < apart; });
      });
      if (auto each = assess(at); !crowded && (!top || score(each) > score(*top)))
        top = std::move(each);
    };
    for (const auto& tried : trials_)
      consider(tried.at);
    for (const auto& at : space_.spread(proposals / 8))
      consider(at);
    for (int proposal = 0; proposal < proposals; ++proposal) {
      const bool afresh = !top || proposal % 4 == 0;
      consider(afresh ? space_.sparse() : space_.near(top->at));
    }
    // In a tiny space every point may be taken.
    return top.value_or(assess(taken.empty() ? space_.origin() : taken.front()));
  }

  /// Until there is a solution, these are the most promising points. From then on most are those
  /// with the greatest expected saving in change.
  std::vector<search_point> next_points() {
    const auto best = *best_tried(0);
    const bool has_solution = best.log_chance > std::log(0.2);
    const auto saving = [&](const prospect& each) {
      return each.log_chance + std::log(std::max(best.change - each.change, 1e-9));
    };
    std::vector<search_point> points;
    while (points.size() < trials_at_once)
      points.push_back((has_solution && !points.empty() ? climb(saving, points, 0.08)
                                                        : climb(&prospect::worth, points, 0.15))
                           .at);
    return points;
  }

  trial_player& player_;
  const balance_task& task_;
  search_size size_;
  search_space space_;
  /// Before the confirmation.
  std::size_t trials_left_;
  std::vector<target_model> models_;
  std::optional<gaussian_process> health_;
  /// The first is where the search starts.
  std::vector<trial> trials_;
  /// Set once no point seems to meet the targets. Nearness then counts instead of chance, which
  /// would favour whatever is least known.
  bool out_of_reach_ = false;
  /// Screening takes the first seeds.
  int seeds_used_ = 100;
};

} // namespace

balance_result balance(const play_function& play, const balance_task& task) {
  balance_result result{task.text.values()};
  trial_player player{play, task};
  const auto size = size_search(player, task);
  const auto screened = screen_numbers(player, task, size);
  result.inert = screened.inert;
  auto ranges = task.ranges;
  for (const auto& name : result.inert)
    ranges.erase(name);
  if (ranges.empty()) {
    result.shortfall = "no declared number changes how the game plays";
  } else {
    search under_way{player, task, size, ranges};
    under_way.run(screened.leads);
    under_way.report(result);
  }
  result.episodes = player.episodes();
  return result;
}

} // namespace rgc
