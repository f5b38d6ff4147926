#include "runtime/apply/settings_merge.hpp"

#include "engines/games/engine_support.hpp"
#include "runtime/settings/toml_editing.hpp"

#include <set>

namespace rgc {
namespace {

using setting_values = std::map<toml_key, json>;

const toml_key tuned_files_key{"tuning", "file"};

setting_values values_of(run_settings settings) {
  // A script of the usual name is found with no setting.
  for (const auto& [named, job] :
       {std::pair{&game_settings::policy, "policy"}, {&game_settings::probe, "probe"}})
    if (settings.game.*named == usual_script_name(settings.game.engine, job))
      (settings.game.*named).clear();
  return toml_values(game_toml(settings), "rgc.toml");
}

/// Null if it is not set. Where a list belongs, one name alone is a list of one.
json setting_in(const setting_values& values, const toml_key& key) {
  const auto found = values.find(key);
  if (found == values.end())
    return nullptr;
  const bool is_list = key == tuned_files_key || key == toml_key{"game", "profiles"};
  return is_list && found->second.is_string() ? json::array({found->second}) : found->second;
}

/// Those that some version of the run has in another form than the first.
std::set<toml_key> changed_keys(const std::vector<setting_values>& versions) {
  std::set<toml_key> keys;
  for (const auto& version : versions)
    for (const auto* values : {&version, &versions.front()})
      for (const auto& [key, value] : *values)
        if (setting_in(version, key) != setting_in(versions.front(), key))
          keys.insert(key);
  return keys;
}

} // namespace

merged_content merge_settings(const std::string& users, const std::string& source,
                              const std::vector<run_settings>& bases, const run_settings& runs) {
  const auto own = toml_values(users, source);
  std::vector<setting_values> versions;
  std::ranges::transform(bases, std::back_inserter(versions), values_of);
  const auto& wanted = versions.emplace_back(values_of(runs));
  auto keys = changed_keys(versions);
  // A range needs its file, even if only the run's command line named that.
  if (!own.contains(tuned_files_key) &&
      std::ranges::any_of(keys, [](const toml_key& key) { return key[0] == "tuning"; }))
    keys.insert(tuned_files_key);
  auto text = users;
  for (const auto& key : keys) {
    const auto present = setting_in(own, key);
    const auto value = setting_in(wanted, key);
    const bool is_users_own =
        !present.is_null() && std::ranges::none_of(versions, [&](const auto& version) {
          return setting_in(version, key) == present;
        });
    if (present == value || (is_users_own && value == setting_in(versions.front(), key)))
      continue;
    const auto edited = is_users_own ? std::nullopt : with_value(text, key, value);
    if (!edited)
      return {.conflict = fmt::format(
                  "the run {}, and you have {}",
                  value.is_null() ? "removed " + key_text(key)
                                  : fmt::format("set {} to {}", key_text(key), json_text(value)),
                  present.is_null() ? "no place for it" : json_text(present))};
    text = *edited;
  }
  return {text};
}

} // namespace rgc
