#include "runtime/version_changes.hpp"

#include "actors/files/libgit.hpp"
#include "actors/roles/game_folder.hpp"
#include "messages/errors.hpp"

namespace rgc {
namespace {

/// A Builder may have removed numbers that are still declared.
number_values numbers_in(const blob_store& blobs, const file_tree& files,
                         const tuning_settings& tuning) {
  try {
    return tunable_text_of(blobs, files, tuning).values();
  } catch (const input_error&) {
    return {};
  }
}

/// A side on which the file does not exist is empty.
std::string file_patch(const std::string& name, const std::optional<std::string>& before,
                       const std::optional<std::string>& after, bool holds_binaries) {
  constexpr std::size_t largest_compared = std::size_t{8} << 20;
  const auto size = [](const auto& side) { return side ? side->size() : 0; };
  git_diff_options options;
  require_git(git_diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION));
  if (std::max(size(before), size(after)) > largest_compared)
    options.flags |= GIT_DIFF_FORCE_BINARY;
  if (holds_binaries)
    options.flags |= GIT_DIFF_SHOW_BINARY;
  // Git applies a binary patch only to a file that its whole hash names.
  options.id_abbrev = holds_binaries ? GIT_OID_HEXSZ : options.id_abbrev;
  const auto patch = git_made(git_patch_free, git_patch_from_buffers,
                              before ? before->data() : nullptr, size(before), name.c_str(),
                              after ? after->data() : nullptr, size(after), name.c_str(), &options);
  git_text text;
  require_git(git_patch_to_buf(&text.buffer, patch.get()));
  return std::string{text.view()};
}

} // namespace

version_changes changes_between(const blob_store& blobs, const run_state& state,
                                const edition& before, const edition& after) {
  const auto old_files = shipped_tree(blobs, state, before.version);
  const auto new_files = shipped_tree(blobs, state, after.version);
  version_changes changes;
  for (const auto& [name, entry] : new_files)
    if (!old_files.contains(name) || old_files.at(name) != entry)
      changes.files.push_back(name);
  for (const auto& [name, entry] : old_files)
    if (!new_files.contains(name))
      changes.files.push_back(name + " (removed)");
  const auto old_numbers = numbers_in(blobs, old_files, before.tuning);
  for (const auto& [name, value] : numbers_in(blobs, new_files, after.tuning))
    if (old_numbers.contains(name) && old_numbers.at(name) != value)
      changes.numbers.push_back({name, old_numbers.at(name), value});
  return changes;
}

std::string unified_diff(const blob_store& blobs, const run_state& state,
                         const version_id& old_version, const version_id& new_version,
                         const patch_form& form) {
  const auto before = shipped_tree(blobs, state, old_version);
  const auto after = shipped_tree(blobs, state, new_version);
  auto either = before;
  either.insert(after.begin(), after.end());
  std::string patch;
  for (const auto& [name, entry] : either) {
    if (before.contains(name) && after.contains(name) && entry.blob == after.at(name).blob)
      continue;
    const auto content = [&, &name = name](const file_tree& files) {
      return files.contains(name) ? std::optional{blobs.get(files.at(name).blob)} : std::nullopt;
    };
    patch += file_patch(form.folder + name, content(before), content(after), form.holds_binaries);
  }
  return patch;
}

} // namespace rgc
