#pragma once

#include "messages/episode.hpp"

namespace rgc {

/// Samples the watched values. html/page/sampler.js does so by the same rules.
class sampler {
public:
  explicit sampler(const episode_request& request) : request_(request) {}

  void add(int frame, const json& state, const std::string& state_text);

  /// Of what `take` would give.
  std::size_t letters() const { return letters_; }
  /// The samples since the last call.
  std::vector<sample> take();

private:
  json shortened(const json& value) const;
  json known_fields_of(const json& state) const;

  const episode_request& request_;
  std::vector<sample> samples_;
  std::string last_text_;
  std::size_t letters_ = 0;
  std::size_t whole_letters_ = 0;
};

} // namespace rgc
