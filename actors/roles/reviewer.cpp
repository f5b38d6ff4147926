#include "actors/roles/bundles.hpp"
#include "actors/roles/call.hpp"
#include "actors/roles/roles.hpp"
#include "actors/rules/feedback.hpp"
#include "messages/errors.hpp"
#include "messages/text.hpp"
#include "messages/vote_answer.hpp"

namespace rgc {
call_received derive_rubric(const step_context& context) {
  call request{context, "rubric"};
  request.prompts = {"reviewer-rubric"};
  // Only a picture can then say what kind of game it is.
  if (context.state.settings.brief.empty()) {
    const auto evidence =
        get_tree(context.shop.blobs, context.state.first->measured.value().evidence);
    if (const auto frame = evidence.find("episodes/typical/frame-2.png"); frame != evidence.end())
      request.add_tree("inputs/", {{"game.png", frame->second}});
  }
  request.add_preferences({{"stated", stated_preferences(context.state)}});
  return request.make([](const json& answer) {
    auto accepted = answer.get<rubric>();
    if (trimmed(accepted.genre).empty() && accepted.criteria.empty())
      throw input_error("the rubric is blank: name the genre, and list its criteria");
    return accepted;
  });
}

call_received review(const step_context& context) {
  const auto& blobs = context.shop.blobs;
  const auto& played = context.round().contests.back().rollouts.value();
  const auto label = label_of_candidate(context.state);
  std::array sides{played.candidate, played.opponent.value()};
  if (label == bundle_side::B)
    std::swap(sides[0], sides[1]);
  const auto bundles = make_bundles(blobs, sides);
  const std::array<std::string, 2> folders{"inputs/A/", "inputs/B/"};

  call request{context, "vote"};
  request.prompts = {"reviewer"};
  request.in_schema_terms = as_vote_answer;
  request.add_preferences({{"stated", stated_preferences(context.state)}});
  request.add_json("inputs/rubric.json", context.state.rubric.value());
  for (const std::size_t side : {0, 1}) {
    request.add_tree(folders[side], bundles[side]);
    // The schema admits only files that exist.
    for (const auto& [name, entry] : bundles[side])
      request.schema["properties"][side == 0 ? "cited_in_a" : "cited_in_b"]["items"]["enum"]
          .push_back(folders[side] + name);
  }
  return request.make([&](const json& answer) {
    for (const std::size_t side : {0, 1})
      if (const auto folder = request.folder() / folders[side];
          !fs::is_directory(folder) || snapshot(blobs, folder) != bundles[side])
        throw input_error("the bundle {} was changed during the review", folders[side]);
    auto accepted = vote_in_answer(answer);
    accepted.candidate_label = label;
    return accepted;
  });
}

} // namespace rgc
