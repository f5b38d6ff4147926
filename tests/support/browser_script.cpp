#include "tests/support/browser_script.hpp"

#include "engines/sandbox/process.hpp"

#include <catch2/catch.hpp>

namespace rgc::testing {

void drive_browser(const std::string& script, const words& arguments, const user& person) {
  person.copy_fixture("corridor", "game");
  const auto ended = run_program(
      {.argv = words{"node", fmt::format("{}/tests/browser/{}", RGC_SOURCE, script)} + arguments,
       .environment = words{"HOME=" + person.home.path().string(), "RGC=" RGC_PROGRAM,
                            fmt::format("PATH={}", std::getenv("PATH"))},
       .directory = person.home.path()},
      deadline_in(std::chrono::minutes{15}));
  INFO(ended.output);
  CHECK(ended.status == 0);
}

} // namespace rgc::testing
