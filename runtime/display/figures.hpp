// Figures as text. The terminal and the pages both show these, so that they round alike.
#pragma once

#include "actors/rules/run_state.hpp"

namespace rgc {

std::string percent_text(double share);

/// One persona's win rate and medians. A figure that was not measured is empty.
struct play_figures {
  std::string wins;
  std::string interval;
  std::string game_seconds;
  std::string progress;
  std::string score;
};
RGC_FIELDS(play_figures, wins, interval, game_seconds, progress, score)

play_figures figures_of(const play_statistics& played);

struct spending_figures {
  int calls = 0;
  std::string tokens;
  std::string cost;
  std::string time;
};
RGC_FIELDS(spending_figures, calls, tokens, cost, time)

spending_figures figures_of(const spending& spent);

std::string money_text(double dollars);

/// A sum with a part missing is not the cost, and says so.
std::string cost_text(const spending& spent);

/// A value, and a band, of the target that has this name.
std::string target_text(const std::string& name, double value);
std::string band_text(const std::string& name, interval band);

} // namespace rgc
