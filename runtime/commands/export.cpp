#include "messages/errors.hpp"
#include "messages/nearest_name.hpp"
#include "runtime/benchmarks/gamecraft_entry.hpp"
#include "runtime/display/progress.hpp"
#include "runtime/display/terminal.hpp"
#include "runtime/export/export_source.hpp"
#include "runtime/export/file_pack.hpp"
#include "runtime/export/git_history.hpp"
#include "runtime/export/single_page.hpp"
#include "runtime/folder_checks.hpp"
#include "runtime/game_plan.hpp"
#include "runtime/run_folder.hpp"
#include "runtime/run_host.hpp"

#include <fmt/ranges.h>

namespace rgc {
namespace {

/// What an export wrote.
struct export_receipt {
  std::string summary;
  json details;
  std::vector<std::string> warnings;
  std::vector<std::vector<std::string>> rows;
};

/// A game's folder, or else the best version of a run, which is written to `scratch`.
playtest_plan game_to_export(const arguments& given, const fs::path& scratch, bool is_for_page) {
  const auto named = given.text("RUN");
  if (is_run_folder(named) || !fs::is_directory(named) || given.has("--round")) {
    const auto log = open_run(named, open_as::reader);
    const auto state = state_at_round(*log, given);
    if (const auto& game = state.settings.game;
        is_for_page && game.engine == engine_kind::html && game.build.empty())
      require_packable(log->blobs(), get_tree(log->blobs(), playable_edition(state).version));
    return check_out_best(*log, state, scratch);
  }
  auto as_game = given;
  as_game.values["GAME"] = {named};
  return playtest_plan_of(as_game, open_game_folder(as_game));
}

export_receipt export_files(const arguments& given, const fs::path& out) {
  const auto log = open_run(given.text("RUN"), open_as::reader);
  const auto files = exported_files(*log, state_at_round(*log, given));
  check_out(log->blobs(), files, out);
  return {fmt::format("{} files", files.size()), {{"files", files.size()}}};
}

export_receipt export_history(const arguments& given, const fs::path& out) {
  const auto log = open_run(given.text("RUN"), open_as::reader);
  const auto last_round = given.has("--round")
                              ? std::optional{state_at_round(*log, given).rounds_done()}
                              : std::nullopt;
  const int commits = write_git_history(*log, last_round, out);
  return {fmt::format("{} commit{}", commits, commits == 1 ? "" : "s"), {{"commits", commits}}};
}

export_receipt export_page(const arguments& given, const fs::path& out) {
  const scratch_folder scratch;
  auto page = single_page_of(game_to_export(given, scratch.path(), true).game);
  write_file(out / "index.html", page.html);
  return {fmt::format("index.html ({} KiB)", (page.html.size() + 1023) / 1024),
          {{"files", 1}, {"bytes", page.html.size()}},
          std::move(page.warnings)};
}

export_receipt export_gamecraft(const arguments& given, const fs::path& out) {
  const scratch_folder scratch;
  const auto plan = game_to_export(given, scratch.path(), false);
  const auto host = settings_from(given).host;
  progress display;
  const auto actors = open_studio(host);
  display.activity("choosing demos");
  auto entry = write_gamecraft_entry(actors->player({}, display.meter()), plan, host.engines, out);
  export_receipt receipt{fmt::format("the project and {} demo{}", entry.demos.size(),
                                     entry.demos.size() == 1 ? "" : "s"),
                         {},
                         std::move(entry.warnings)};
  for (const auto& [name, each] : entry.demos) {
    const double seconds = static_cast<double>(each.trace.frames) / trace_frames_per_second;
    receipt.details["demos"].push_back({{"name", name},
                                        {"scenario", each.trace.scenario},
                                        {"seconds", seconds},
                                        {"shows", each.shows},
                                        {"steady", each.is_steady}});
    receipt.rows.push_back({name, fmt::format("{:.1f} s", seconds),
                            one_line(fmt::format("{}", fmt::join(each.shows, ", ")), 200)});
  }
  return receipt;
}

using exporter = export_receipt (*)(const arguments&, const fs::path&);

exporter exporter_named(const std::string& format) {
  static const std::map<std::string, exporter> exporters{{"game", export_files},
                                                         {"html", export_page},
                                                         {"git", export_history},
                                                         {"gamecraft", export_gamecraft},
                                                         {"gameasg", export_page}};
  if (exporters.contains(format))
    return exporters.at(format);
  throw input_error("there is no --format {}{}", format,
                    suggestion_or_all(format, names_in(exporters)));
}

exit_status export_game(const arguments& given) {
  const fs::path out = given.text("--out");
  if (out.empty())
    throw input_error("say where the game should go, with --out DIR");
  if (const auto named = given.text("RUN"); fs::is_directory(named) && !is_run_folder(named))
    require_outside("--out", out, "game", named);
  const auto write = exporter_named(given.text("--format", "game"));
  export_receipt receipt;
  write_new_folder(out, [&](const fs::path& folder) { receipt = write(given, folder); });
  for (const auto& warning : receipt.warnings)
    fmt::print(stderr, "rgc: {}\n", printable(warning));
  receipt.details.update({{"out", out.string()}, {"warnings", receipt.warnings}});
  if (given.has("--json"))
    print_json(receipt.details);
  else
    fmt::print("Wrote {} to {}\n{}", receipt.summary, out.string(), table(receipt.rows));
  return exit_status::done;
}

} // namespace

command export_command() {
  return {"export",
          "Write a run's best version: as files, one page, a git history or a benchmark's entry",
          {{"RUN", "", "A run's folder; for html, gameasg and gamecraft, also a game's"},
           {"--out", "DIR", "A new or empty folder"},
           round_option,
           {"--format", "NAME", "game (default), html, git, gamecraft or gameasg"},
           jobs_option,
           config_option,
           set_option,
           json_flag},
          export_game};
}

} // namespace rgc
