#include "engines/games/godot/debian_godot.hpp"

#include "engines/agents/user_folders.hpp"
#include "engines/games/godot/folder_lock.hpp"
#include "engines/sandbox/process.hpp"
#include "messages/embedded.hpp"
#include "messages/errors.hpp"
#include "messages/text.hpp"

namespace rgc {
namespace {

constexpr std::chrono::minutes longest_set_up{60};
constexpr auto without_set_up =
    "Or get Godot 4 from its makers, and put it on PATH as 'godot' or name it in engines.godot";

std::string output_of_apt(std::vector<std::string> argv, const std::stop_token& stop) {
  auto result = run_program({std::move(argv)}, deadline_in(std::chrono::minutes{1}), stop, 1 << 20);
  return result.status == 0 ? std::move(result.output) : "";
}

/// The source of the system's own release. Its lists tell it from other vendors'; before the first
/// `apt-get update`, only its path does.
std::string debian_mirror(const std::stop_token& stop) {
  const auto sources = [&](std::vector<std::string> filter) {
    filter.insert(filter.begin(), {"apt-get", "indextargets", "--format", "$(REPO_URI)"});
    filter.emplace_back("Component: main");
    return output_of_apt(std::move(filter), stop);
  };
  const auto known = sources({"Label: Debian"}) + sources({"--no-release-info"});
  for (const auto line : split_lines(known))
    if (line.ends_with("/debian/"))
      return std::string{line};
  if (const auto labelled = sources({"Label: Debian"}); !labelled.empty())
    return std::string{split_lines(labelled).front()};
  throw host_fault("there is no Godot 4 on PATH, and rgc sets one up from Debian's packages, but "
                   "apt here has no Debian source. {}",
                   without_set_up);
}

/// mmdebstrap reads none of the system's apt settings, such as its proxy.
std::string download_settings(const std::stop_token& stop) {
  return output_of_apt({"apt-config", "dump", "--no-empty", "Acquire::Check-Valid-Until",
                        "Acquire::Check-Date", "Acquire::ForceIPv4", "Acquire::Retries",
                        "Acquire::http", "Acquire::https"},
                       stop);
}

void unpack_godot(const fs::path& root, const std::stop_token& stop) {
  const auto mirror = debian_mirror(stop);
  if (!find_program("mmdebstrap"))
    throw host_fault("there is no Godot 4 on PATH, and setting one up needs mmdebstrap. Install "
                     "it: sudo apt-get install mmdebstrap. {}",
                     without_set_up);
  fmt::print(stderr, "rgc: setting up Godot in {}; this takes a minute, once.\n",
             own_godot_folder().string());
  const scratch_folder settings;
  write_file(settings.path() / "apt.conf", download_settings(stop));
  const auto [status, output] =
      run_program({{"mmdebstrap", "--mode=chrootless", "--variant=extract", "--format=directory",
                    "--include=godot", "--aptopt=" + (settings.path() / "apt.conf").string(), "sid",
                    root, mirror}},
                  deadline_in(longest_set_up), stop, 1500);
  if (status != 0)
    throw host_fault("setting up Godot failed:\n{}\nCheck the network and the disk, and try "
                     "again. {}",
                     trimmed(output), without_set_up);
  write_file(root / "godot", embedded_file("engines/games/godot/launcher.sh"));
  fs::permissions(root / "godot", fs::perms::owner_exec, fs::perm_options::add);
}

} // namespace

fs::path own_godot_folder() {
  return user_folder("XDG_CACHE_HOME", ".cache") / "rgc/godot/engine";
}

void set_up_own_godot(const std::stop_token& stop) {
  const auto home = own_godot_folder();
  if (fs::exists(home / "godot"))
    return;
  const folder_lock one_at_a_time{home.parent_path(), lock_kind::exclusive, stop};
  if (fs::exists(home / "godot"))
    return;
  const auto unfinished = home.parent_path() / "unfinished";
  for (const auto& remains : {unfinished, home})
    remove_tree(remains);
  unpack_godot(unfinished, stop);
  fs::rename(unfinished, home);
}

} // namespace rgc
