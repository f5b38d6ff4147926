#include "engines/games/godot/godot_program.hpp"

#include "engines/games/godot/debian_godot.hpp"
#include "messages/errors.hpp"
#include "messages/text.hpp"

#include <mutex>
#include <regex>

namespace rgc {
namespace {

/// The first whose headless mode takes input.
constexpr int oldest_minor_version = 3;

mount mount_of_godot(const fs::path& program) {
  const auto folder = program.parent_path();
  if (program.filename() == "godot" && fs::exists(folder / "usr/bin/godot"))
    return {folder, fs::path{sandboxed_godot}.parent_path()};
  return {program, sandboxed_godot};
}

/// Throws a `host_fault` unless it starts in a sandbox, and is recent enough.
godot_program tried_godot(const fs::path& found) {
  static std::mutex guard;
  static std::map<fs::path, godot_program> known;
  const auto path = fs::canonical(found);
  const std::scoped_lock lock{guard};
  if (known.contains(path))
    return known.at(path);
  const auto shown = mount_of_godot(path);
  const auto output = run_program(sandboxed({.mounts = {shown}}, {sandboxed_godot, "--version"}),
                                  deadline_in(std::chrono::minutes{2}))
                          .output;
  std::smatch version;
  if (!std::regex_search(output, version, std::regex{R"((?:^|\n)((\d)\.(\d\d?)\.\S{1,80}))"})) {
    require_sandbox();
    throw host_fault("{} does not start as Godot in a sandbox ({}). Name Godot's own executable "
                     "in engines.godot, and not a script or a Flatpak that starts it",
                     path.string(), abridged(trimmed(output), 300));
  }
  if (version.str(2) != "4" || std::stoi(version.str(3)) < oldest_minor_version)
    throw host_fault("{} is Godot {}, and rgc needs 4.{} or a later 4. Leave engines.godot out to "
                     "have one set up",
                     path.string(), version.str(1), oldest_minor_version);
  return known[path] = {path, version.str(1), shown};
}

std::optional<godot_program> godot_on_path(const std::string& name) try {
  const auto found = find_program(name);
  return found ? std::optional{tried_godot(*found)} : std::nullopt;
} catch (const host_fault&) {
  // Many systems call Godot 3 by this name.
  return std::nullopt;
}

} // namespace

std::optional<godot_program> find_godot(const std::string& named) {
  if (!named.empty()) {
    if (const auto found = find_program(named))
      return tried_godot(*found);
    throw host_fault("engines.godot names {}, which is not an executable file. Name Godot's, or "
                     "leave the setting out to have one found or set up",
                     named);
  }
  for (const auto* name : {"godot4", "godot"})
    if (auto found = godot_on_path(name))
      return found;
  const auto own = own_godot_folder() / "godot";
  return fs::exists(own) ? std::optional{tried_godot(own)} : std::nullopt;
}

godot_program require_godot(const std::string& named, const std::stop_token& stop) try {
  if (auto found = find_godot(named))
    return std::move(*found);
  require_sandbox();
  set_up_own_godot(stop);
  return tried_godot(own_godot_folder() / "godot");
} catch (const std::system_error& error) {
  throw host_fault("cannot set up Godot: {}. XDG_CACHE_HOME names another place", error.what());
}

} // namespace rgc
