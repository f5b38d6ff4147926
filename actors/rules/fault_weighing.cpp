#include "actors/rules/fault_weighing.hpp"

#include "actors/rules/play_statistics.hpp"
#include "actors/rules/statistics.hpp"

#include <algorithm>

namespace rgc {
namespace {

/// What counts as much sooner, as a share of the other episode's progress or length.
constexpr double share_for_sooner = 0.75;

bool got_to_end_of(const episode_summary& one, const episode_summary& other) {
  return !other.areas.empty() && std::ranges::count(one.areas, other.areas.back()) > 0;
}

/// An episode that waited for its time limit may have stood still since any moment.
bool ran_out_of_time(const episode_summary& episode) {
  return episode.outcome == outcome::timeout || episode.outcome == outcome::stuck;
}

/// Whether `one` got less far than `other`, by the best evidence that both of them give.
bool falls_short(const episode_summary& one, const episode_summary& other, double share = 1) {
  if (one.outcome == outcome::won || other.outcome == outcome::won)
    return one.outcome != outcome::won;
  // A loss may end in the area of a results screen, wherever it happened.
  if (one.outcome != outcome::lost && other.outcome != outcome::lost &&
      got_to_end_of(one, other) != got_to_end_of(other, one))
    return got_to_end_of(other, one);
  const auto both_have = [&](const std::string& name) {
    return one.numbers.contains(name) && other.numbers.contains(name);
  };
  const auto has_less = [&](const std::string& name) {
    return one.numbers.at(name) < share * other.numbers.at(name);
  };
  const bool lengths_tell = !ran_out_of_time(one) && !ran_out_of_time(other);
  const bool is_briefer = one.game_seconds < share * other.game_seconds;
  // A game that has grown gives less progress for the same place, but takes as long to get there.
  if (both_have("progress"))
    return has_less("progress") && (is_briefer || !lengths_tell);
  return lengths_tell ? is_briefer : both_have("score") && has_less("score");
}

std::vector<episode_summary> locks_among(const std::vector<episode_summary>& episodes) {
  std::vector<episode_summary> locks;
  std::ranges::copy_if(episodes, std::back_inserter(locks), [](const episode_summary& each) {
    return each.fault == finding_kind::soft_lock;
  });
  return locks;
}

/// A policy's error is no fault of the game. Only a sample of the episodes that run out of time is
/// tried for a soft lock, so the others count if they end as one of those did.
bool is_broken(const episode_summary& episode, const std::vector<episode_summary>& locks) {
  return episode.fault ? episode.fault != finding_kind::policy_error
                       : episode.outcome == outcome::timeout && ends_like_a_lock(episode, locks);
}

struct episode_pair {
  const episode_summary& candidate;
  const episode_summary& opponent;
  bool candidate_broke = false;
  bool opponent_broke = false;
  /// False where the opponent hung so often that this episode was skipped, and another stands in.
  bool is_exact = true;
};

std::vector<episode_pair> pairs_of(const std::vector<episode_summary>& candidate,
                                   const std::vector<episode_summary>& opponent) {
  if (opponent.empty())
    return {};
  std::map<std::pair<seed, persona>, const episode_summary*> by_slot;
  for (const auto& each : opponent)
    by_slot[{each.seed, each.persona}] = &each;
  const auto own_locks = locks_among(candidate);
  const auto other_locks = locks_among(opponent);
  std::vector<episode_pair> pairs;
  pairs.reserve(candidate.size());
  for (const auto& own : candidate) {
    const auto found = by_slot.find({own.seed, own.persona});
    const bool is_exact = found != by_slot.end();
    const auto& other = is_exact ? *found->second : opponent[pairs.size() % opponent.size()];
    pairs.push_back(
        {own, other, is_broken(own, own_locks), is_broken(other, other_locks), is_exact});
  }
  return pairs;
}

fault_weighing tally_of(const std::vector<episode_pair>& pairs) {
  fault_weighing tally{.pairs = static_cast<int>(pairs.size())};
  for (const auto& [own, other, own_broke, other_broke, is_exact] : pairs) {
    if (own_broke || other_broke)
      ++(!other_broke ? tally.only_candidate : own_broke ? tally.both : tally.only_opponent);
    tally.ahead += falls_short(other, own) ? 1 : 0;
    tally.behind += falls_short(own, other) ? 1 : 0;
    tally.sooner += own_broke && other_broke && falls_short(own, other, share_for_sooner) ? 1 : 0;
  }
  return tally;
}

/// Those which the candidate does not lose on the seeds that the opponent plays through. A version
/// that always crashes meets a low band of wins, or of play time, for that reason alone.
std::vector<std::string> targets_met_by_breaking(const std::vector<episode_pair>& pairs,
                                                 const std::vector<target>& targets) {
  std::vector<episode_summary> own;
  std::vector<episode_summary> other;
  for (const auto& each : pairs)
    if (!each.opponent_broke) {
      own.push_back(each.candidate);
      other.push_back(each.opponent);
    }
  const auto after = report_on(own, targets, {}).targets;
  const auto before = report_on(other, targets, {}).targets;
  std::vector<std::string> names;
  for (std::size_t index = 0; index < targets.size(); ++index)
    if (has_left_band(before[index]) || !has_left_band(after[index]))
      names.push_back(targets[index].name);
  return names;
}

} // namespace

std::vector<fault_count> count_faults_within_reach(const std::vector<episode_summary>& candidate,
                                                   const std::vector<episode_summary>& opponent) {
  auto counts = count_faults(candidate, opponent);
  if (counts.empty())
    return counts;
  const auto pairs = pairs_of(candidate, opponent);
  const auto tally = tally_of(pairs);
  const bool breaks_less = significantly_more(tally.only_opponent, tally.only_candidate);
  const bool opponent_locks = !locks_among(opponent).empty();
  for (const auto& [own, other, own_broke, other_broke, is_exact] : pairs) {
    if (!own.fault || (is_exact && other.fault == own.fault))
      continue;
    const bool was_cut_short = other.fault || (opponent_locks && other.outcome == outcome::timeout);
    // An edit shifts a game's draws, so the opponent may have lost on this seed before it came to
    // its fault. And a game may not say how far an episode got.
    const bool is_uncovered = falls_short(other, own)
                                  ? was_cut_short || breaks_less
                                  : other_broke && breaks_less && !falls_short(own, other);
    if (is_uncovered) {
      auto& count = *std::ranges::find(counts, *own.fault, &fault_count::kind);
      --count.only_candidate;
      ++count.uncovered;
    }
  }
  return counts;
}

void compare_faults(const std::vector<episode_summary>& candidate,
                    const std::vector<episode_summary>& opponent,
                    const std::vector<target>& targets, int rules, rollouts_measured& measured) {
  if (rules < 3) {
    measured.faults = count_faults(candidate, opponent);
    return;
  }
  measured.faults = count_faults_within_reach(candidate, opponent);
  if (measured.faults.empty())
    return;
  const auto pairs = pairs_of(candidate, opponent);
  if (const auto tally = tally_of(pairs); tally.in_candidate() + tally.in_opponent() > 0)
    measured.weighing = tally;
  if (is_plainly_sounder(measured.weighing))
    measured.weighing->excused_targets = targets_met_by_breaking(pairs, targets);
}

bool is_plainly_sounder(const std::optional<fault_weighing>& weighed) {
  if (!weighed)
    return false;
  const int mended = weighed->in_opponent() - weighed->in_candidate();
  return significantly_more(weighed->only_opponent, weighed->only_candidate) &&
         mended * 10 >= weighed->pairs && mended * 4 >= weighed->in_opponent() &&
         !significantly_more(weighed->behind, weighed->ahead);
}

bool breaks_sooner(const std::optional<fault_weighing>& weighed) {
  return weighed && weighed->sooner * 10 >= weighed->pairs &&
         significantly_more(weighed->sooner, weighed->ahead);
}

bool ends_like_a_lock(const episode_summary& episode, const std::vector<episode_summary>& others) {
  return !episode.numbers.empty() && std::ranges::any_of(others, [&](const episode_summary& each) {
    return each.fault == finding_kind::soft_lock && each.numbers == episode.numbers;
  });
}

} // namespace rgc
