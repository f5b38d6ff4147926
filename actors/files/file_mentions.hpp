// Which files a game will load is known only once every path through it has been played. What its
// code names is known at once, also where a name is put together, as in `levels/${n}.json`.
#pragma once

#include <filesystem>
#include <string>
#include <unordered_set>

namespace rgc {

/// How much of a file of this type is searched for the names of others.
std::size_t bytes_that_name_files(const std::filesystem::path& file);

/// The names in some code. Case is ignored, so that a name in the wrong case is still found out.
class file_mentions {
public:
  void read(std::string_view code);
  /// In a command, a name needs no quotes.
  void read_command(std::string_view command);

  /// These take one part of a path.
  bool has_word(std::string_view word) const;
  bool names_folder(std::string_view name) const;
  /// Whether a path stops being spelt out after it, so that anything below may be meant.
  bool ends_path(const std::string& name) const;

  /// Whether a string holds the file's name, or both its stem and its extension.
  bool spells_out(const std::filesystem::path& file) const;
  /// Whether the code may mean this file, given that it can reach the file's folder.
  bool may_mean(const std::filesystem::path& file) const;

private:
  using words = std::unordered_set<std::string>;

  void note(std::string_view before, std::string word, std::string_view after);
  bool is_among(const words& known, std::string_view name) const;
  bool begins_string(std::string_view name) const;

  words words_;
  /// Those that are a string, or a part of a path in one.
  words quoted_;
  /// Those that end a path, or all of it that is spelt out.
  words path_ends_;
  /// Extensions that stand alone.
  words extensions_;
};

} // namespace rgc
