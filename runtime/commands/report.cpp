#include "messages/errors.hpp"
#include "runtime/display/terminal.hpp"
#include "runtime/run_folder.hpp"
#include "runtime/web/run_report.hpp"

namespace rgc {
namespace {

exit_status write_run_report(const arguments& given) {
  const fs::path out = given.text("--out", "report.html");
  if (fs::is_directory(out))
    throw input_error("--out {} is a folder; name a file, such as report.html", out.string());
  const run_story story{open_run(given.text("RUN"), open_as::reader)};
  const auto report = run_report_page(story, fs::canonical(given.text("RUN")).filename());
  write_output(out, report.html);
  if (given.has("--json")) {
    print_json({{"out", out.string()},
                {"bytes", report.html.size()},
                {"rounds_without_pictures", report.rounds_without_pictures},
                {"rounds_without_diffs", report.rounds_without_diffs}});
    return exit_status::done;
  }
  fmt::print("Wrote {} ({:.1f} MB).\n", printable(out.string()),
             static_cast<double>(report.html.size()) / 1e6);
  for (const auto& [count, what] : {std::pair{report.rounds_without_pictures, "evidence files"},
                                    {report.rounds_without_diffs, "diffs"}})
    if (count > 0)
      fmt::print("To keep it small, the oldest {} rounds have no {}; 'rgc serve' shows them.\n",
                 count, what);
  return exit_status::done;
}

} // namespace

command report_command() {
  return {"report",
          "Write a run's page as one HTML file that opens offline",
          {run_parameter, {"--out", "FILE", "The file to write (default: report.html)"}, json_flag},
          write_run_report};
}

} // namespace rgc
