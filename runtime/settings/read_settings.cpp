#include "runtime/settings/read_settings.hpp"

#include "messages/errors.hpp"
#include "messages/nearest_name.hpp"
#include "messages/saved_text.hpp"

#include <cmath>
#include <filesystem>

namespace rgc {

RGC_FIELDS(engine_options, browser, godot, memory_mb, hang_seconds)

namespace {

void require_type(bool fits, const std::string& name, std::string_view wanted, const json& given,
                  std::string_view advice = "") {
  if (!fits)
    throw input_error("the setting {} must be {}, not {}{}", name, wanted,
                      json_text(given).substr(0, 80), advice);
}

void require_number(bool fits, const std::string& name, std::string_view wanted,
                    const json& given) {
  require_type(fits, name, wanted, given,
               given.is_string() ? "; write a number with no quotes, commas or unit" : "");
}

/// The setting that has this key in another table, if there is one.
std::string setting_elsewhere(const std::string& key) {
  json all = run_settings{};
  all["engines"] = engine_options{};
  all["agents"] = {{"default", agent_choice{}}};
  if (all.contains(key) || key == "jobs")
    return key + ", above the first [table]";
  for (const auto* table : {"game", "tuning", "play", "budget", "agents.default", "assets",
                            "review", "method", "engines"})
    if (value_at(all, table).contains(key))
      return fmt::format("{}.{}", table, key);
  return "";
}

std::string child_name(const std::string& name, const std::string& key) {
  return name.empty() ? key : name + "." + key;
}

/// Overloads in a class can call each other whatever their order.
struct setting_reader {
  static void read(const json& given, std::string& into, const std::string& name) {
    require_type(given.is_string(), name, "text in quotes", given);
    given.get_to(into);
  }

  static void read(const json& given, bool& into, const std::string& name) {
    require_type(given.is_boolean(), name, "true or false", given);
    given.get_to(into);
  }

  static void read(const json& given, double& into, const std::string& name) {
    require_number(given.is_number() && given >= 0, name, "a number that is not negative", given);
    given.get_to(into);
  }

  template <std::integral T>
  static void read(const json& given, T& into, const std::string& name) {
    constexpr auto largest = std::numeric_limits<T>::max();
    const double value = given.is_number() ? given.get<double>() : -1;
    require_number(value >= 0 && value < static_cast<double>(largest) + 1 &&
                       value == std::floor(value),
                   name, fmt::format("a whole number from 0 to {}", largest), given);
    given.get_to(into);
  }

  template <described_enum T>
  static void read(const json& given, T& into, const std::string& name) {
    const json choices = all_of_enum<T>();
    require_type(std::count(choices.begin(), choices.end(), given) > 0, name,
                 "one of " + choices.dump(), given,
                 given.is_string() ? suggestion(given.get<std::string>(), names_of_enum<T>()) : "");
    given.get_to(into);
  }

  template <class T>
  static void read(const json& given, std::optional<T>& into, const std::string& name) {
    read(given, into.emplace(), name);
  }

  /// One value may stand for a list of one.
  template <class T>
  static void read(const json& given, std::vector<T>& into, const std::string& name) {
    into.clear();
    for (const auto& element : given.is_array() ? given : json::array({given}))
      read(element, into.emplace_back(), name);
  }

  static void read(const json& given, std::array<int, 2>& into, const std::string& name) {
    require_type(given.is_array() && given.size() == 2, name, "[width, height]", given);
    read(given[0], into[0], name);
    read(given[1], into[1], name);
  }

  static void read(const json& given, wheel_input& into, const std::string& name) {
    require_type(given.is_object() && given.value("x", json(0)).is_number() &&
                     given.value("y", json(0)).is_number(),
                 name, "{x = 0, y = 100}", given);
    given.get_to(into);
  }

  static std::array<double, 2> read_band(const json& given, const std::string& name) {
    require_type(given.is_array() && given.size() == 2 && given[0].is_number() &&
                     given[1].is_number(),
                 name, "[low, high]", given);
    return given.get<std::array<double, 2>>();
  }

  /// Calls `visit` for each value below nested tables, with its dotted name.
  static void for_each_leaf(const json& given, const std::string& name,
                            const std::function<void(const std::string&, const json&)>& visit) {
    for (const auto& [key, value] : given.items())
      value.is_object() ? for_each_leaf(value, child_name(name, key), visit)
                        : visit(child_name(name, key), value);
  }

  static void read(const json& given, std::map<std::string, number_range>& into,
                   const std::string& name) {
    require_type(given.is_object(), name, "a table such as { gap = [80, 260] }", given);
    for_each_leaf(given, "", [&](const std::string& number, const json& bounds) {
      const auto [low, high] = read_band(bounds, child_name(name, number));
      into[number] = {low, high, bounds[0].is_number_integer() && bounds[1].is_number_integer()};
      require_valid(number, into[number]);
    });
  }

