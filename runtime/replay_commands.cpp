#include "runtime/replay_commands.hpp"

#include "engines/agents/user_folders.hpp"
#include "runtime/display/terminal.hpp"

namespace rgc {
namespace {

/// Those of a playtest's options that decide how an episode goes.
constexpr std::array options_of_an_episode{"--policy",  "--probe",  "--entry", "--max-seconds",
                                           "--profile", "--config", "--set"};

fs::path cached_finding(const std::string& content) {
  constexpr std::chrono::days time_kept{30};
  constexpr std::size_t digits_of_a_name = 12;
  const auto folder = user_folder("XDG_CACHE_HOME", ".cache") / "rgc/findings";
  auto file = folder / (sha256(content).substr(0, digits_of_a_name) + ".json");
  write_file(file, content);
  for (const auto& entry : fs::directory_iterator{folder})
    if (std::error_code gone;
        entry.last_write_time(gone) + time_kept < fs::file_time_type::clock::now() && !gone)
      fs::remove(entry, gone);
  return file;
}

std::string replay_command_for(const arguments& given, const playtest_result& result,
                               const documented_finding& found) try {
  const auto name = found.folder + "/episode.json";
  const auto inputs = given.has("--out") ? fs::path{given.text("--out")} / name
                                         : cached_finding(result.evidence.at(name));
  auto command = fmt::format("{} replay {} --inputs {}", program_word(),
                             shell_word(given.text("GAME")), shell_word(inputs));
  for (const auto* option : options_of_an_episode)
    for (const auto& value : given.all(option))
      command += fmt::format(" {} {}", option, shell_word(value));
  return command;
} catch (const std::runtime_error& error) {
  // The findings matter more than their commands.
  return fmt::format("give --out, since its inputs could not be saved: {}", error.what());
}

} // namespace

std::vector<std::string> replay_commands(const arguments& given, const playtest_result& result) {
  std::vector<std::string> commands;
  commands.reserve(result.findings.size());
  for (const auto& found : result.findings)
    commands.push_back(replay_command_for(given, result, found));
  return commands;
}

} // namespace rgc
