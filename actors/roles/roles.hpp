// What each role does for a step. These block, and run in the role's own actor.
#pragma once

#include "actors/roles/workshop.hpp"

namespace rgc {

call_received design(const step_context& context);

/// Answers a draft, integrate or repair call.
call_received build_candidate(const step_context& context);
/// Makes the pending assets side by side, journalling each as it arrives.
void make_assets(const step_context& context);
candidate_balanced balance_candidate(const step_context& context);

candidate_checked check_candidate(const step_context& context);
/// Answers a policy or repair_policy call.
call_received write_policy(const step_context& context);
/// Given the event of an earlier play, these two play its batches again, whatever time they take.
policies_chosen choose_policies(const step_context& context,
                                const policies_chosen* earlier = nullptr);
rollouts_measured measure_rollouts(const step_context& context,
                                   const rollouts_measured* earlier = nullptr);
shortcuts_proven prove_shortcuts(const step_context& context);

call_received derive_rubric(const step_context& context);
call_received review(const step_context& context);

} // namespace rgc
