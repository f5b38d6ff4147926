#include "engines/games/instance_messages.hpp"

#include "engines/games/message_pipe.hpp"
#include "messages/text.hpp"

#include <algorithm>

namespace rgc {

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

} // namespace rgc
