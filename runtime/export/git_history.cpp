#include "runtime/export/git_history.hpp"

#include "actors/files/libgit.hpp"
#include "actors/files/version_files.hpp"
#include "messages/text.hpp"
#include "runtime/display/event_text.hpp"
#include "runtime/display/terminal.hpp"
#include "runtime/run_folder.hpp"

#include <ranges>

namespace rgc {
namespace {

constexpr std::size_t subject_width = 60;

std::string commit_message(const run_state& state, bool is_picked) {
  const auto version = state.best->version;
  const auto& last = state.history.back();
  const auto newest_first = std::views::reverse(state.history);
  const auto found =
      std::ranges::find(newest_first, std::optional{version}, &round_record::candidate);
  const auto& made = found == newest_first.end() ? last : *found;
  const auto& told = is_picked ? made : last;
  auto subject = fmt::format("Round {}: {}", last.round, one_line(last.hypothesis, subject_width));
  if (is_picked)
    subject = fmt::format("A person picked the version of round {}", made.round);
  else if (last.round == 0)
    subject = "Round 0: the game as it was brought";
  else if (made.round != last.round)
    subject = fmt::format("Round {}: back to the version of round {}", last.round, made.round);
  auto message = subject + "\n\n";
  if (!told.hypothesis.empty())
    message += fmt::format("Hypothesis: {}\n\n", trimmed(told.hypothesis));
  if (!told.changes.empty())
    message += fmt::format("Numbers: {}\n\n", changes_text(told.changes));
  return printable(message + fmt::format("Verdict: {}. {}\n\nVersion: {}\n", name_of(told.verdict),
                                         told.reason, version.hex));
}

class history_writer {
public:
  history_writer(blob_store blobs, const fs::path& out)
      : blobs_(std::move(blobs)), repository_(new_repository(out)),
        index_(git_made(git_index_free, git_repository_index, repository_.get())) {}

  void commit(const file_tree& files, const std::string& message, std::int64_t time_ms) {
    require_git(git_index_clear(index_.get()));
    for (const auto& [path, file] : files) {
      git_index_entry entry{};
      entry.mode = file.executable ? GIT_FILEMODE_BLOB_EXECUTABLE : GIT_FILEMODE_BLOB;
      entry.id = stored(file.blob);
      entry.path = path.c_str();
      require_git(git_index_add(index_.get(), &entry));
    }
    git_oid id;
    require_git(git_index_write_tree(&id, index_.get()));
    const auto tree = git_made(git_tree_free, git_tree_lookup, repository_.get(), &id);
    const auto author =
        git_made(git_signature_free, git_signature_new, "rgc", "rgc@localhost", time_ms / 1000, 0);
    require_git(git_commit_create_v(&id, repository_.get(), "HEAD", author.get(), author.get(),
                                    nullptr, message.c_str(), tree.get(), last_ ? 1 : 0,
                                    last_.get()));
    last_ = git_made(git_commit_free, git_commit_lookup, repository_.get(), &id);
  }

  /// Makes the last commit's files those that are staged.
  void finish() { require_git(git_index_write(index_.get())); }

private:
  template <class T>
  using owned = std::unique_ptr<T, void (*)(T*)>;

  static owned<git_repository> new_repository(const fs::path& out) {
    git_repository_init_options options;
    require_git(git_repository_init_options_init(&options, GIT_REPOSITORY_INIT_OPTIONS_VERSION));
    options.flags = GIT_REPOSITORY_INIT_MKPATH;
    options.initial_head = "main";
    return git_made(git_repository_free, git_repository_init_ext, out.c_str(), &options);
  }

  git_oid stored(const blob_id& blob) {
    if (!stored_.contains(blob)) {
      const auto content = blobs_.get(blob);
      require_git(git_blob_create_from_buffer(&stored_[blob], repository_.get(), content.data(),
                                              content.size()));
    }
    return stored_[blob];
  }

  blob_store blobs_;
  owned<git_repository> repository_;
  owned<git_index> index_;
  owned<git_commit> last_{nullptr, git_commit_free};
  std::map<blob_id, git_oid> stored_;
};

} // namespace

int write_git_history(const journal& log, std::optional<int> last_round, const fs::path& out) {
  history_writer writer{log.blobs(), out};
  run_state state;
  version_id committed;
  file_tree files;
  int commits = 0;
  std::size_t picks = 0;
  fold_onward(state, log, [&](const run_state& now) {
    const bool is_pick = std::exchange(picks, now.people.picks.size()) < now.people.picks.size();
    if (now.best && std::exchange(committed, now.best->version) != now.best->version) {
      files = exported_files(log, now);
      auto committed_files = files;
      const auto sorted = files_of(log.blobs(), now, committed);
      for (const auto& [name, entry] : sorted.supplies)
        if (!sorted.own.contains(name))
          committed_files.erase(name);
      writer.commit(committed_files, commit_message(now, is_pick), now.last_time_ms);
      ++commits;
    }
    return last_round && !now.history.empty() && now.rounds_done() >= *last_round;
  });
  if (commits == 0)
    throw input_error("the run has not judged a playable version yet");
  writer.finish();
  check_out(log.blobs(), files, out);
  return commits;
}

} // namespace rgc
