#include "engines/games/godot/event_log.hpp"

namespace rgc {

void event_log::add(int frame, std::string name) {
  constexpr std::size_t all_kept = 10'000;
  // A game may make up a new name for each event.
  constexpr std::size_t most_unwatched = 30'000;
  constexpr std::size_t longest_name = 100;
  // An unwatched event is kept again once the episode has grown by one part in so many.
  constexpr int parts_between_repeats = 100;
  const bool is_watched = watched_.contains(name);
  if (!is_watched)
    name = name.substr(0, longest_name);
  const auto last = last_frames_.find(name);
  const bool is_new = last == last_frames_.end();
  const int gap = is_watched ? 0 : frame / parts_between_repeats;
  const bool is_due = ++seen_ <= all_kept || is_new || frame - last->second > gap;
  if (is_due && (is_watched || unwatched_ < most_unwatched)) {
    unwatched_ += is_watched ? 0 : 1;
    last_frames_[name] = frame;
    kept_.push_back({frame, std::move(name)});
  } else if (!is_new) {
    ++left_out_[name];
  }
}

} // namespace rgc
