#include "actors/files/folder_survey.hpp"

#include "actors/files/secret_files.hpp"
#include "messages/private_files.hpp"

namespace rgc {
namespace {

constexpr std::uintmax_t largest_key_file = 64 << 10;
constexpr std::uintmax_t largest_rules_file = 1 << 20;

} // namespace

bool is_in_packages(std::string_view name) {
  return name.starts_with("node_modules/") || name.find("/node_modules/") != std::string_view::npos;
}

folder_survey::folder_survey(file_source& source, const git_surroundings& git,
                             std::uintmax_t stray_bytes)
    : source_(source), tracked_(git.tracked), rules_(git), stray_bytes_(stray_bytes) {
  enter("", false);
}

void folder_survey::open(const std::string& folder) {
  enter(closed.extract(folder).value(), true);
}

bool folder_survey::is_ignored(const std::string& name, const listed_file& file) {
  if (is_in_packages(name))
    return true;
  if (const auto next = tracked_.lower_bound(name);
      next != tracked_.end() && (name.ends_with('/') ? next->starts_with(name) : *next == name))
    return false;
  return file.size > stray_bytes_ || rules_.ignores(name) ||
         (file.real_name != name && rules_.ignores(file.real_name));
}

bool folder_survey::holds_key(const std::string& name) const {
  const auto& file = files.at(name);
  return !is_in_packages(name) && file.size <= largest_key_file &&
         may_hold_private_key(file.real_name) && holds_private_key(source_.read(file));
}

void folder_survey::add_file(const std::string& name, const listed_file& file, bool is_left_out) {
  files[name] = file;
  if (is_left_out)
    ignored.insert(name);
  if (!is_in_packages(name) && (may_be_secret(name) || may_be_secret(file.real_name)))
    maybe_secret.insert(name);
}

void folder_survey::enter(const std::string& folder, bool is_all_ignored) {
  const auto listing = source_.list(folder);
  if (const auto rules = listing.find(folder + ".gitignore");
      rules != listing.end() && !is_all_ignored && rules->second.size <= largest_rules_file)
    rules_.add(rules->first, source_.read(rules->second));
  for (const auto& [name, file] : listing) {
    const auto last_part = name.substr(folder.size());
    if (is_secret_path(last_part) || (file.real_name != name && is_secret_path(file.real_name))) {
      if (!is_in_packages(name))
        secrets.insert(name);
    } else if (has_private_part(last_part)) {
      continue;
    } else if (!name.ends_with('/')) {
      add_file(name, file, is_all_ignored || is_ignored(name, file));
    } else if (is_all_ignored || is_ignored(name, file)) {
      closed.insert(name);
    } else {
      enter(name, false);
    }
  }
}

} // namespace rgc
