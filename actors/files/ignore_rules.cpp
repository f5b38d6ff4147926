#include "actors/files/ignore_rules.hpp"

#include "actors/files/libgit.hpp"
#include "engines/agents/user_folders.hpp"
#include "messages/text.hpp"

namespace rgc {
namespace {

constexpr auto built_in_rules =
    "*.log\n*.log.[0-9]*\nnohup.out\ncore.[0-9]*\n*.swp\n*~\n.DS_Store\n"
    "Thumbs.db\n__pycache__/\n.venv/\n.cache/\n.parcel-cache/\n.vite/\n";

std::string rules_in(const fs::path& file) {
  std::error_code unreadable;
  return fs::is_regular_file(file, unreadable) ? read_file(file) + "\n" : "";
}

/// libgit2 drops a `!` rule that undoes no rule of its own file, unless it has a wildcard.
std::string with_exceptions_kept(std::string rules) {
  std::ranges::replace(rules, '\r', '\n');
  std::string kept;
  for (const auto line : split_lines(rules)) {
    std::string rule{line};
    const auto letter =
        std::ranges::find_if(rule, [](unsigned char each) { return std::isalnum(each) != 0; });
    if (rule.starts_with('!') && letter != rule.end() && !mentions_any(rule, {"[", "\\"}))
      rule.replace(letter, letter + 1, {'[', *letter, ']'});
    kept += rule + "\n";
  }
  return kept;
}

std::string users_excludes() {
  const fs::path home = variable("HOME");
  const auto own = user_folder("XDG_CONFIG_HOME", ".config") / "git";
  auto file = own / "ignore";
  for (const auto& settings : {own / "config", home / ".gitconfig"}) {
    if (std::error_code unreadable; !fs::is_regular_file(settings, unreadable))
      continue;
    const auto config = git_made(git_config_free, git_config_open_ondisk, settings.c_str());
    if (git_text named;
        git_config_get_string_buf(&named.buffer, config.get(), "core.excludesfile") == 0)
      file = named.view().starts_with("~/") ? home / named.view().substr(2) : named.view();
  }
  return rules_in(file);
}

/// In a worktree or a submodule, `.git` is a file that names the real one.
fs::path git_folder_of(const fs::path& top) {
  constexpr std::string_view lead = "gitdir:";
  const auto pointer = rules_in(top / ".git");
  return top / (pointer.starts_with(lead) ? trimmed(std::string_view{pointer}.substr(lead.size()))
                                          : ".git");
}

std::set<std::string> indexed_below(const fs::path& git_folder, const std::string& place) try {
  const auto index = git_made(git_index_free, git_index_open, (git_folder / "index").c_str());
  std::set<std::string> names;
  for (std::size_t at = 0; at < git_index_entrycount(index.get()); ++at)
    if (const std::string path = git_index_get_byindex(index.get(), at)->path;
        path.starts_with(place))
      names.insert(path.substr(place.size()));
  return names;
} catch (const host_fault&) {
  // libgit2 reads no split or sparse index. The rules alone then decide, which leaves out more.
  return {};
}

} // namespace

std::optional<fs::path> repository_around(const fs::path& folder) {
  for (auto top = fs::canonical(folder);; top = top.parent_path()) {
    if (std::error_code unreadable; fs::exists(top / ".git", unreadable))
      return top;
    if (top == top.root_path())
      return std::nullopt;
  }
}

git_surroundings surroundings_of(const fs::path& folder) {
  git_surroundings alone{.excludes = users_excludes()};
  const auto top = repository_around(folder);
  if (!top)
    return alone;
  auto around = alone;
  for (const auto& part : fs::canonical(folder).lexically_relative(*top))
    if (part != ".") {
      const auto name = around.place + ".gitignore";
      around.rules_above[name] = rules_in(*top / name);
      around.place += part.native() + "/";
    }
  const auto git_folder = git_folder_of(*top);
  const auto shared = git_folder / trimmed(rules_in(git_folder / "commondir"));
  around.excludes += rules_in(shared / "info/exclude");
  around.tracked = indexed_below(git_folder, around.place);
  // A game in a folder that the repository ignores is no part of that repository.
  return !around.place.empty() && around.tracked.empty() && ignore_rules{around}.ignores("")
             ? alone
             : around;
}

ignore_rules::ignore_rules(const git_surroundings& around)
    : place_(around.place), unwritten_(around.rules_above) {
  unwritten_[".git/info/exclude"] = built_in_rules + around.excludes;
}

void ignore_rules::add(const std::string& name, std::string_view text) {
  unwritten_[place_ + name] = text;
}

bool ignore_rules::ignores(const std::string& name) {
  if (!top_)
    repository_ =
        git_made(git_repository_free, git_repository_init, top_.emplace().path().c_str(), 0U);
  for (const auto& [file, text] : std::exchange(unwritten_, {}))
    write_file(top_->path() / file, with_exceptions_kept(text));
  int ignored = 0;
  require_git(git_ignore_path_is_ignored(&ignored, repository_.get(), (place_ + name).c_str()));
  return ignored != 0;
}

} // namespace rgc
