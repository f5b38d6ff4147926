#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace rgc {

namespace fs = std::filesystem;

inline constexpr std::size_t most_files_in_tree = 100'000;
inline constexpr std::uintmax_t most_bytes_in_tree = std::uintmax_t{8} << 30;

struct listed_file {
  /// The name that a link leads to, or else its own.
  std::string real_name;
  /// Zero if only reading the file would tell.
  std::uintmax_t size = 0;
  bool executable = false;
};

/// By relative names. A folder's name ends with a slash.
using file_listing = std::map<std::string, listed_file>;

/// Files that are listed one folder at a time, so that an unwanted folder is never entered.
class file_source {
public:
  virtual ~file_source() = default;
  /// `folder` is a name from an earlier listing, or empty for the top.
  virtual file_listing list(const std::string& folder) = 0;
  virtual std::string read(const listed_file& file) const = 0;
};

/// A folder's regular files. A link counts as what it points to if that is inside the folder and
/// not private, and is left out otherwise.
class folder_source : public file_source {
public:
  explicit folder_source(const fs::path& folder) : root_(fs::canonical(folder)) {}

  /// Throws `input_error` once more has been listed than a tree may hold.
  file_listing list(const std::string& folder) override;
  std::string read(const listed_file& file) const override;

  /// Every file but the private ones.
  file_listing list_all(const std::string& folder = "");

  /// Throws `input_error` for a size or a name that a tree cannot hold.
  void require_storable(const file_listing& files) const;

  const fs::path& root() const { return root_; }

private:
  bool leads_back(const std::string& folder, const fs::path& real) const;

  fs::path root_;
  std::size_t entries_ = 0;
};

/// Whether a relative path stays below its folder and passes through no private name.
bool is_storable(const fs::path& relative);

} // namespace rgc
