#include "runtime/batch/batch_folder.hpp"

#include "messages/errors.hpp"
#include "messages/saved_text.hpp"
#include "messages/text.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <thread>

namespace rgc {
namespace {

constexpr auto batch_record_file = "batch.json";
constexpr auto batch_lock_file = "batch.lock";
constexpr auto batch_stop_file = "batch.stop";

} // namespace

bool is_batch_folder(const fs::path& folder) {
  return fs::is_regular_file(folder / batch_record_file);
}

bool is_usable_run_name(const std::string& name) {
  return !name.empty() && name != "." && name != ".." && !name.starts_with("batch.") &&
         name.find('/') == std::string::npos && name.find('\0') == std::string::npos &&
         is_utf8(name);
}

batch_record read_batch(const fs::path& folder) {
  constexpr std::size_t largest_record = std::size_t{64} << 20;
  const auto damaged = [&](std::string_view how) {
    return input_error("{} is damaged ({}); restore it, or resume each run by its own folder",
                       (folder / batch_record_file).string(), how);
  };
  const auto fields =
      parse_untrusted(read_beneath(folder, batch_record_file, largest_record).value_or(""));
  if (const auto format = amount_at(fields, "format"); format > batch_format)
    throw input_error("the batch {} has format {}, and this rgc reads up to format {}; upgrade rgc",
                      folder.string(), *format, batch_format);
  batch_record record;
  try {
    fields.get_to(record);
  } catch (const json::exception&) {
    throw damaged("it is not a batch's record");
  }
  if (record.games.empty())
    throw damaged("it names no game");
  for (const auto& game : record.games)
    if (!is_usable_run_name(game.name))
      throw damaged("it names the run " + json_text(game.name));
  return record;
}

void write_batch(const fs::path& folder, const batch_record& record) {
  const auto sync = [](const fs::path& path) {
    const descriptor file{::open(path.c_str(), O_RDONLY | O_CLOEXEC), path};
    if (::fsync(file.number()) != 0)
      throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
  };
  const auto draft = folder / "batch.new";
  write_file(draft, json_text(record, 1) + "\n");
  sync(draft);
  fs::rename(draft, folder / batch_record_file);
  sync(folder);
}

descriptor own_batch(const fs::path& folder) {
  fs::create_directories(folder);
  auto file = open_for_append(folder / batch_lock_file);
  struct flock lock{.l_type = F_WRLCK, .l_whence = SEEK_SET};
  if (::fcntl(file.number(), F_OFD_SETLK, &lock) != 0)
    throw input_error("another process owns the batch {0}; watch it with 'rgc status {0}' or end "
                      "it with 'rgc stop {0}'",
                      folder.string());
  return file;
}

bool batch_is_owned(const fs::path& folder) {
  const auto path = folder / batch_lock_file;
  if (!fs::is_regular_file(path))
    return false;
  const descriptor file{::open(path.c_str(), O_RDONLY | O_CLOEXEC), path};
  struct flock lock{.l_type = F_WRLCK, .l_whence = SEEK_SET};
  return ::fcntl(file.number(), F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

void stop_batch(const fs::path& folder) {
  const auto until = deadline_in(std::chrono::minutes{1});
  // An owner that is starting up drops a request, as meant for the one before it.
  for (; batch_is_owned(folder); std::this_thread::sleep_for(std::chrono::milliseconds{50})) {
    if (std::chrono::steady_clock::now() > until)
      throw host_fault("the process that owns {} has not stopped within a minute", folder.string());
    open_for_append(folder / batch_stop_file);
  }
  take_stop_request(folder);
}

bool take_stop_request(const fs::path& folder) {
  std::error_code unwritable;
  return fs::remove(folder / batch_stop_file, unwritable);
}

} // namespace rgc
