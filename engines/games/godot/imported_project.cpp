#include "engines/games/godot/imported_project.hpp"

#include "engines/agents/user_folders.hpp"
#include "messages/errors.hpp"
#include "messages/ids.hpp"
#include "messages/private_files.hpp"
#include "messages/text.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <mutex>
#include <set>
#include <sys/stat.h>

namespace rgc {
namespace {

constexpr std::chrono::minutes longest_import{30};
constexpr std::size_t import_memory = std::size_t{8} << 30;
constexpr std::size_t idle_imports_kept = 12;

struct project_content {
  /// Files and links, by relative path.
  std::set<fs::path> names;
  std::string hash;
  bool needs_import = false;
};

/// Godot reads scripts and scenes as they are. Assets, global class names and resource ids are what
/// its editor has to see first.
bool needs_the_editor(const fs::path& name, std::string_view content) {
  static const std::set<fs::path> ignored{"",    ".json", ".md",  ".py",
                                          ".sh", ".toml", ".txt", ".uid"};
  static const std::set<fs::path> text{".cfg", ".gd", ".gdshader", ".godot", ".tres", ".tscn"};
  if (text.contains(name.extension()))
    return mentions_any(content, {"class_name", "uid://"});
  return !ignored.contains(name.extension());
}

struct file_summary {
  std::string hash;
  bool needs_import = false;
};

/// Every worker asks about every version, and versions share their unchanged files as hard links.
/// So a file is read once.
file_summary summary_of(const fs::path& project, const fs::path& name) {
  constexpr std::size_t most_remembered = 200'000;
  static std::mutex guard;
  static std::map<std::string, file_summary> known;
  const auto path = project / name;
  struct stat about{};
  ::stat(path.c_str(), &about);
  const auto identity = fmt::format("{} {} {} {}.{} {}", about.st_dev, about.st_ino, about.st_size,
                                    about.st_mtim.tv_sec, about.st_mtim.tv_nsec, name.native());
  const std::scoped_lock lock{guard};
  if (known.size() > most_remembered)
    known.clear();
  if (!known.contains(identity)) {
    const auto bytes = read_file(path);
    known[identity] = {sha256(bytes), needs_the_editor(name, bytes)};
  }
  return known.at(identity);
}

project_content content_of(const fs::path& project, const std::string& engine_version) {
  project_content content;
  for (fs::recursive_directory_iterator entry{project}; entry != end(entry); ++entry) {
    const auto name = entry->path().filename();
    if (is_private_name(name.native()) || name == "node_modules" || name == "rgc.toml")
      entry.disable_recursion_pending();
    else if (entry->is_symlink() || entry->is_regular_file())
      content.names.insert(entry->path().lexically_relative(project));
  }
  auto listing = engine_version;
  for (const auto& name : content.names) {
    const bool is_link = fs::is_symlink(project / name);
    const auto file = is_link
                          ? file_summary{sha256(fs::read_symlink(project / name).native()), true}
                          : summary_of(project, name);
    content.needs_import = content.needs_import || file.needs_import;
    listing += sha256(name.native()) + (is_link ? ">" : "=") + file.hash;
  }
  content.hash = sha256(listing);
  return content;
}

/// Compressing one sky to the best quality takes longer than all the rest of a playtest.
std::string quick_to_import(const fs::path& name, std::string content) {
  if (name.extension() == ".import")
    boost::replace_all(content, "compress/high_quality=true", "compress/high_quality=false");
  return content;
}

/// Links stay links, which lead nowhere outside the project once it is in a sandbox.
void copy_project(const fs::path& from, const std::set<fs::path>& names, const fs::path& to) {
  fs::create_directories(to);
  for (const auto& name : names) {
    fs::create_directories((to / name).parent_path());
    if (fs::is_symlink(from / name))
      fs::copy_symlink(from / name, to / name);
    else
      write_file(to / name, quick_to_import(name, read_file(from / name)));
  }
}

/// Returns why it failed, if it did.
std::optional<std::string> run_import(const fs::path& copy, const godot_program& godot,
                                      const std::stop_token& stop) {
  const sandbox_options sandbox{.mounts = {godot.shown, {copy, "/project", true}},
                                .memory_bytes = import_memory};
  const auto command = sandboxed(sandbox, {"prlimit", fmt::format("--fsize={}", import_memory),
                                           sandboxed_godot, "--headless", "--disable-crash-handler",
                                           "--path", "/project", "--import"});
  program_result result;
  // The editor may die over a plug-in or a theme whose assets are not imported yet.
  for (int attempt = 0; attempt < 2; ++attempt) {
    result = run_program(command, deadline_in(longest_import), stop, 2000);
    if (result.status.value_or(0) == 0)
      break;
  }
  if (result.status == 0)
    return std::nullopt;
  return fmt::format("Godot's import of the project {}:\n{}",
                     result.status ? fmt::format("failed with status {}", *result.status)
                                   : "took too long",
                     trimmed(result.output));
}

void drop_idle_imports(const fs::path& cache, const std::stop_token& stop) {
  const folder_lock one_at_a_time{cache, lock_kind::exclusive, stop};
  std::multimap<fs::file_time_type, fs::path, std::greater<>> newest_first;
  for (const auto& entry : fs::directory_iterator(cache))
    newest_first.emplace(entry.last_write_time(), entry);
  std::size_t seen = 0;
  for (const auto& [time, entry] : newest_first) {
    if (++seen <= idle_imports_kept)
      continue;
    if (const auto unused = folder_lock::if_free(entry, lock_kind::exclusive)) {
      // If this is cut short, what is left must not pass for a finished import.
      std::error_code unfinished;
      fs::rename(entry / "project", entry / "dropped", unfinished);
      remove_tree(entry);
    }
  }
}

} // namespace

imported_project::imported_project(const fs::path& project, const godot_program& godot,
                                   const std::stop_token& stop) try {
  const auto content = content_of(project, godot.version);
  const auto cache = user_folder("XDG_CACHE_HOME", ".cache") / "rgc/godot/imports";
  const auto entry = cache / content.hash;
  in_use_.emplace(entry, lock_kind::shared, stop);
  fs::last_write_time(entry, fs::file_time_type::clock::now());
  folder_ = entry / "project";
  const folder_lock importing{entry / "work", lock_kind::exclusive, stop};
  if (fs::exists(folder_))
    return;
  drop_idle_imports(cache, stop);
  const auto copy = entry / "work/project";
  remove_tree(copy);
  remove_tree(entry / "dropped");
  copy_project(project, content.names, copy);
  if (content.needs_import)
    problem_ = run_import(copy, godot, stop);
  if (!problem_)
    fs::rename(copy, folder_);
} catch (const std::system_error& error) {
  throw host_fault("cannot import {}: {}", project.string(), error.what());
}

} // namespace rgc
