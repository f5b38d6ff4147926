#pragma once

#include "actors/roles/workshop.hpp"

namespace rgc {

/// Makes the open call, as the role whose task it is.
call_received answer_open_call(const step_context& context);

/// What the run would say against the answer in `folder`, which is its open call's. It needs no
/// actors and changes no file of the run, so `blobs` may be a reader's.
std::optional<std::string> objection_to_answer_in(const fs::path& folder, run_state state,
                                                  const blob_store& blobs);

} // namespace rgc
