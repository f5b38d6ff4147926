#include "engines/agents/cli/login.hpp"

#include "engines/agents/call_files.hpp"
#include "engines/agents/user_folders.hpp"
#include "messages/errors.hpp"
#include "messages/ids.hpp"
#include "messages/text.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace rgc {
namespace {

constexpr std::size_t largest_login = std::size_t{1} << 20;

/// Like `write_file`, but no one else can read it at any moment, and it survives a power cut.
void write_private_file(const fs::path& path, const json& content) {
  const auto text = json_text(content, 2);
  auto draft = (path.parent_path() / ".rgc-XXXXXX").string();
  const descriptor file{::mkostemp(draft.data(), O_CLOEXEC), "cannot write " + path.string()};
  if (::write(file.number(), text.data(), text.size()) != std::ssize(text) ||
      ::fsync(file.number()) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
  fs::rename(draft, path);
}

} // namespace

shared_login::shared_login(const fs::path& original, std::string name,
                           std::vector<std::string> fields)
    : original_(fs::weakly_canonical(original)), name_(std::move(name)), fields_(std::move(fields)),
      state_(user_folder("XDG_STATE_HOME", ".local/state") / "rgc/logins" /
             sha256(original_.string()).substr(0, 16)) {
  if (!fs::is_regular_file(original_) || fields_in(read_file(original_)).is_null())
    throw input_error("{} holds no subscription login, and no API key is set. Log in with the CLI, "
                      "or export a key",
                      original.string());
}

/// Null unless the text is a login.
json shared_login::fields_in(const std::optional<std::string>& text) const {
  const auto whole = parse_untrusted(text.value_or(""));
  json kept;
  if (const auto& tokens = value_at(whole, fields_.front()); tokens.is_object() && !tokens.empty())
    for (const auto& field : fields_)
      if (whole.contains(field))
        kept[field] = whole[field];
  return kept;
}

std::set<std::string> shared_login::reconcile() const {
  fs::create_directories(folder());
  fs::permissions(state_, fs::perms::owner_all);
  const auto lock = open_for_append(state_ / "lock");
  ::flock(lock.number(), LOCK_EX);
  auto whole = read_record(original_);
  const auto theirs = fields_in(json_text(whole));
  const auto ours = fields_in(read_beneath(folder(), name_, largest_login));
  const auto agreed = read_record(state_ / "agreed.json");
  if (theirs.is_null()) {
    remove_tree(state_);
    throw host_fault("{} no longer holds a login. Log in again, then resume the run",
                     original_.string());
  }
  const bool refreshed =
      !ours.is_null() && !agreed.is_null() && ours != agreed &&
      (theirs == agreed || fs::last_write_time(folder() / name_) > fs::last_write_time(original_));
  const auto& current = refreshed ? ours : theirs;
  if (theirs != current) {
    whole.update(current);
    write_private_file(original_, whole);
  }
  if (ours != current)
    write_private_file(folder() / name_, current);
  if (agreed != current)
    write_private_file(state_ / "agreed.json", current);

  std::set<std::string> tokens;
  for (const auto* login : {&theirs, &ours, &agreed})
    for (const auto& [name, value] : value_at(*login, fields_.front()).items())
      if (value.is_string() && lower_case(name).ends_with("token"))
        tokens.insert(value.get<std::string>());
  return tokens;
}

void remove_secrets(const fs::path& folder, const std::set<std::string>& secrets) {
  constexpr std::size_t largest_checked = std::size_t{1} << 30;
  std::vector<fs::path> files;
  for (const auto& entry :
       fs::recursive_directory_iterator{folder, fs::directory_options::skip_permission_denied})
    if (!entry.is_symlink() && entry.is_regular_file())
      files.push_back(entry);
  for (const auto& file : files) {
    auto content = read_beneath(folder, file.lexically_relative(folder), largest_checked);
    bool found = false;
    for (const auto& secret : secrets)
      found = (content && blank_out(*content, secret)) || found;
    if (found)
      write_file(file, *content);
  }
}

} // namespace rgc
