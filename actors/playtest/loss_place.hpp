#pragma once

#include "messages/episode.hpp"

namespace rgc {

struct loss_place {
  std::string area;
  /// Null if it is not known.
  json position;
};

/// Where an episode was lost, if a results screen followed. Its first watched value must be `area`.
std::optional<loss_place> loss_before_results(const episode& played);

} // namespace rgc
