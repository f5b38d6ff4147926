#include "store/file_tree.hpp"

#include "messages/errors.hpp"
#include "messages/private_files.hpp"
#include "messages/saved_text.hpp"
#include "messages/stored_json.hpp"

#include <rocksdb/env.h>

#include <algorithm>

namespace rgc {
namespace {

/// Whether a relative path stays below its folder and passes through no private name.
bool is_storable(const fs::path& relative) {
  return !relative.empty() && relative.is_relative() && !has_private_part(relative) &&
         std::ranges::count(relative, "..") == 0;
}

struct found_file {
  std::string real_path;
  std::size_t size = 0;
  bool executable = false;
};

/// Finds the files of a snapshot, by the names that they will have.
class file_finder {
public:
  explicit file_finder(const fs::path& folder) : root_(fs::canonical(folder)) { enter(root_, ""); }

  const std::map<std::string, found_file>& files() const { return files_; }

private:
  void enter(const fs::path& folder, const std::string& prefix) {
    if (std::ranges::find(open_folders_, folder) != open_folders_.end())
      return;
    open_folders_.push_back(folder);
    for (const auto& entry : fs::directory_iterator(folder)) {
      const std::string name = entry.path().filename();
      if (is_private_name(name))
        continue;
      std::error_code dangling;
      if (!entry.is_symlink())
        visit(entry, prefix + name);
      else if (const auto real = fs::canonical(entry, dangling);
               !dangling && is_storable(real.lexically_relative(root_)))
        visit(real, prefix + name);
    }
    open_folders_.pop_back();
  }

  void visit(const fs::path& real, const std::string& name) {
    if (++entries_ > most_files_in_tree)
      throw input_error(
          "{} holds more than {} files and folders; move out what the game does not need",
          root_.string(), most_files_in_tree);
    const auto status = fs::status(real);
    if (fs::is_directory(status))
      enter(real, name + "/");
    if (!fs::is_regular_file(status))
      return;
    const auto size = fs::file_size(real);
    bytes_ += size;
    if (size > largest_blob)
      throw input_error("{} is larger than {} MiB; split it, or move it out", real.string(),
                        largest_blob >> 20);
    if (bytes_ > most_bytes_in_tree)
      throw input_error("{} holds more than {} GiB; move out what the game does not need",
                        root_.string(), most_bytes_in_tree >> 30);
    if (!is_utf8(name))
      throw input_error("the name of {} is not UTF-8; rename it", real.string());
    files_[name] = {real, size, (status.permissions() & fs::perms::owner_exec) != fs::perms::none};
  }

  fs::path root_;
  std::vector<fs::path> open_folders_;
  std::map<std::string, found_file> files_;
  std::size_t entries_ = 0;
  std::uintmax_t bytes_ = 0;
};

std::string content_of(const found_file& file) {
  std::string content;
  content.reserve(file.size);
  if (const auto status = ReadFileToString(rocksdb::Env::Default(), file.real_path, &content);
      !status.ok())
    throw input_error("cannot read {}: {}", file.real_path, status.ToString());
  return content;
}

} // namespace

file_tree snapshot(const blob_store& blobs, const fs::path& folder, const known_blobs& known) {
  file_tree files;
  for (const file_finder found{folder}; const auto& [name, file] : found.files()) {
    const auto blob = known ? known(name, file.real_path) : std::nullopt;
    files[name] = {blob ? *blob : blobs.put(content_of(file)), file.executable};
  }
  return files;
}

file_tree hashes_of(const fs::path& folder) {
  file_tree files;
  for (const file_finder found{folder}; const auto& [name, file] : found.files())
    files[name] = {{sha256(content_of(file))}, file.executable};
  return files;
}

void require_storable(const fs::path& folder) {
  std::ignore = file_finder{folder};
}

void check_out(const blob_store& blobs, const file_tree& files, const fs::path& folder) {
  fs::create_directories(folder);
  for (const auto& [name, entry] : files) {
    if (!is_storable(name) || name.find('\0') != std::string::npos)
      throw host_fault("the journal is damaged: it names the file {}", json_text(name));
    const auto path = folder / name;
    fs::create_directories(path.parent_path());
    // Another name for a file that was linked here, such as "./a", must not write through to it.
    fs::remove(path);
    const auto status = WriteStringToFile(rocksdb::Env::Default(), blobs.get(entry.blob), path);
    if (!status.ok())
      throw host_fault("cannot write {}: {}", path.string(), status.ToString());
    if (entry.executable)
      fs::permissions(path, fs::perms::owner_exec, fs::perm_options::add);
  }
}

file_tree link_unchanged(file_tree files, const fs::path& folder, const file_tree& earlier,
                         const fs::path& earlier_folder) {
  std::erase_if(files, [&](const auto& file) {
    const auto& [name, entry] = file;
    if (const auto same = earlier.find(name); same == earlier.end() || same->second != entry)
      return false;
    const auto path = folder / name;
    fs::create_directories(path.parent_path());
    std::error_code has_no_links;
    fs::create_hard_link(earlier_folder / name, path, has_no_links);
    return !has_no_links;
  });
  return files;
}

tree_id put_tree(const blob_store& blobs, const file_tree& files) {
  return {blobs.put(json_text(files)).hex};
}

file_tree decode_tree(std::string_view text) {
  return stored_json::decode<file_tree>(text);
}

file_tree get_tree(const blob_store& blobs, const tree_id& id) {
  return decode_tree(blobs.get({id.hex}));
}

} // namespace rgc
