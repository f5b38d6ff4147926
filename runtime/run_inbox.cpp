#include "runtime/run_inbox.hpp"

#include "actors/journal_fold.hpp"
#include "actors/roles/answering.hpp"
#include "runtime/run_folder.hpp"
#include "runtime/settings/seal.hpp"

namespace rgc {

std::optional<waiting_call> inbox_call_of(const fs::path& run) {
  const auto calls = fs::weakly_canonical(fs::absolute(run)) / "calls";
  for (auto& call : inbox_calls(calls))
    // A run may come from a stranger, with links in it.
    if (std::error_code gone; fs::canonical(call.folder, gone) == calls / call.key / "call" &&
                              !fs::is_symlink(call.folder.parent_path() / "memory"))
      return std::move(call);
  return std::nullopt;
}

submission hand_in_answer(const fs::path& run, const waiting_call& call) {
  return submit_answer(call, [&]() -> std::optional<std::string> {
    const auto log = open_run(run, open_as::reader);
    auto state = replay(*log);
    if (!state.round || !state.round->call || !call.key.starts_with(state.round->call->key))
      return "the run has gone on without this call";
    if (!is_sealed(*log, state))
      return "this run was started by another user or on another machine, so its call will be made "
             "anew. Resume it first";
    return objection_to_answer_in(call.folder, std::move(state), log->blobs());
  });
}

} // namespace rgc
