#include "messages/errors.hpp"
#include "runtime/batch/batch_options.hpp"
#include "runtime/batch/drive_batch.hpp"
#include "runtime/drive_run.hpp"
#include "runtime/open_runs.hpp"
#include "runtime/run_options.hpp"
#include "runtime/web/beside_runs.hpp"

namespace rgc {
namespace {

exit_status resume_batch(const std::string& folder, const arguments& given) {
  batch_driver driver{folder, with_limits(read_batch(folder), given), given};
  for (const auto& game : driver.record().games)
    driver.resume(game.name, given);
  return driver.carry_on();
}

exit_status resume_run(const arguments& given) {
  const auto folder = given.text("RUN");
  if (is_batch_folder(folder))
    return resume_batch(folder, given);
  for (const auto& option : batch_options())
    if (given.has(option.name))
      throw input_error("{} is for a batch, and {} is not a batch's folder", option.name, folder);
  run_host host{settings_from(given).host, given};
  return drive_run(host, folder, reopen_run(folder, given), given.has("--json"));
}

} // namespace

command resume_command() {
  auto parameters = run_options();
  parameters.insert(parameters.begin(), run_or_batch_parameter);
  std::ranges::copy(batch_options(), std::back_inserter(parameters));
  return {"resume", "Carry a run or a batch on, with its own settings but for those that you give",
          parameters, [](const arguments& given) {
            return with_dashboard(given, given.text("RUN"), [&] { return resume_run(given); });
          }};
}

} // namespace rgc
