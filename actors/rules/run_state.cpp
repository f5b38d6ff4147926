#include "actors/rules/run_state.hpp"

namespace rgc {

spending& spending::operator+=(const spending& other) {
  usage += other.usage;
  calls += other.calls;
  unpriced_calls += other.unpriced_calls;
  seconds += other.seconds;
  return *this;
}

edition run_state::brought() const {
  return {
      .version = start.game.value_or(version_id{}), .kit = start.kit, .tuning = settings.tuning};
}

const std::optional<edition>& run_state::incumbent() const {
  static const std::optional<edition> none;
  if (round && round->kept)
    return none;
  return round && round->displaced ? round->displaced : best;
}

const edition* run_state::opponent() const {
  const auto& chosen = round && round->contests.back().against_anchor ? anchor : incumbent();
  return chosen ? &*chosen : nullptr;
}

spending total_of(const spending_table& parts) {
  spending total;
  for (const auto& [name, part] : parts)
    total += part;
  return total;
}

spending run_state::total_spent() const {
  return total_of(spent);
}

std::string asset_cache_key(const asset_request& request) {
  return json_text(json::array({request.kind, request.description}));
}

} // namespace rgc
