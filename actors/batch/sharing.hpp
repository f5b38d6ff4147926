#pragma once

#include "actors/batch/provider_queue.hpp"
#include "actors/batch/shared_budget.hpp"
#include "actors/run_order.hpp"

namespace rgc {

/// Makes a run's calls and images queue for their provider and draw on the budget. Both must
/// outlive the run.
void share(run_order& order, provider_queue& providers, shared_budget& budget);

} // namespace rgc
