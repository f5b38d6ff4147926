#include "engines/games/godot/episode_record.hpp"

#include "engines/games/godot/early_end.hpp"
#include "messages/text.hpp"

#include <algorithm>

namespace rgc {
namespace {

constexpr std::size_t largest_observation = std::size_t{1} << 20;
/// Past this much text, states are no longer kept, so that an episode fits in one message.
constexpr std::size_t most_state_letters = std::size_t{8} << 20;
/// The digest is FNV-1a. It tells honest differences apart; a game can say what it likes anyway.
constexpr std::uint64_t fnv_prime = 0x100'0000'01b3;

json parsed_observation(const std::string& text) {
  if (text.size() > largest_observation)
    throw episode_fault{
        {.message = fmt::format("the game's observation has {} bytes; the limit is {}", text.size(),
                                largest_observation)}};
  auto state = parse_untrusted(text);
  if (state.is_discarded() && nests_too_deeply(text))
    throw episode_fault{
        {.message =
             fmt::format("the game's observation nests more than {} levels deep", deepest_json)}};
  if (!state.is_object())
    throw episode_fault{{.message = "the game's observation must be a Dictionary of plain values, "
                                    "and is " +
                                    text.substr(0, 80)}};
  return state;
}

} // namespace

void episode_record::add_observation(std::string text) {
  if (!text.empty()) {
    has_hooks_ = true;
    if (text != state_text_) {
      auto next = parsed_observation(text);
      follow_move(next);
      kept_.final_state = std::move(next);
    }
    state_text_ = std::move(text);
  }
  if (observations_++ == 0)
    kept_.first_state = state();
  for (const char letter : state_text_)
    digest_ = (digest_ ^ static_cast<unsigned char>(letter)) * fnv_prime;
  if (frames() >= opening_frames && kept_.opening_digest.empty())
    kept_.opening_digest = fmt::format("{:016x}", digest_);
  if (const auto& progress = value_at(state(), "progress");
      progress.is_number() && progress > best_progress_) {
    progress.get_to(best_progress_);
    last_frame_ = std::max(request_.max_frames,
                           std::min(request_.stretch_frames, frames() + request_.max_frames / 2));
  }
  samples_.add(frames(), state(), state_text_);
  state_letters_ += state_text_.size();
  if (request_.keeps_states && state_letters_ <= most_state_letters)
    kept_.states.push_back(state_text_);
}

void episode_record::follow_move(const json& next) {
  const auto& from = value_at(state(), "position");
  const auto& to = value_at(next, "position");
  if (from.is_array() && to.is_array() && from != to &&
      value_at(state(), "area") == value_at(next, "area"))
    kept_.last_move = movement{frames(), to};
}

void episode_record::add_step(int delay, const action& step) {
  auto& [actions, steps] = kept_.inputs;
  const auto index = std::ranges::find(actions, step) - actions.begin();
  if (index == std::ssize(actions))
    actions.push_back(step);
  steps.emplace_back(delay, static_cast<int>(index));
}

std::optional<outcome> episode_record::ending() const {
  const auto said = text_at(state(), "outcome");
  if (said == "won" || said == "lost")
    return enum_named<outcome>(said);
  return frames_left() <= 0 ? std::optional{outcome::timeout} : std::nullopt;
}

episode episode_record::finished(outcome how) && {
  kept_.outcome = how;
  kept_.samples = samples_.take();
  kept_.actions = static_cast<int>(kept_.inputs.steps.size());
  kept_.digest = fmt::format("{:016x}", digest_);
  // A game that failed before it could be asked is not known to lack hooks.
  kept_.observable = has_hooks_ || observations_ == 0;
  return std::move(kept_);
}

} // namespace rgc
