#include "actors/files/folder_survey.hpp"
#include "actors/files/version_files.hpp"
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

/// What an export of this version lacks.
std::vector<std::string> remarks_on(const journal& log, const run_state& state,
                                    bool lacks_packages) {
  const auto files = files_of(log.blobs(), state, playable_edition(state).version);
  std::vector<std::string> remarks;
  if (!files.withheld.empty())
    remarks.push_back(left_out_text(files.withheld));
  if (lacks_packages && !state.settings.game.build.empty() &&
      std::ranges::any_of(files.supplies,
                          [](const auto& file) { return is_in_packages(file.first); }))
    remarks.emplace_back(
        "node_modules is no part of a version; install the packages before you build");
  return remarks;
}

/// A game's folder, or else the best version of a run, as a copy with nothing secret in it.
struct exported_game {
  exported_game(const arguments& given, bool is_for_page) {
    const auto named = given.text("RUN");
    if (is_run_folder(named) || !fs::is_directory(named) || given.has("--round"))
      copy_from_run(given, is_for_page);
    else
      copy_from_folder(given, is_for_page);
  }

  static bool is_packed_as_it_is(const game_settings& game) {
    return game.engine == engine_kind::html && game.build.empty();
  }

  void copy_from_run(const arguments& given, bool is_for_page) {
    const auto log = open_run(given.text("RUN"), open_as::reader);
    const auto state = state_at_round(*log, given);
    if (is_for_page && is_packed_as_it_is(state.settings.game))
      require_packable(log->blobs(),
                       shipped_tree(log->blobs(), state, playable_edition(state).version));
    plan = check_out_best(*log, state, copy.path());
    remarks = remarks_on(*log, state, false);
  }

  void copy_from_folder(arguments given, bool is_for_page) {
    given.values["GAME"] = {given.text("RUN")};
    const auto source = open_game_folder(given);
    const game_files files{source};
    if (is_for_page && is_packed_as_it_is(source.settings.run.game))
      require_packable(files.sorted.own_and_supplies());
    copy_game_files(files, copy.path());
    plan = playtest_plan_of(given, source);
    plan.game.folder = copy.path();
    remarks = files.remarks();
  }

  scratch_folder copy;
  playtest_plan plan;
  std::vector<std::string> remarks;
};

export_receipt export_files(const arguments& given, const fs::path& out) {
  const auto log = open_run(given.text("RUN"), open_as::reader);
  const auto state = state_at_round(*log, given);
  const auto files = exported_files(*log, state);
  check_out(log->blobs(), files, out);
  return {fmt::format("{} files", files.size()),
          {{"files", files.size()}},
          remarks_on(*log, state, true)};
}

export_receipt export_history(const arguments& given, const fs::path& out) {
  const auto log = open_run(given.text("RUN"), open_as::reader);
  const auto state = state_at_round(*log, given);
  const int commits = write_git_history(
      *log, given.has("--round") ? std::optional{state.rounds_done()} : std::nullopt, out);
  return {fmt::format("{} commit{}", commits, commits == 1 ? "" : "s"),
          {{"commits", commits}},
          remarks_on(*log, state, true)};
}

export_receipt export_page(const arguments& given, const fs::path& out) {
  exported_game game{given, true};
  const auto page = single_page_of(game.plan.game);
  write_file(out / "index.html", page.html);
  std::ranges::copy(page.warnings, std::back_inserter(game.remarks));
  return {fmt::format("index.html ({} KiB)", (page.html.size() + 1023) / 1024),
          {{"files", 1}, {"bytes", page.html.size()}},
          std::move(game.remarks)};
}

export_receipt export_gamecraft(const arguments& given, const fs::path& out) {
  exported_game game{given, false};
  const auto host = settings_from(given).host;
  progress display;
  const auto actors = open_studio(host);
  display.activity("choosing demos");
  auto entry =
      write_gamecraft_entry(actors->player({}, display.meter()), game.plan, host.engines, out);
  std::ranges::copy(entry.warnings, std::back_inserter(game.remarks));
  export_receipt receipt{fmt::format("the project and {} demo{}", entry.demos.size(),
                                     entry.demos.size() == 1 ? "" : "s"),
                         {},
                         std::move(game.remarks)};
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
