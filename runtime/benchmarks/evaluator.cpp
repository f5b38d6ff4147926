#include "runtime/benchmarks/evaluator.hpp"

#include "actors/files/libgit.hpp"

namespace rgc {

std::unique_ptr<evaluator> make_evaluator(const evaluator_options& options) {
  if (fs::is_directory(options.checkout / "gamecraft_bench/verifier"))
    return make_gamecraft_evaluator(options);
  if (fs::exists(options.checkout / "scripts/l1/run_l1.py"))
    return make_gameasg_evaluator(options);
  throw input_error(
      "--checkout {} is neither GameCraft-Bench's (it has no gamecraft_bench/verifier) "
      "nor GameASG-Bench's (it has no scripts/l1/run_l1.py)",
      options.checkout.string());
}

std::string commit_of(const fs::path& checkout) try {
  const auto repository = git_made(git_repository_free, git_repository_open, checkout.c_str());
  git_oid head;
  require_git(git_reference_name_to_id(&head, repository.get(), "HEAD"));
  git_status_options tracked_only;
  require_git(git_status_options_init(&tracked_only, GIT_STATUS_OPTIONS_VERSION));
  const auto changes =
      git_made(git_status_list_free, git_status_list_new, repository.get(), &tracked_only);
  return git_oid_tostr_s(&head) +
         std::string{git_status_list_entrycount(changes.get()) > 0 ? " with local changes" : ""};
} catch (const host_fault&) {
  return "unknown";
}

} // namespace rgc
