#include "engines/assets/kit.hpp"

#include "engines/agents/http/client.hpp"
#include "engines/agents/user_folders.hpp"
#include "engines/environment.hpp"
#include "engines/sandbox/process.hpp"
#include "messages/embedded.hpp"
#include "messages/errors.hpp"
#include "messages/ids.hpp"
#include "messages/text.hpp"

#include <fmt/ranges.h>

#include <mutex>

namespace rgc {
namespace {

constexpr std::chrono::minutes kit_fetch_time{3};

/// npm has several layers of configuration, so it is asked if it is there.
std::string npm_registry(const std::stop_token& stop) {
  auto registry = variable("npm_config_registry");
  if (registry.empty() && find_program("npm")) {
    const auto asked = run_program({.argv = {"npm", "config", "get", "registry"}, .directory = "/"},
                                   deadline_in(kit_fetch_time), stop);
    for (const auto line : split_lines(asked.output))
      if (line.starts_with("http"))
        registry = line;
  }
  registry.erase(registry.find_last_not_of('/') + 1);
  return registry.empty() ? "https://registry.npmjs.org" : registry;
}

bool fetch_package(const kit_package& package, const fs::path& home, const std::stop_token& stop) {
  const auto url = fmt::format("{}/{}/-/{}-{}.tgz", npm_registry(stop), package.name,
                               fs::path{package.name}.filename().string(), package.version);
  const auto response = http_send(
      {"GET", url}, {.until = deadline_in(kit_fetch_time), .follow_redirects = true}, stop);
  if (stop.stop_requested())
    throw interrupted{};
  if (sha256(response.body) != package.sha256)
    return false;
  const scratch_folder unpacked{home.parent_path()};
  write_file(unpacked.path() / "package.tgz", response.body);
  process_options tar{.argv = {"tar", "-xzf", "package.tgz"}, .directory = unpacked.path()};
  for (const auto& file : package.files)
    tar.argv.push_back("package/" + file);
  if (run_program(tar, deadline_in(kit_fetch_time), stop).status != 0)
    return false;
  std::error_code another_process_was_first;
  fs::rename(unpacked.path() / "package", home, another_process_was_first);
  return fs::exists(home);
}

/// The folder of the package's files, if they can be had.
std::optional<fs::path> cached_package(const kit_package& package, const std::stop_token& stop) {
  static std::mutex one_at_a_time;
  static std::map<fs::path, deadline> next_try;
  auto home = user_folder("XDG_CACHE_HOME", ".cache") / "rgc/kit" /
              sha256(json_text({package.sha256, package.files})).substr(0, 16);
  const std::scoped_lock lock{one_at_a_time};
  if (fs::exists(home))
    return home;
  if (std::chrono::steady_clock::now() < next_try[home])
    return std::nullopt;
  if (fetch_package(package, home, stop))
    return home;
  next_try[home] = deadline_in(std::chrono::hours{1});
  return std::nullopt;
}

void add_to_kit(const kit_package& package, const fs::path& home, builder_kit& kit) {
  std::map<std::string, std::string> files;
  std::vector<std::string> names;
  for (const auto& file : package.files) {
    names.push_back(fs::path{file}.filename());
    files[package.folder + "/" + names.back()] = read_file(home / file);
  }
  kit.files.merge(files);
  kit.description += fmt::format("- `{}/` ({}): {} Files: {}.\n", package.folder, package.version,
                                 package.use, fmt::join(names, ", "));
}

} // namespace

std::vector<kit_package> pinned_kit() {
  return json::parse(embedded_file("config/kit/kit.json")).get<std::vector<kit_package>>();
}

builder_kit load_kit(const std::vector<kit_package>& packages, const std::stop_token& stop) {
  builder_kit kit;
  for (const auto& package : packages) {
    try {
      if (const auto home = cached_package(package, stop))
        add_to_kit(package, *home, kit);
    } catch (const std::system_error&) {
      // The Builder can do without what a read-only or damaged cache withholds.
      continue;
    }
  }
  if (!kit.files.empty())
    kit.description.insert(
        0, "## The kit\n\n`inputs/kit/` holds libraries and fonts. Use one only where it earns its "
           "size: copy "
           "its folder, licence included, into `workspace/vendor/`. Do not read the libraries, "
           "which are very long.\n\n");
  return kit;
}

} // namespace rgc
