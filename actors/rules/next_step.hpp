#pragma once

#include "actors/rules/run_state.hpp"

namespace rgc {

/// Work that a role does. `call` answers the round's open call. `approval` is no role's: the run
/// idles until a person answers.
RGC_ENUM(stage, call, assets, check, balance, choose_policies, preflight, rollouts, approval)

/// Either an event to journal at once, or work whose result is journalled.
using step = std::variant<event, stage>;

/// What a run that has not ended does next. A first start, a restart and a resume all ask this.
step next_step(const run_state& state);

/// The work that a role may be doing for the open round, even if a pick has since displaced it.
std::optional<stage> work_in_hand(const run_state& state);

/// The verdict on the open round, if a person's answer or pick has made it due. It costs nothing,
/// so it is journalled even in a run that is stopped.
std::optional<round_decided> verdict_of_person(const run_state& state);

/// Whether the open round would be promoted, if only a person approved.
bool awaits_approval(const run_state& state);

/// The budget, less what calls with a receipt have used.
budget_settings budget_left(const run_state& state);

/// The end that the budget calls for, if it is spent.
std::optional<run_ended> budget_end(const run_state& state);

/// The plan's assets that have no receipt yet.
std::vector<asset_request> pending_assets(const round_state& round);

/// The first of a block of seeds for the present attempt at `purpose`. Stages never share a seed,
/// and none is below a billion.
seed first_seed_for(const run_state& state, stage purpose);

/// For the present vote. The first order is drawn from the seed, and the second is its reverse.
bundle_side label_of_candidate(const run_state& state);

} // namespace rgc
