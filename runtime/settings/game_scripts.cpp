#include "runtime/settings/game_scripts.hpp"

#include "engines/games/engine_support.hpp"
#include "messages/errors.hpp"
#include "messages/saved_text.hpp"
#include "messages/text.hpp"
#include "runtime/folder_checks.hpp"
#include "runtime/settings/user_files.hpp"

#include <set>

namespace rgc {
namespace {

/// A script keeps its bytes where it can, since an export gives it back. A policy may even be a
/// compiled program.
script checked_script(const fs::path& name, std::string source, const fs::path& file) {
  refuse_utf16(source, file.native());
  if (std::set<fs::path>{".js", ".mjs", ".cjs", ".gd"}.contains(name.extension()) &&
      !is_utf8(source))
    std::ignore = plain_text(source, file.native());
  // The system would not find the interpreter after a byte-order mark, or before a carriage return.
  const auto first_line = source.substr(0, source.find('\n'));
  if (first_line.starts_with("\xEF\xBB\xBF#!") ||
      (first_line.starts_with("#!") && first_line.ends_with('\r')))
    source = plain_text(source, file.native());
  return {name, std::move(source)};
}

/// Only the user's own settings can hold an absolute path.
script load_script(const fs::path& folder, const fs::path& named, const std::string& job) {
  if (named.is_absolute()) {
    const auto name = is_inside(named, folder)
                          ? fs::weakly_canonical(named).lexically_relative(folder)
                          : fs::path{job}.replace_extension(named.extension());
    return checked_script(name, read_named_file(named, largest_script), named);
  }
  const auto name = named.lexically_normal();
  if (auto source = read_from_game(folder, name, largest_script))
    return checked_script(name, std::move(*source), folder / name);
  throw input_error("the {} {} does not exist, here or in {}", job, named.string(),
                    folder.string());
}

/// A Godot game's own scripts may have these names, so one counts only if it has `method`.
std::optional<script> usual_script(const fs::path& folder, const std::string& name,
                                   std::string_view method) {
  auto source = read_from_game(folder, name, largest_script);
  if (!source || (name.ends_with(".gd") && !mentions_any(*source, {method})))
    return std::nullopt;
  return checked_script(name, std::move(*source), folder / name);
}

} // namespace

void load_scripts(game_source& source) {
  const auto& folder = *source.folder;
  const auto& game = source.settings.run.game;
  source.policy = game.policy.empty()
                      ? usual_script(folder, usual_script_name(game.engine, "policy"), "func act")
                      : load_script(folder, game.policy, "policy");
  if (!source.policy)
    source.policy = usual_script(folder, "policy.py", "");
  source.probe = game.probe.empty() ? usual_script(folder, usual_script_name(game.engine, "probe"),
                                                   "func agent_observe")
                                    : load_script(folder, game.probe, "probe");
  if (!game.preload.empty())
    source.preload = load_script(folder, game.preload, "preload");
  const auto& own = support_of(game.engine);
  for (const auto other : all_of_enum<engine_kind>())
    if (other != game.engine && source.policy &&
        source.policy->name.ends_with(support_of(other).script_extension))
      throw input_error("{} cannot play this engine's games; write a {} or a policy.py",
                        source.policy->name, usual_script_name(game.engine, "policy"));
  if (own.project && source.probe && !source.probe->name.ends_with(own.script_extension))
    throw input_error("the probe of a {} game is a {} file, and {} is not", own.title,
                      own.script_extension, source.probe->name);
}

} // namespace rgc
