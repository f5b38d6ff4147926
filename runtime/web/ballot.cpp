#include "runtime/web/ballot.hpp"

#include "actors/rules/close_round.hpp"
#include "messages/text.hpp"
#include "runtime/spool.hpp"
#include "runtime/steering.hpp"
#include "runtime/web/chance.hpp"
#include "runtime/web/replies.hpp"

#include <charconv>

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

/// One of the numbers that follow from a ballot's id, for whoever can read the journal.
std::uint32_t drawn_for(const std::string& id, const run_story& story, std::string_view purpose) {
  const auto hash = sha256(fmt::format("{} {} {}", story.log().entry(1).hash, id, purpose));
  return static_cast<std::uint32_t>(std::stoul(hash.substr(0, 8), nullptr, 16)) & largest_seed;
}

} // namespace

std::string draw_ballot(const std::string& run, const run_story& story, std::optional<int> asked) {
  const int round = asked ? *asked : draw_round(story);
  if (!is_contested(story.round(round)))
    throw input_error("round {} did not compare two versions", round);
  const auto id = random_token();
  return fmt::format("{}-{}-{}", run, id, round ^ static_cast<int>(drawn_for(id, story, "round")));
}

std::string run_of_ballot(const std::string& name) {
  return name.substr(0, name.find('-'));
}

ballot_paper::ballot_paper(const std::string& name, const run_story& story) {
  const auto id_start = name.find('-') + 1;
  const auto round_start = name.rfind('-') + 1;
  id_ = name.substr(id_start, round_start - id_start - 1);
  std::from_chars(name.data() + round_start, name.data() + name.size(), round);
  round ^= static_cast<int>(drawn_for(id_, story, "round"));
  if (!story.rounds().contains(round) || !is_contested(story.round(round)))
    throw not_found("the run has no such vote; choose 'Vote blind' again");
  const auto& told = story.round(round);
  chance = seed{drawn_for(id_, story, "seed")};
  is_cast = std::ranges::count(story.state().people.votes, id_, &person_voted::id) > 0;
  candidate_label_ = drawn_for(id_, story, "side") % 2 == 0 ? "A" : "B";
  candidate_ = *told.candidate();
  incumbent_ = *told.incumbent();
  reviewer_preferred_ = told.reviewer_preferred();
}

const edition& ballot_paper::side(std::string_view label) const {
  if (label != "A" && label != "B")
    throw not_found("a vote has the sides A and B");
  return label == candidate_label_ ? candidate_ : incumbent_;
}

json ballot_paper::cast(const journal& log, const json& answer) const {
  const auto choice = text_at(answer, "choice");
  if (choice != "A" && choice != "B" && choice != "neither")
    throw input_error("choose A, B or neither");
  const auto preferred = choice == "neither"          ? favourite::neither
                         : choice == candidate_label_ ? favourite::candidate
                                                      : favourite::incumbent;
  std::vector<event> facts{
      person_voted{id_, round, candidate_.version, incumbent_.version, preferred}};
  for (const std::string label : {"A", "B"})
    if (auto rated = rating_from(side(label).version, value_at(answer, "ratings." + label)))
      facts.emplace_back(std::move(*rated));
  if (const auto note = text_at(answer, "note"); !trimmed(note).empty())
    facts.emplace_back(preference_from(note));
  // A second vote would be cast with the answer known.
  if (is_cast)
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
