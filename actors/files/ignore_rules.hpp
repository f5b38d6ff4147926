#pragma once

#include "engines/sandbox/files.hpp"

#include <map>
#include <memory>
#include <set>

struct git_repository;

namespace rgc {

/// What git knows of a user's folder, besides the `.gitignore` files inside it.
struct git_surroundings {
  /// The folder's path in its repository, with a slash after it, or empty.
  std::string place;
  /// The `.gitignore` files above the folder, by their paths in the repository.
  std::map<std::string, std::string> rules_above;
  /// The user's own excludes, and then the repository's.
  std::string excludes;
  /// Files in the index, which no rule ignores.
  std::set<std::string> tracked;
};

/// The nearest folder, at or above this one, that is the top of a repository.
std::optional<fs::path> repository_around(const fs::path& folder);

git_surroundings surroundings_of(const fs::path& folder);

/// Git's rules, with built-in ones for logs and caches that any other rule outranks. libgit2 reads
/// copies in a repository of its own, so the format and settings of the user's have no say.
class ignore_rules {
public:
  explicit ignore_rules(const git_surroundings& around);

  /// Takes the text of the `.gitignore` of this name.
  void add(const std::string& name, std::string_view text);

  /// A folder's name ends with a slash.
  bool ignores(const std::string& name);

private:
  std::string place_;
  /// Files of rules that are still to be written.
  std::map<std::string, std::string> unwritten_;
  /// These two are made for the first question, since a workspace often raises none.
  std::optional<scratch_folder> top_;
  std::unique_ptr<git_repository, void (*)(git_repository*)> repository_{nullptr, nullptr};
};

} // namespace rgc
