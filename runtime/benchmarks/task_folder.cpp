#include "runtime/benchmarks/task_folder.hpp"

#include "messages/errors.hpp"
#include "messages/text.hpp"
#include "runtime/folder_checks.hpp"
#include "runtime/settings/user_files.hpp"
#include "store/file_tree.hpp"

namespace rgc {
namespace {

constexpr std::array gameasg_viewport{1280, 800};

/// Of a task at CHECKOUT/tasks/NAME or CHECKOUT/task/NAME.
fs::path checkout_of(const task_folder& task) {
  return task.path.parent_path().parent_path();
}

std::string read_document(const fs::path& file) {
  // A link could lead to what is hidden.
  if (!fs::is_regular_file(fs::symlink_status(file)))
    throw input_error("the task's {} must be a plain file, and not a link", file.string());
  std::string text{trimmed(read_text_file(file))};
  if (text.empty())
    throw input_error("the task's {} is empty", file.string());
  return text;
}

/// Leaves out the sections that tell an agent where to find and deliver things in the benchmark's
/// own container. The host delivers, and task-gamecraft.md says what remains of them.
std::string without_delivery(std::string_view instruction) {
  std::string brief;
  bool kept = true;
  for (const auto line : split_lines(instruction)) {
    if (line.starts_with("## "))
      kept = trimmed(line) != "## Assets" && trimmed(line) != "## Project layout" &&
             trimmed(line) != "## Demos";
    if (kept)
      brief.append(line) += '\n';
  }
  return std::string{trimmed(brief)};
}

void require_unseen(const task_folder& task, const fs::path& seen, std::string_view remedy) {
  if (!fs::is_directory(seen))
    return;
  const auto hidden = task.benchmark == benchmark::gamecraft
                          ? std::vector{task.path / "tests", task.path / "solution"}
                          : std::vector{checkout_of(task) / "tests" / task.name()};
  for (const auto& folder : hidden)
    if (fs::is_directory(folder) && (is_inside(folder, seen) || is_inside(seen, folder)))
      throw input_error("agents can read {}, and so would see the task's hidden {}; {}",
                        seen.string(), folder.string(), remedy);
}

} // namespace

std::optional<benchmark> benchmark_of_task(const fs::path& folder) {
  const auto has = [&](const char* name) { return fs::exists(folder / name); };
  if (has("instruction.md") && has("task.toml"))
    return benchmark::gamecraft;
  if (has("target.md") && has("tdd.md") && !has("index.html"))
    return benchmark::gameasg;
  return std::nullopt;
}

task_folder read_task(const fs::path& folder) {
  task_folder task{fs::canonical(folder), benchmark_of_task(folder).value()};
  if (task.benchmark == benchmark::gamecraft) {
    task.tables = {{"brief", without_delivery(read_document(folder / "instruction.md"))},
                   {"game", {{"engine", engine_kind::godot}, {"viewport", gamecraft_viewport}}}};
  } else {
    task.tables = {{"brief", read_document(folder / "target.md")},
                   {"game", {{"engine", engine_kind::html}, {"viewport", gameasg_viewport}}}};
    for (const auto* name : {"game-spec.md", "tdd.md"})
      task.documents[name] = read_document(folder / name) + "\n";
  }
  return task;
}

void prepare_assets(const task_folder& task, asset_settings& assets) {
  const auto art = checkout_of(task) / "assets";
  const auto is_there = [](const fs::path& pool) { return fs::is_directory(pool); };
  if (assets.library.empty() && task.benchmark == benchmark::gamecraft &&
      std::ranges::any_of(art_pools_in({.library = art}), is_there))
    assets.library = art;
  require_unseen(task, "/usr", "move the benchmark's checkout elsewhere");
  if (assets.library.empty())
    return;
  constexpr auto remedy = "name a folder that holds only art in assets.library";
  require_unseen(task, assets.library, remedy);
  for (const auto& pool : art_pools_in(assets))
    require_unseen(task, pool, remedy);
}

benchmark_task stored_task(const task_folder& task, const blob_store& blobs) {
  file_tree files;
  for (const auto& [name, text] : task.documents)
    files[name] = {blobs.put(text)};
  return {task.benchmark, task.name(), put_tree(blobs, files)};
}

} // namespace rgc
