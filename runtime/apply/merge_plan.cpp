#include "runtime/apply/merge_plan.hpp"

#include "actors/journal_fold.hpp"
#include "actors/roles/game_folder.hpp"
#include "runtime/apply/settings_merge.hpp"
#include "runtime/run_folder.hpp"

#include <set>

namespace rgc {
namespace {

constexpr auto settings_file = "rgc.toml";

/// Absent where a version has no such file.
using file_form = std::optional<tree_entry>;

file_form form_in(const file_tree& files, const std::string& name) {
  const auto found = files.find(name);
  return found == files.end() ? std::nullopt : file_form{found->second};
}

/// What the run has made of each file and of the settings, in any version that was the best.
struct run_lineage {
  run_lineage(const journal& log, const run_state& state)
      : brought(files_in(log, state, state.brought())) {
    settings.push_back(settings_for(state, state.brought()));
    run_state then;
    json last;
    fold_onward(then, log, [&](const run_state& now) {
      if (now.best && std::exchange(last, json::array({now.best->version, now.best->kit})) != last)
        add(files_in(log, now, *now.best), settings_for(now, *now.best));
      return false;
    });
  }

  static file_tree files_in(const journal& log, const run_state& state, const edition& version) {
    auto files = with_companions(shipped_tree(log.blobs(), state, version.version), log.blobs(),
                                 state, version);
    files.erase(settings_file);
    return files;
  }

  void add(const file_tree& files, run_settings its_settings) {
    settings.push_back(std::move(its_settings));
    for (const auto* side : {&files, &std::as_const(brought)})
      for (const auto& [name, entry] : *side)
        if (const auto form = form_in(files, name);
            form != form_in(brought, name) && std::ranges::count(later[name], form) == 0)
          later[name].push_back(form);
  }

  file_tree brought;
  std::map<std::string, std::vector<file_form>> later;
  std::vector<run_settings> settings;
};

class merge_planner {
public:
  merge_planner(const journal& log, const run_state& state, const fs::path& folder)
      : log_(log), state_(state), folder_(fs::canonical(folder)), lineage_(log, state),
        best_(playable_edition(state)), wanted_(run_lineage::files_in(log, state, best_)) {}

  merge_plan planned() && {
    for (const auto& [name, later_forms] : lineage_.later)
      plan_file(name, later_forms);
    plan_settings();
    for (const auto& change : plan_.changes)
      if (auto obstacle = obstacle_to(change); !obstacle.empty())
        plan_.conflicts.push_back({change.name, std::move(obstacle)});
    return std::move(plan_);
  }

private:
  /// Nothing if the name leads out of the folder, which is then never read or written.
  std::optional<file_change> present_file(const std::string& name) {
    require_own_name(name);
    const auto path = fs::weakly_canonical(folder_ / name);
    if (!is_storable(path.lexically_relative(folder_)) || fs::is_symlink(path)) {
      plan_.conflicts.push_back({name, "a link leads it out of the game's files"});
      return std::nullopt;
    }
    return file_change{name, path,
                       fs::is_regular_file(path) ? file_content{read_file(path)} : std::nullopt};
  }

  bool is_companion(const std::string& name) const {
    return std::ranges::any_of(std::array{best_.kit.policy, best_.kit.probe},
                               [&](const auto& script) { return script && script->name == name; });
  }

  void plan_file(const std::string& name, const std::vector<file_form>& later_forms) {
    auto change = present_file(name);
    if (!change)
      return;
    const auto& users = change->before;
    const auto content_of = [&](const file_form& form) {
      return with_line_ends_of(users,
                               form ? file_content{log_.blobs().get(form->blob)} : std::nullopt);
    };
    const auto wanted = form_in(wanted_, name);
    // The run may have been given its policy from another folder.
    auto base_form = !users && is_companion(name) ? std::nullopt : form_in(lineage_.brought, name);
    auto base = content_of(base_form);
    auto distance = distance_between(base, users);
    for (const auto& form : later_forms)
      if (auto content = content_of(form);
          form != wanted && distance_between(content, users) < distance) {
        distance = distance_between(content, users);
        base_form = form;
        base = std::move(content);
      }
    const auto runs = content_of(wanted);
    auto merged = merge_contents(base, users, runs);
    // The user has taken this version before, and has edited its lines since.
    if (!merged.conflict.empty() && distance_between(runs, users) < distance)
      return;
    const bool was_executable = base_form && base_form->executable;
    if (wanted && wanted->executable != was_executable &&
        (!users || wanted->executable != is_executable(change->path)))
      change->executable = wanted->executable;
    change->is_merged = merged.content != runs;
    add(std::move(*change), std::move(merged));
  }

  static bool is_executable(const fs::path& file) {
    return (fs::status(file).permissions() & fs::perms::owner_exec) != fs::perms::none;
  }

  void plan_settings() {
    auto change = present_file(settings_file);
    if (!change)
      return;
    const auto text = change->before.value_or("");
    auto merged = merge_settings(text, folder_ / settings_file, lineage_.settings,
                                 settings_for(state_, best_));
    if (!change->before)
      merged.content =
          merged.content == text && state_.start.game
              ? std::nullopt
              : file_content{log_.blobs().get(exported_files(log_, state_).at(settings_file).blob)};
    add(std::move(*change), std::move(merged));
  }

  void add(file_change change, merged_content merged) {
    if (!merged.conflict.empty())
      return plan_.conflicts.push_back({change.name, std::move(merged.conflict)});
    change.after = std::move(merged.content);
    if (change.after == change.before && (!change.after || !change.executable))
      return;
    if (!change.after) {
      change.path =
          fs::canonical((folder_ / change.name).parent_path()) / fs::path{change.name}.filename();
      removed_.insert(change.path);
    }
    plan_.changes.push_back(std::move(change));
  }

  std::string obstacle_to(const file_change& change) const {
    for (const auto& other : plan_.changes)
      if (other.path == change.path && other.after != change.after)
        return fmt::format(
            "a link makes it the same file as {}, which the run changed in another way",
            other.name);
    if (!change.after) {
      const std::string real_name = change.path.lexically_relative(folder_);
      return real_name != change.name && wanted_.contains(real_name)
                 ? fmt::format("the run removed it, and a link makes it the same file as {}",
                               real_name)
                 : "";
    }
    for (auto above = change.path.parent_path(); above != folder_; above = above.parent_path())
      if (fs::exists(fs::symlink_status(above)) && !fs::is_directory(above) &&
          !removed_.contains(above))
        return fmt::format("{} is not a folder", above.lexically_relative(folder_).native());
    return change.before || !fs::exists(change.path) || is_emptied(change.path)
               ? ""
               : "something that is not a file has this name";
  }

  bool is_emptied(const fs::path& path) const {
    return removed_.contains(path) ||
           (fs::is_directory(fs::symlink_status(path)) && !fs::is_empty(path) &&
            std::all_of(fs::directory_iterator{path}, {},
                        [this](const auto& entry) { return is_emptied(entry); }));
  }

  const journal& log_;
  const run_state& state_;
  fs::path folder_;
  run_lineage lineage_;
  edition best_;
  file_tree wanted_;
  merge_plan plan_;
  std::set<fs::path> removed_;
};

} // namespace

merge_plan plan_merge(const journal& log, const run_state& state, const fs::path& folder) {
  return merge_planner{log, state, folder}.planned();
}

} // namespace rgc
