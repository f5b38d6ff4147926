#include "actors/roles/answering.hpp"

#include "actors/roles/roles.hpp"

namespace rgc {

call_received answer_open_call(const step_context& context) {
  const auto task = context.round().call.value().task;
  switch (role_of(task)) {
  case role::designer:
    return design(context);
  case role::builder:
    return build_candidate(context);
  case role::player:
    return write_policy(context);
  case role::reviewer:
    break;
  }
  return task == call_task::rubric ? derive_rubric(context) : review(context);
}

std::optional<std::string> objection_to_answer_in(const fs::path& folder, run_state state,
                                                  const blob_store& blobs) {
  // The kit has no bearing on the judgement, and may have to be fetched.
  state.settings.assets.kit = false;
  const scratch_folder scratch;
  workshop shop{scratch.path(), blobs};
  work_meter meter;
  const auto receipt =
      answer_open_call({.state = state, .shop = shop, .meter = meter, .answered_in = folder});
  const auto* failed = std::get_if<failure>(&receipt.product);
  return failed != nullptr ? std::optional{failed->problem} : std::nullopt;
}

} // namespace rgc
