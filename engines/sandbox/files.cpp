#include "engines/sandbox/files.hpp"

#include "messages/errors.hpp"

#include <fcntl.h>
#include <linux/openat2.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>

namespace rgc {
namespace {

[[noreturn]] void throw_file_error(const char* doing, const fs::path& path) {
  throw std::system_error(errno, std::generic_category(), doing + path.string());
}

std::string read_to_end(const descriptor& file, const fs::path& path) {
  std::string content;
  std::array<char, std::size_t{1} << 16> block; // Left uninitialised: read() fills it.
  while (const auto count = ::read(file.number(), block.data(), block.size())) {
    if (count < 0)
      throw_file_error("cannot read ", path);
    content.append(block.data(), static_cast<std::size_t>(count));
  }
  return content;
}

void write_whole(const descriptor& file, std::string_view content, const fs::path& path) {
  while (!content.empty()) {
    const auto count = ::write(file.number(), content.data(), content.size());
    if (count < 0)
      throw_file_error("cannot write ", path);
    content.remove_prefix(static_cast<std::size_t>(count));
  }
}

void replace_file(const fs::path& path, std::string_view content,
                  std::optional<fs::perms> permissions) {
  const auto folder = fs::absolute(path).parent_path();
  fs::create_directories(folder);
  const auto draft = folder / fmt::format(".rgc-{}.part", ::gettid());
  fs::remove(draft);
  const descriptor file{::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666),
                        "cannot write " + path.string()};
  try {
    if (permissions)
      fs::permissions(draft, *permissions);
    write_whole(file, content, path);
    fs::rename(draft, path);
  } catch (const std::system_error&) {
    ::unlink(draft.c_str());
    throw;
  }
}

constexpr std::string_view scratch_pattern = "rgc-scratch.XXXXXX";

descriptor open_scratch(const fs::path& folder) {
  const int opened = ::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  return opened < 0 ? descriptor{} : descriptor{opened, folder};
}

void remove_abandoned_scratch(const fs::path& parent) {
  std::error_code unreadable;
  for (const auto& entry : fs::directory_iterator(parent, unreadable)) {
    const std::string name = entry.path().filename();
    if (name.size() != scratch_pattern.size() ||
        !name.starts_with(scratch_pattern.substr(0, scratch_pattern.find('X'))))
      continue;
    const auto folder = open_scratch(entry);
    struct stat about{};
    if (::fstat(folder.number(), &about) != 0 || about.st_uid != ::geteuid() ||
        ::flock(folder.number(), LOCK_EX | LOCK_NB) != 0)
      continue;
    try {
      remove_tree(entry);
    } catch (const fs::filesystem_error&) {
      // What cannot be removed must not keep new work from starting.
      continue;
    }
  }
}

} // namespace

std::string read_file(const fs::path& path) {
  return read_to_end({::open(path.c_str(), O_RDONLY | O_CLOEXEC), "cannot read " + path.string()},
                     path);
}

std::optional<std::string> read_beneath(const fs::path& root, const fs::path& relative,
                                        std::size_t limit) {
  const descriptor folder{::open(root.c_str(), O_PATH | O_CLOEXEC), "cannot open " + root.string()};
  // Without O_NONBLOCK, a named pipe in the file's place would hold the open for ever.
  open_how how{.flags = O_RDONLY | O_CLOEXEC | O_NONBLOCK, .resolve = RESOLVE_BENEATH};
  const auto opened = ::syscall(SYS_openat2, folder.number(), relative.c_str(), &how, sizeof how);
  if (opened < 0 && errno == ENOSYS)
    throw host_fault("this system has no openat2, which rgc needs. Use Linux 5.6 or later");
  // The machine's trouble must not pass for a file that the game lacks.
  if (opened < 0 && (errno == EMFILE || errno == ENFILE || errno == ENOMEM || errno == EIO))
    throw_file_error("cannot read ", root / relative);
  if (opened < 0)
    return std::nullopt;
  const descriptor file{opened, relative};
  struct stat about{};
  if (::fstat(file.number(), &about) != 0 || !S_ISREG(about.st_mode))
    return std::nullopt;
  if (static_cast<std::size_t>(about.st_size) > limit)
    throw input_error("{} has {} bytes; the limit is {}", relative.string(), about.st_size, limit);
  return read_to_end(file, relative);
}

void write_file(const fs::path& path, std::string_view content) {
  replace_file(path, content, std::nullopt);
}

void write_output(const fs::path& path, std::string_view content) {
  const auto status = fs::symlink_status(path);
  if (!fs::exists(status))
    write_file(path, content);
  else if (fs::is_regular_file(status) && fs::hard_link_count(path) == 1)
    replace_file(path, content, status.permissions());
  else
    write_whole({::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_NOCTTY | O_CLOEXEC, 0666),
                 "cannot write " + path.string()},
                content, path);
}

fs::path end_of_links(fs::path path) {
  // This throws for a loop.
  std::ignore = fs::exists(path);
  while (fs::is_symlink(path))
    path = path.parent_path() / fs::read_symlink(path);
  return path;
}

descriptor open_for_append(const fs::path& path) {
  return {::open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW | O_CLOEXEC, 0666),
          "cannot write " + path.string()};
}

void remove_tree(const fs::path& root) {
  std::error_code failed;
  fs::remove_all(root, failed);
  if (!failed)
    return;
  fs::permissions(root, fs::perms::owner_all, fs::perm_options::add | fs::perm_options::nofollow,
                  failed);
  for (const auto& entry : fs::recursive_directory_iterator(root))
    if (!entry.is_symlink() && entry.is_directory())
      fs::permissions(entry, fs::perms::owner_all, fs::perm_options::add);
  fs::remove_all(root);
}

scratch_folder::scratch_folder(const fs::path& parent) {
  fs::create_directories(parent);
  remove_abandoned_scratch(parent);
  // Until it is locked, someone else may take it for abandoned.
  do {
    auto pattern = (fs::absolute(parent) / scratch_pattern).string();
    if (::mkdtemp(pattern.data()) == nullptr)
      throw_file_error("cannot create a folder in ", parent);
    path_ = pattern;
    claim_ = open_scratch(path_);
    if (claim_.number() < 0 && errno != ENOENT)
      throw_file_error("cannot open ", path_);
    ::flock(claim_.number(), LOCK_EX);
  } while (!fs::exists(path_));
}

scratch_folder::~scratch_folder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

} // namespace rgc
