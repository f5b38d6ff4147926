#include "actors/roles/game_folder.hpp"

namespace rgc {

run_settings settings_for(const run_state& state, const edition& version) {
  auto settings = state.settings;
  const auto name = [](const std::optional<stored_script>& script) {
    return script ? script->name : "";
  };
  settings.game.policy = name(version.kit.policy);
  settings.game.probe = name(version.kit.probe);
  settings.game.preload = name(state.start.preload);
  settings.game.profiles = version.kit.profiles;
  settings.tuning = version.tuning;
  return settings;
}

file_tree playable_tree(const blob_store& blobs, const run_state& state, const edition& version) {
  return with_companions(files_of(blobs, state, version.version).whole(), blobs, state, version);
}

file_tree with_companions(file_tree files, const blob_store& blobs, const run_state& state,
                          const edition& version) {
  for (const auto& script : {version.kit.policy, version.kit.probe, state.start.preload})
    if (script)
      files[script->name] = {script->blob};
  files["rgc.toml"] = {blobs.put(game_toml(settings_for(state, version)))};
  return files;
}

file_tree without_companions(file_tree files, const player_kit& kit,
                             const std::optional<stored_script>& preload) {
  for (const auto* name : {"rgc.toml", "policy.js", "probe.js"})
    files.erase(name);
  for (const auto& script : {kit.policy, kit.probe, preload})
    if (script)
      files.erase(script->name);
  return files;
}

tunable_text tunable_text_of(const blob_store& blobs, const file_tree& files,
                             const tuning_settings& tuning) {
  return {tuning, [&](const std::string& name) {
            const auto found = files.find(name);
            return found == files.end() ? std::nullopt
                                        : std::optional{blobs.get(found->second.blob)};
          }};
}

} // namespace rgc
