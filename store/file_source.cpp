#include "store/file_source.hpp"

#include "messages/errors.hpp"
#include "messages/private_files.hpp"
#include "messages/saved_text.hpp"
#include "store/blob_store.hpp"

#include <rocksdb/env.h>

#include <algorithm>

namespace rgc {

bool is_storable(const fs::path& relative) {
  return !relative.empty() && relative.is_relative() && !has_private_part(relative) &&
         std::ranges::count(relative, "..") == 0 &&
         relative.native().find('\0') == std::string::npos;
}

bool folder_source::leads_back(const std::string& folder, const fs::path& real) const {
  for (auto end = folder.find('/'); end != std::string::npos; end = folder.find('/', end + 1))
    if (fs::canonical(root_ / folder.substr(0, end)) == real)
      return true;
  return real == root_;
}

file_listing folder_source::list(const std::string& folder) {
  file_listing files;
  const auto real_folder = fs::canonical(root_ / folder);
  const auto root_length = (root_ / "").native().size();
  for (const auto& entry : fs::directory_iterator(real_folder)) {
    if (++entries_ > most_files_in_tree)
      throw input_error("{} holds more than {} files and folders; put what the game does not need "
                        "into .gitignore",
                        root_.string(), most_files_in_tree);
    std::error_code dangling;
    const auto real = entry.is_symlink() ? fs::canonical(entry, dangling) : entry.path();
    if (entry.is_symlink() &&
        (dangling || !is_storable(real.lexically_relative(root_)) || leads_back(folder, real)))
      continue;
    const auto name = folder + entry.path().filename().native();
    const auto real_name = real.native().substr(root_length);
    if (const auto status = fs::status(real); fs::is_directory(status))
      files[name + "/"] = {real_name + "/"};
    else if (fs::is_regular_file(status))
      files[name] = {real_name, fs::file_size(real),
                     (status.permissions() & fs::perms::owner_exec) != fs::perms::none};
  }
  return files;
}

file_listing folder_source::list_all(const std::string& folder) {
  file_listing files;
  for (const auto& [name, file] : list(folder)) {
    if (has_private_part(name))
      continue;
    if (name.ends_with('/'))
      files.merge(list_all(name));
    else
      files[name] = file;
  }
  return files;
}

std::string folder_source::read(const listed_file& file) const {
  const auto path = root_ / file.real_name;
  std::string content;
  content.reserve(file.size);
  if (const auto status = ReadFileToString(rocksdb::Env::Default(), path, &content); !status.ok())
    throw input_error("cannot read {}: {}", path.string(), status.ToString());
  return content;
}

void folder_source::require_storable(const file_listing& files) const {
  std::uintmax_t bytes = 0;
  for (const auto& [name, file] : files) {
    bytes += file.size;
    if (file.size > largest_blob)
      throw input_error("{} is larger than {} MiB; split it, or put it into .gitignore",
                        (root_ / name).string(), largest_blob >> 20);
    if (bytes > most_bytes_in_tree)
      throw input_error(
          "{} holds more than {} GiB; put what the game does not need into .gitignore",
          root_.string(), most_bytes_in_tree >> 30);
    if (!is_utf8(name))
      throw input_error("the name of {} is not UTF-8; rename it", (root_ / name).string());
  }
}

} // namespace rgc
