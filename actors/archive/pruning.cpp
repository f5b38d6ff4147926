#include "actors/archive/pruning.hpp"

#include "actors/archive/references.hpp"
#include "actors/journal_fold.hpp"

#include <unordered_map>

namespace rgc {

pruning plan_pruning(const journal& log, int kept_rounds) {
  const auto blobs = log.blobs();
  const auto state = replay(log);
  pruning plan{.through_round = state.history.empty() ? -1 : state.rounds_done() - kept_rounds};
  std::unordered_map<std::string, bool> is_needed;
  int round = 0;
  for_each_event(log, [&](const journal_record&, const event& fact) {
    if (const auto* started = std::get_if<round_started>(&fact))
      round = started->round;
    for_each_named_blob(fact, blobs, [&](const blob_id& id, bool is_prunable) {
      is_needed[id.hex] |= !is_prunable || round > plan.through_round;
    });
  });
  for (const auto* version : {&state.first, &state.best, &state.anchor})
    if (*version && (*version)->measured)
      for (const auto& [name, entry] : get_tree(blobs, (*version)->measured->evidence))
        is_needed[entry.blob.hex] = true;
  blobs.for_each([&](const blob_id& id, std::size_t bytes) {
    const auto named = is_needed.find(id.hex);
    if (named != is_needed.end() && named->second)
      return;
    (named == is_needed.end() ? plan.unnamed : plan.pictures).push_back(id);
    plan.bytes += bytes;
  });
  return plan;
}

void prune(journal& log, const pruning& plan) {
  if (!plan.pictures.empty())
    log.append(encode_event(evidence_pruned{plan.through_round}));
  auto all = plan.pictures;
  all.insert(all.end(), plan.unnamed.begin(), plan.unnamed.end());
  if (!all.empty())
    log.blobs().erase(all);
}

} // namespace rgc