  static void read(const json& given, std::vector<target>& into, const std::string& name) {
    require_type(given.is_object(), name, "a table such as { expert.win_rate = [0.85, 1.0] }",
                 given);
    for_each_leaf(given, "", [&](const std::string& measured, const json& bounds) {
      const auto [low, high] = read_band(bounds, child_name(name, measured));
      std::erase_if(into, [&](const target& each) { return each.name == measured; });
      measure_of(into.emplace_back(target{measured, low, high}));
    });
  }

  static void read(const json& given, role_agents& into, const std::string& name) {
    require_type(given.is_object(), name, "a table", given);
    require_known(given, {"default", "designer", "builder", "player", "reviewer"}, name);
    for_each_field(into, [&](const char* who, agent_choice& choice) {
      for (const auto* key : {"default", who})
        if (given.contains(key)) {
          if (replaces_agent(given[key], choice.agent))
            choice = {};
          read(given[key], choice, child_name(name, key));
        }
    });
  }

  template <described_struct T>
  static void read(const json& given, T& into, const std::string& name) {
    require_type(given.is_object(), name, "a table", given);
    std::vector<std::string> known;
    if constexpr (std::same_as<T, run_settings>)
      known = {"jobs", "engines"};
    for_each_field(into, [&](const char* key, auto& field) {
      known.emplace_back(key);
      if (given.contains(key))
        read(given[key], field, child_name(name, key));
    });
    require_known(given, known, name);
  }

  static void require_known(const json& given, const std::vector<std::string>& known,
                            const std::string& name) {
    for (const auto& [key, value] : given.items())
      if (std::ranges::count(known, key) == 0) {
        const bool is_misspelt_table = value.is_object() && !suggestion(key, known).empty();
        const auto elsewhere = is_misspelt_table ? "" : setting_elsewhere(key);
        throw input_error("there is no setting {}{}", child_name(name, key),
                          elsewhere.empty() ? suggestion_or_all(key, known)
                                            : fmt::format(" (did you mean {}?)", elsewhere));
      }
  }
};

void require_within(std::string_view name, double value, double low, double high) {
  if (value < low || value > high)
    throw input_error("the setting {} must be from {} to {}, not {}", name, low, high, value);
}

void require_sensible(const all_settings& settings) {
  const auto& [run, host] = settings;
  require_within("jobs", host.jobs, 0, 1024);
  require_within("engines.memory_mb", host.engines.memory_mb, 256, 1 << 20);
  require_within("engines.hang_seconds", host.engines.hang_seconds, 0.1, 3600);
  require_within("seed", run.seed, 0, largest_seed - 1'000'000);
  require_within("game.max_seconds", run.game.max_seconds, 0.01, 14'400);
  for (const int side : run.game.viewport)
    require_within("game.viewport", side, 16, 4096);
  require_within("play.episodes", run.play.episodes.value_or(1), 1, 100'000);
  require_within("play.minutes", run.play.minutes, 0.01, 100'000);
  require_within("play.scenario_seconds", run.play.scenario_seconds, 0.01, 14'400);
  require_within("play.max_episodes", run.play.max_episodes, 1, 100'000);
  require_within("play.stretch", run.play.stretch, 1, 100);
  require_within("play.search_trials", run.play.search_trials.value_or(1), 1, 400);
  require_within("review.pairs", run.review.pairs, 1, 20);
  require_within("review.orders", run.review.orders, 1, 2);
  require_within("budget.hours", run.budget.hours.value_or(0), 0, 100'000);
  if (!is_utf8(run.brief))
    throw input_error("the brief is not UTF-8 text; set the terminal to UTF-8");
  if (run.game.profiles.empty())
    throw input_error("the setting game.profiles must name at least one profile");
}

} // namespace

bool replaces_agent(const json& choice, const std::string& before) {
  // The tuner has no settings, so any that stand beside it wait for another agent.
  return choice.contains("agent") && choice["agent"] != before && !before.empty() &&
         !is_tuner({.agent = before});
}

void read_settings(const json& tables, all_settings& into) {
  if (tables.contains("jobs"))
    setting_reader::read(tables["jobs"], into.host.jobs, "jobs");
  if (tables.contains("engines"))
    setting_reader::read(tables["engines"], into.host.engines, "engines");
  setting_reader::read(tables, into.run, "");
  for (auto& file : into.run.tuning.file)
    file = std::filesystem::path{file}.lexically_normal();
  require_sensible(into);
}

} // namespace rgc
