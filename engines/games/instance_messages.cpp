#include "engines/games/instance_messages.hpp"

#include "engines/games/message_pipe.hpp"
#include "messages/text.hpp"

#include <algorithm>

namespace rgc {
namespace {

std::size_t most_recorded_bytes(const episode_request& request) {
  constexpr std::size_t bytes_of_a_letter = 4;
  constexpr std::size_t fields_of_the_contract = 5;
  const auto frames =
      static_cast<std::size_t>(std::max(request.max_frames, request.stretch_frames));
  return rpc::longest_line +
         frames * (request.watch.size() + request.watch_events.size() + fields_of_the_contract) *
             static_cast<std::size_t>(request.longest_value) * bytes_of_a_letter;
}

} // namespace

rpc::instance_message decode_instance_message(std::string_view line) {
  const auto fields = parse_message(line);
  try {
    return fields.get<rpc::instance_message>();
  } catch (const std::exception& error) {
    throw peer_failure(fmt::format("it sent a malformed message ({})", error.what()));
  }
}

episode checked_episode(rpc::played report, const episode_request& request) {
  auto& result = report.episode;
  const auto is_sound_step = [&](const auto& step) {
    return step.first >= 0 && step.second >= 0 && step.second < std::ssize(result.inputs.actions);
  };
  const auto is_whole = [&](const sample& one) {
    return one.values.size() == request.watch.size();
  };
  if (result.frames < 0 || result.frames > std::max(request.max_frames, request.stretch_frames) ||
      report.pngs.size() != result.pictures.size() ||
      !std::ranges::all_of(result.inputs.steps, is_sound_step) ||
      !std::ranges::all_of(result.samples, is_whole))
    throw peer_failure("it sent an episode that does not fit the request");
  for (std::size_t index = 0; index < report.pngs.size(); ++index)
    result.pictures[index].png = from_base64(report.pngs[index]);
  return std::move(result);
}

episode_parts::episode_parts(const episode_request& request)
    : most_bytes_(most_recorded_bytes(request)) {}

void episode_parts::add(rpc::recorded part) {
  if (part.anew) {
    so_far_ = {};
    bytes_ = 0;
  }
  bytes_ += json_text(part).size();
  if (bytes_ > most_bytes_)
    throw peer_failure("it sent more of an episode than fits the request");
  std::ranges::move(part.events, std::back_inserter(so_far_.events));
  std::ranges::move(part.samples, std::back_inserter(so_far_.samples));
}

rpc::played episode_parts::ending_in(rpc::played last) && {
  std::ranges::move(last.episode.events, std::back_inserter(so_far_.events));
  std::ranges::move(last.episode.samples, std::back_inserter(so_far_.samples));
  last.episode.events = std::move(so_far_.events);
  last.episode.samples = std::move(so_far_.samples);
  return last;
}

} // namespace rgc
