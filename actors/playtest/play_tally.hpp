#pragma once

#include "actors/playtest/heat_map.hpp"
#include "messages/report.hpp"

#include <set>

namespace rgc {

/// What a persona or a profile did, over all of its episodes.
struct habits {
  struct use {
    action example;
    std::int64_t presses = 0;
  };

  /// By the control's name.
  std::map<std::string, use> controls;
  std::int64_t presses = 0;
  /// How many episodes had each event.
  std::map<std::string, int> events;
};

/// The first episode in which a file failed to load, and how many there were.
struct failed_load {
  rgc::seed seed{};
  rgc::persona persona = persona::expert;
  int episodes = 0;
};

/// Counts that are kept as episodes come in, in a space that does not grow with their number.
struct play_tally {
  std::map<std::string, habits> personas;
  std::map<std::string, habits> profiles;
  /// By area.
  std::map<std::string, heat_grid> places;
  std::set<std::string> missing;
  /// By the path that failed to load.
  std::map<std::string, failed_load> failed_loads;

  void add(const episode_summary& summary, const episode& record);
  void add_failed_loads(const game_setup& game, const episode_summary& summary,
                        const episode& record);

  /// Notes that a player stayed at a position.
  void add_stay(const json& area, const json& position, heat_grid::counts stay);
};

} // namespace rgc
