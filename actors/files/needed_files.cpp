#include "actors/files/needed_files.hpp"

#include "actors/files/file_mentions.hpp"
#include "engines/games/game_build.hpp"
#include "messages/text.hpp"
#include "store/blob_store.hpp"

#include <algorithm>

namespace rgc {
namespace {

/// The word that follows `lead` in the text, if that holds `lead`.
std::string word_after(const std::string& text, std::string_view lead) {
  const auto at = text.find(lead);
  if (at == std::string::npos)
    return "";
  const auto start = at + lead.size();
  return text.substr(start, text.find_first_of(" \t\r\n\":", start) - start);
}

bool is_build_configuration(const std::string& name) {
  const auto lower = lower_case(name);
  return name.find('/') == std::string::npos &&
         (mentions_any(lower, {".config.", "tsconfig", "gulpfile", "gruntfile"}) ||
          lower == "makefile");
}

class need_finder {
public:
  need_finder(folder_survey& survey, const game_settings& game)
      : survey_(survey), game_(game), is_built_(!game.build.empty()),
        is_project_(game.engine != engine_kind::html) {}

  std::set<std::string> find(const std::string& further_names) && {
    start_from_game();
    follow_names();
    // What a build or a setting names need not reach the players, and so may be a secret after all.
    allows_secrets_ = false;
    named_.read_command(further_names);
    if (is_built_)
      start_from_build();
    follow_names();
    return std::move(needed_);
  }

private:
  void start_at(const std::string& name) {
    for (auto end = name.find('/'); end != std::string::npos; end = name.find('/', end + 1)) {
      const auto folder = name.substr(0, end + 1);
      known_folders_.insert(folder);
      if (survey_.closed.contains(folder) && !is_output(folder))
        survey_.open(folder);
    }
    if (survey_.files.contains(name))
      take(name);
  }

  void start_at_each(const std::function<bool(const std::string&)>& is_start) {
    for (const auto& [name, file] : file_listing{survey_.files})
      if (!survey_.ignored.contains(name) && !survey_.maybe_secret.contains(name) && is_start(name))
        start_at(name);
  }

  void start_from_game() {
    // Godot imports all of a project.
    if (is_project_)
      return start_at_each([](const std::string& name) { return !name.starts_with('.'); });
    start_at(game_.entry);
    if (!is_built_)
      return;
    known_folders_.insert({"src/", "public/", "static/"});
    named_.read_command(game_.entry);
    start_at_each([](const std::string& name) { return name.starts_with("src/"); });
  }

  /// Of the scripts in package.json, only those that the build runs count: one that deploys does
  /// not.
  void start_from_build() {
    named_.read_command(game_.build + " package.json tsconfig.json");
    start_at_each(is_build_configuration);
    if (!survey_.files.contains("package.json"))
      return;
    const auto manifest = parse_untrusted(survey_.read("package.json"));
    const auto& scripts = value_at(manifest, "scripts");
    auto commands = " " + game_.build + " ";
    for (std::set<std::string> run;;) {
      const auto before = run.size();
      for (const auto& [name, command] : scripts.items()) {
        const auto main = name.substr(name.starts_with("pre")    ? 3
                                      : name.starts_with("post") ? 4
                                                                 : 0);
        if (command.is_string() && mentions_any(commands, {" " + name + " ", " " + main + " "}) &&
            run.insert(name).second)
          commands += command.get<std::string>() + " ";
      }
      if (run.size() == before)
        break;
    }
    named_.read_command(commands);
  }

  void take(const std::string& name) {
    const auto bytes =
        is_in_packages(name) || name.ends_with("package.json") ? 0 : bytes_that_name_files(name);
    if (needed_.insert(name).second && bytes > 0 && survey_.files.at(name).size <= largest_blob)
      named_.read(survey_.read(name).substr(0, bytes));
  }

  void follow_names() {
    for (bool found = true; std::exchange(found, false);) {
      for (const auto& folder : std::set{survey_.closed})
        if (is_worth_opening(folder)) {
          survey_.open(folder);
          found = true;
        }
      for (const auto& [name, file] : survey_.files)
        if (!needed_.contains(name) && is_needed(name)) {
          take(name);
          found = true;
        }
    }
  }

  bool is_output(const std::string& folder) const {
    return is_built_ && std::ranges::count(build_outputs, folder.substr(0, folder.size() - 1)) > 0;
  }

  /// Whether each folder on the way to `name` is one that the code lies in, or names.
  bool is_within_reach(const std::string& name) const {
    for (std::size_t start = 0, end = name.find('/'); end != std::string::npos;
         start = end + 1, end = name.find('/', start)) {
      const auto folder = name.substr(0, end + 1);
      const auto part = name.substr(start, end - start);
      if (!known_folders_.contains(folder) && !named_.names_folder(part))
        return false;
      // A package comes whole.
      if (is_in_packages(folder) ? part != "node_modules" && !part.starts_with('@')
                                 : named_.ends_path(part))
        break;
    }
    return true;
  }

  bool is_worth_opening(const std::string& folder) const {
    const std::string last_part = fs::path{folder}.parent_path().filename();
    if (is_in_packages(folder) && is_built_)
      return folder.starts_with("node_modules/") && !last_part.starts_with(".vite") &&
             last_part != ".cache" && last_part != ".bin" && last_part != ".tmp";
    if (is_project_ && !is_in_packages(folder) && !last_part.starts_with('.'))
      return true;
    return !is_output(folder) && is_within_reach(folder);
  }

  bool is_needed(const std::string& name) const {
    if (is_in_packages(name))
      return true;
    if (survey_.maybe_secret.contains(name))
      return allows_secrets_ && named_.spells_out(name) && is_within_reach(name);
    return (named_.may_mean(name) && is_within_reach(name)) ||
           (is_project_ && is_used_by_godot(name));
  }

  /// Godot also finds a file by its class or its uid, and keeps facts about it in a file beside it.
  bool is_used_by_godot(const std::string& name) const {
    const fs::path path = name;
    if (name.starts_with("addons/") || name == "override.cfg" || path.extension() == ".gdextension")
      return true;
    if (path.extension() == ".import" || path.extension() == ".uid")
      return needed_.contains(name.substr(0, name.rfind('.')));
    const auto is_called = [&](const std::string& file, std::string_view lead) {
      return survey_.files.contains(file) && named_.has_word(word_after(survey_.read(file), lead));
    };
    return (path.extension() == ".gd" && is_called(name, "class_name ")) ||
           ((path.extension() == ".tscn" || path.extension() == ".tres") &&
            is_called(name, "uid://")) ||
           is_called(name + ".uid", "uid://") || is_called(name + ".import", "uid://");
  }

  folder_survey& survey_;
  const game_settings& game_;
  bool is_built_;
  bool is_project_;
  bool allows_secrets_ = true;
  file_mentions named_;
  std::set<std::string> known_folders_;
  std::set<std::string> needed_;
};

} // namespace

std::set<std::string> needed_files(folder_survey& survey, const game_settings& game,
                                   const std::string& further_names) {
  return need_finder{survey, game}.find(further_names);
}

} // namespace rgc
