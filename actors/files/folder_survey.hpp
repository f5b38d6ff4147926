#pragma once

#include "actors/files/ignore_rules.hpp"
#include "store/file_source.hpp"

namespace rgc {

/// Whether a name lies in a folder of npm's packages.
bool is_in_packages(std::string_view name);

/// A game's files, by what their names, sizes and git's rules say of them. A folder that is ignored
/// stays closed until it is asked for.
class folder_survey {
public:
  /// A file of more than `stray_bytes` counts as ignored, unless it is tracked.
  folder_survey(file_source& source, const git_surroundings& git, std::uintmax_t stray_bytes);

  /// Lists one of `closed`.
  void open(const std::string& folder);

  /// These two read one of `files`.
  std::string read(const std::string& name) const { return source_.read(files.at(name)); }
  bool holds_key(const std::string& name) const;

  /// All but those whose names show them to be secrets.
  file_listing files;
  /// Two parts of `files`, which may overlap.
  std::set<std::string> ignored;
  std::set<std::string> maybe_secret;
  std::set<std::string> closed;
  std::set<std::string> secrets;

private:
  void enter(const std::string& folder, bool is_all_ignored);
  void add_file(const std::string& name, const listed_file& file, bool is_left_out);
  bool is_ignored(const std::string& name, const listed_file& file);

  file_source& source_;
  const std::set<std::string>& tracked_;
  ignore_rules rules_;
  std::uintmax_t stray_bytes_;
};

} // namespace rgc
