#include "engines/games/godot/sampler.hpp"

#include <algorithm>
#include <utility>

namespace rgc {

void sampler::add(int frame, const json& state, const std::string& state_text) {
  constexpr std::size_t most_whole_letters = std::size_t{8} << 20;
  const bool has_room = whole_letters_ < most_whole_letters;
  std::vector<json> values;
  values.reserve(request_.watch.size());
  std::string text;
  for (const auto& path : request_.watch) {
    values.push_back(!path.empty() ? shortened(value_at(state, path))
                     : has_room    ? state
                                   : known_fields_of(state));
    text += (path.empty() && has_room ? state_text : json_text(values.back())) + "\n";
  }
  if (text == last_text_)
    return;
  letters_ += text.size();
  if (std::ranges::any_of(request_.watch, &std::string::empty))
    whole_letters_ += state_text.size();
  last_text_ = std::move(text);
  samples_.push_back({frame, std::move(values)});
}

std::vector<sample> sampler::take() {
  letters_ = 0;
  return std::exchange(samples_, {});
}

json sampler::shortened(const json& value) const {
  constexpr std::size_t letters_shown = 40;
  constexpr std::size_t digits_of_digest = 16;
  if (!value.is_structured() && !value.is_string())
    return value;
  const auto text = json_text(value);
  if (std::ssize(text) <= request_.longest_value)
    return value;
  return fmt::format("{}… {}", text.substr(0, letters_shown),
                     sha256(text).substr(0, digits_of_digest));
}

json sampler::known_fields_of(const json& state) const {
  auto known = json::object();
  for (const auto* name : {"outcome", "score", "progress", "area", "position"})
    if (state.contains(name))
      known[name] = shortened(state[name]);
  return known;
}

} // namespace rgc
