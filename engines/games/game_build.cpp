#include "engines/games/game_build.hpp"

#include "engines/sandbox/sandbox.hpp"
#include "messages/private_files.hpp"
#include "messages/text.hpp"

#include <mutex>
#include <ranges>

namespace rgc {
namespace {

constexpr std::chrono::minutes longest_build{10};
constexpr std::size_t build_memory = std::size_t{4} << 30;
constexpr std::size_t shown_build_output = 3000;
constexpr auto mounted_packages = "/packages/node_modules";

bool is_real_folder(const fs::path& path) {
  return fs::is_directory(fs::symlink_status(path));
}

/// Links stay links, which lead nowhere in the sandbox. Nothing is written through one.
void copy_sources(const fs::path& from, const fs::path& to) {
  fs::create_directory(to);
  for (const auto& entry : fs::directory_iterator(from)) {
    const auto name = entry.path().filename();
    if (is_private_name(name.string()) || name == "node_modules")
      continue;
    const auto copy = to / name;
    const bool is_overlaid = fs::exists(fs::symlink_status(copy));
    if (is_real_folder(entry)) {
      copy_sources(entry, copy);
    } else if (entry.is_symlink() && !is_overlaid) {
      fs::copy_symlink(entry, copy);
    } else if (entry.is_regular_file() && !is_overlaid) {
      fs::copy_file(entry, copy);
      fs::permissions(copy, fs::perms::owner_write, fs::perm_options::add);
    }
  }
}

/// npm's own links to a package's commands do not survive a snapshot, so they are made again.
void link_commands(const fs::path& packages, const fs::path& package, const fs::path& bin) {
  const auto manifest =
      parse_untrusted(read_beneath(packages, package / "package.json", 1 << 22).value_or(""));
  auto commands = value_at(manifest, "bin");
  if (commands.is_string())
    commands = {{package.filename(), commands}};
  if (!commands.is_object())
    return;
  for (const auto& [name, file] : commands.items()) {
    std::error_code taken;
    if (file.is_string() && name.find('/') == std::string::npos)
      fs::create_symlink(mounted_packages / package / file.get<std::string>(), bin / name, taken);
  }
}

/// Tools keep caches in node_modules, so it is a writable folder of links to the packages.
void link_packages(const fs::path& packages, const fs::path& links) {
  fs::create_directories(links / ".bin");
  for (const auto& entry : fs::directory_iterator(packages)) {
    const auto name = entry.path().filename();
    if (name.string().starts_with('.'))
      continue;
    fs::create_symlink(mounted_packages / name, links / name);
    link_commands(packages, name, links / ".bin");
    if (name.string().starts_with('@') && is_real_folder(entry))
      for (const auto& scoped : fs::directory_iterator(entry))
        link_commands(packages, name / scoped.path().filename(), links / ".bin");
  }
}

/// Node often comes from a version manager, in the home folder, which a sandbox does not show.
void offer_node(sandbox_options& sandbox, const fs::path& bin) {
  const auto found = find_program("node");
  const auto node = found ? fs::canonical(*found) : fs::path{};
  if (!found || node.string().starts_with("/usr/"))
    return;
  const auto prefix = node.parent_path().parent_path();
  sandbox.mounts.push_back({node, "/opt/node/bin/node"});
  if (!fs::exists(prefix / "lib/node_modules/npm"))
    return;
  sandbox.mounts.push_back({prefix / "lib/node_modules/npm", "/opt/node/npm"});
  fs::create_directories(bin);
  for (const std::string command : {"npm", "npx"}) {
    std::error_code taken;
    fs::create_symlink("/opt/node/npm/bin/" + command + "-cli.js", bin / command, taken);
  }
}

program_result run_build(const game_setup& game, const fs::path& copy,
                         const std::stop_token& stop) {
  sandbox_options sandbox{
      .mounts = {{copy, "/build", true}},
      .environment = {{"PATH",
                       "/build/node_modules/.bin:/opt/node/bin:/usr/local/bin:/usr/bin:/bin"},
                      {"CI", "1"},
                      {"NO_COLOR", "1"},
                      {"npm_config_offline", "true"},
                      {"npm_config_update_notifier", "false"}},
      .directory = "/build",
      .memory_bytes = build_memory};
  if (const auto packages = fs::absolute(game.folder) / "node_modules"; is_real_folder(packages)) {
    link_packages(packages, copy / "node_modules");
    sandbox.mounts.push_back({packages, mounted_packages});
  }
  offer_node(sandbox, copy / "node_modules/.bin");
  const auto largest_file = fmt::format("--fsize={}", build_memory);
  return run_program(sandboxed(sandbox, {"prlimit", largest_file, "sh", "-c", game.build}),
                     deadline_in(longest_build), stop, shown_build_output);
}

} // namespace

game_build::game_build(const game_setup& game, const std::stop_token& stop) {
  const auto& copy = copy_.path();
  for (const auto& [name, text] : game.overlay)
    if (const auto path = fs::path{name}.lexically_normal();
        path.is_relative() && *path.begin() != "..")
      write_file(copy / path, text);
  copy_sources(game.folder, copy);
  const auto [status, output] = run_build(game, copy, stop);
  if (status != 0) {
    const bool lacks_packages = fs::exists(copy / "package.json") &&
                                !is_real_folder(fs::path{game.folder} / "node_modules");
    problem_ = fmt::format(
        "the build `{}` {}:\n{}{}", game.build,
        status ? fmt::format("failed with status {}", *status) : "took too long", trimmed(output),
        lacks_packages ? "\nA build has no network: run `npm install` in the game's folder first."
                       : "");
    return;
  }
  output_ = copy;
  for (const auto name : std::views::reverse(build_outputs))
    if (is_real_folder(copy / name) && fs::exists(copy / name / game.entry))
      output_ = copy / name;
}

std::shared_ptr<const game_build> shared_build(const game_setup& game,
                                               const std::stop_token& stop) {
  struct slot {
    std::mutex building;
    std::optional<game_build> build;
  };
  static std::mutex guard;
  static std::map<json, std::weak_ptr<slot>> slots;
  std::shared_ptr<slot> mine;
  {
    const std::scoped_lock lock{guard};
    std::erase_if(slots, [](const auto& each) { return each.second.expired(); });
    auto& known = slots[json::array({game.folder, game.overlay, game.build, game.entry})];
    mine = known.lock();
    if (!mine)
      known = mine = std::make_shared<slot>();
  }
  const std::scoped_lock lock{mine->building};
  if (!mine->build)
    mine->build.emplace(game, stop);
  return {mine, &*mine->build};
}

} // namespace rgc
