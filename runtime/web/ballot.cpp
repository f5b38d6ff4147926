#include "runtime/web/ballot.hpp"

#include "actors/rules/close_round.hpp"
#include "messages/text.hpp"
#include "runtime/spool.hpp"
#include "runtime/steering.hpp"
#include "runtime/web/chance.hpp"
#include "runtime/web/replies.hpp"

namespace rgc {
namespace {

bool is_contested(const round_story& told) {
  const auto* held = measured_contest(told.details);
  return held != nullptr && held->rollouts->opponent && told.started_from &&
         told.started_from->version != told.details.candidate.version;
}

/// Rounds that the Reviewer judged come first, since a vote on one also tests the Reviewer.
int draw_round(const run_story& story) {
  constexpr std::size_t newest_considered = 10;
  std::map<int, int> votes;
  for (const auto& cast : story.state().people.votes)
    ++votes[cast.round];
  std::map<std::pair<bool, int>, std::vector<int>> by_need;
  for (const auto& [number, told] : story.rounds())
    if (is_contested(told) && number <= story.state().rounds_done())
      by_need[{!told.reviewer_preferred(), votes[number]}].push_back(number);
  if (by_need.empty())
    throw input_error("there is nothing to vote on until a round has compared two versions");
  const auto& neediest = by_need.begin()->second;
  const auto choices = static_cast<std::uint32_t>(std::min(neediest.size(), newest_considered));
  return neediest[neediest.size() - 1 - random_below(choices)];
}

} // namespace

ballot_paper::ballot_paper(std::string run_id, const run_story& story, std::optional<int> asked)
    : run(std::move(run_id)), round(asked ? *asked : draw_round(story)),
      chance{random_below(largest_seed)}, candidate_label_(random_below(2) == 0 ? "A" : "B") {
  const auto& told = story.round(round);
  if (!is_contested(told))
    throw input_error("round {} did not compare two versions", round);
  candidate_ = *told.candidate();
  incumbent_ = *told.incumbent();
  reviewer_preferred_ = told.reviewer_preferred();
}

const edition& ballot_paper::side(std::string_view label) const {
  if (label != "A" && label != "B")
    throw not_found("a vote has the sides A and B");
  return label == candidate_label_ ? candidate_ : incumbent_;
}

json ballot_paper::cast(const journal& log, const json& answer) {
  const auto choice = text_at(answer, "choice");
  if (choice != "A" && choice != "B" && choice != "neither")
    throw input_error("choose A, B or neither");
  const auto preferred = choice == "neither"          ? favourite::neither
                         : choice == candidate_label_ ? favourite::candidate
                                                      : favourite::incumbent;
  std::vector<event> facts{
      person_voted{new_message_id(), round, candidate_.version, incumbent_.version, preferred}};
  for (const std::string label : {"A", "B"})
    if (auto rated = rating_from(side(label).version, value_at(answer, "ratings." + label)))
      facts.emplace_back(std::move(*rated));
  if (const auto note = text_at(answer, "note"); !trimmed(note).empty())
    facts.emplace_back(preference_from(note));
  // A second vote would be cast with the answer known.
  if (is_cast_.exchange(true))
    throw input_error("this vote has been cast already");
  for (const auto& fact : facts)
    deliver(log, fact);
  return {{"round", round},
          {"newer", candidate_label_},
          {"preferred", preferred},
          {"reviewer_preferred", reviewer_preferred_}};
}

std::optional<version_rated> rating_from(const version_id& version, const json& ratings) {
  version_rated rated{new_message_id(), version};
  for (const auto& [quality, rating] : ratings.items()) {
    if (!enum_named<rated_quality>(quality) || !rating.is_number_integer() || rating < 1 ||
        rating > highest_rating)
      throw input_error("controls, playability, depth and art are rated from 1 to {}",
                        highest_rating);
    rated.ratings[quality] = rating.get<int>();
  }
  return rated.ratings.empty() ? std::nullopt : std::optional{std::move(rated)};
}

} // namespace rgc
