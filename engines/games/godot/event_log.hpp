#pragma once

#include "messages/episode.hpp"

#include <set>
#include <utility>

namespace rgc {

/// An episode's events. html/page/event_log.js keeps them by the same rules.
class event_log {
public:
  explicit event_log(const std::vector<std::string>& watched = {})
      : watched_(watched.begin(), watched.end()) {}

  void add(int frame, std::string name);

  /// How many `take` would give.
  std::size_t size() const { return kept_.size(); }
  /// Those that were kept since the last call.
  std::vector<game_event> take() { return std::exchange(kept_, {}); }

  const std::map<std::string, int>& left_out() const { return left_out_; }

private:
  std::set<std::string> watched_;
  std::vector<game_event> kept_;
  std::map<std::string, int> left_out_;
  std::map<std::string, int> last_frames_;
  std::size_t seen_ = 0;
  std::size_t unwatched_ = 0;
};

} // namespace rgc
