#include "runtime/apply/text_merge.hpp"

#include "actors/files/libgit.hpp"
#include "messages/text.hpp"

#include <boost/algorithm/string/replace.hpp>

#include <limits>

namespace rgc {
namespace {

bool is_text_file(const file_content& content) {
  return content && !is_binary(*content);
}

/// Nothing for a text of one line.
std::optional<bool> has_crlf(std::string_view text) {
  const auto end = text.find('\n');
  return end == std::string_view::npos ? std::nullopt
                                       : std::optional{text.substr(0, end).ends_with('\r')};
}

git_merge_file_input merge_input(const std::string& text) {
  return {.version = GIT_MERGE_FILE_INPUT_VERSION, .ptr = text.data(), .size = text.size()};
}

merged_content merge_texts(const std::string& base, const std::string& users,
                           const std::string& runs) {
  start_libgit();
  const auto ancestor = merge_input(base);
  const auto ours = merge_input(users);
  const auto theirs = merge_input(runs);
  const git_merge_file_options options{
      .version = GIT_MERGE_FILE_OPTIONS_VERSION, .our_label = "yours", .their_label = "the run's"};
  git_merge_file_result result{};
  const std::unique_ptr<git_merge_file_result, void (*)(git_merge_file_result*)> owner{
      &result, git_merge_file_result_free};
  require_git(git_merge_file(&result, &ancestor, &ours, &theirs, &options));
  const std::string_view text{result.ptr, result.len};
  if (result.automergeable != 0)
    return {std::string{text}};
  constexpr std::size_t most_shown = 1500;
  constexpr std::string_view last_mark = ">>>>>>> the run's";
  const auto start = std::min(text.find("<<<<<<< yours"), text.size());
  const auto lines = text.substr(start, text.find(last_mark, start) + last_mark.size() - start);
  return {.conflict = fmt::format("you and the run both changed it at line {}:\n{}",
                                  std::ranges::count(text.substr(0, start), '\n') + 1,
                                  abridged(lines, most_shown))};
}

} // namespace

bool is_binary(std::string_view content) {
  return content.find('\0') != std::string_view::npos;
}

line_counts lines_between(std::string_view before, std::string_view after) {
  const git_diff_options options{.version = GIT_DIFF_OPTIONS_VERSION, .flags = GIT_DIFF_FORCE_TEXT};
  const auto patch = git_made(git_patch_free, git_patch_from_buffers, before.data(), before.size(),
                              nullptr, after.data(), after.size(), nullptr, &options);
  line_counts counts;
  require_git(git_patch_line_stats(nullptr, &counts.added, &counts.removed, patch.get()));
  return counts;
}

file_content with_line_ends_of(const file_content& model, file_content content) {
  if (!is_text_file(model) || !is_text_file(content))
    return content;
  if (const auto wanted = has_crlf(*model); wanted && has_crlf(*content) == !*wanted) {
    boost::replace_all(*content, "\r\n", "\n");
    if (*wanted)
      boost::replace_all(*content, "\n", "\r\n");
  }
  return content;
}

std::size_t distance_between(const file_content& one, const file_content& other) {
  if (one == other)
    return 0;
  if ((one && is_binary(*one)) || (other && is_binary(*other)))
    return std::numeric_limits<std::size_t>::max();
  const auto counts = lines_between(one.value_or(""), other.value_or(""));
  return std::max<std::size_t>(counts.added + counts.removed, 1);
}

merged_content merge_contents(const file_content& base, const file_content& users,
                              const file_content& runs) {
  if (users == base || users == runs)
    return {runs};
  if (runs == base)
    return {users};
  if (!base)
    return {.conflict = "you and the run each added a file of this name"};
  if (!users)
    return {.conflict = "the run changed it, and your folder does not have it"};
  if (!runs)
    return {.conflict = "the run removed it, and you changed it"};
  if (!is_text_file(base) || !is_text_file(users) || !is_text_file(runs))
    return {.conflict = "you and the run both changed it, and it is not text"};
  return merge_texts(*base, *users, *runs);
}

} // namespace rgc
