#include "actors/files/file_sorting.hpp"

#include "actors/files/needed_files.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace rgc {
namespace {

/// The outermost folder of `name` of which nothing is kept, or else the name itself.
std::string outermost_left_out(const std::string& name, const file_listing& kept) {
  for (auto end = name.find('/'); end != std::string::npos; end = name.find('/', end + 1)) {
    auto folder = name.substr(0, end + 1);
    if (const auto next = kept.lower_bound(folder);
        next == kept.end() || !next->first.starts_with(folder))
      return folder;
  }
  return name;
}

} // namespace

file_listing sorted_files::own_and_supplies() const {
  auto files = own;
  files.insert(supplies.begin(), supplies.end());
  return files;
}

sorted_files sort_files(file_source& source, const sorting_task& task) {
  folder_survey survey{source, task.git, task.stray_bytes};
  const auto needed = survey.ignored.empty() && survey.maybe_secret.empty() && survey.closed.empty()
                          ? std::set<std::string>{}
                          : needed_files(survey, task.game, task.further_names);
  sorted_files sorted;
  auto secrets = survey.secrets;
  auto unneeded = survey.closed;
  for (const auto& [name, file] : survey.files) {
    const bool is_ignored = survey.ignored.contains(name);
    const bool is_suspect = survey.maybe_secret.contains(name);
    if ((is_ignored || is_suspect) && !needed.contains(name))
      (is_suspect ? secrets : unneeded).insert(name);
    else if (survey.holds_key(name))
      secrets.insert(name);
    else
      (is_ignored ? sorted.supplies : sorted.own)[name] = file;
  }
  sorted.left_out.assign(secrets.begin(), secrets.end());
  const auto kept = sorted.own_and_supplies();
  for (const auto& name : unneeded)
    if (auto outermost = outermost_left_out(name, kept);
        (!is_in_packages(outermost) || outermost.ends_with("node_modules/")) &&
        (sorted.left_out.empty() || sorted.left_out.back() != outermost))
      sorted.left_out.push_back(std::move(outermost));
  return sorted;
}

std::string some_names(const std::vector<std::string>& names) {
  const auto shown = std::min<std::ptrdiff_t>(std::ssize(names), 12);
  const auto rest = std::ssize(names) - shown;
  return fmt::format("{}{}", fmt::join(names.begin(), names.begin() + shown, ", "),
                     rest > 0 ? fmt::format(" and {} more", rest) : "");
}

} // namespace rgc
