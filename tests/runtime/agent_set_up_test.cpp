// What `rgc doctor` and the start of a run find out about an agent's sandbox.
#include "engines/sandbox/process.hpp"
#include "messages/text.hpp"
#include "tests/support/model_server.hpp"
#include "tests/support/program.hpp"
#include "tests/support/sample_call.hpp"

#include <catch2/catch.hpp>

using namespace rgc;
using namespace rgc::testing;
using Catch::Contains;

namespace {

words with_a_model(const model_server& server, const words& command) {
  return command + words{"--agent", "openai", "--model",
                         "any",     "--set",  "agents.default.base_url=" + server.url()};
}

/// Gives the user a bubblewrap whose sandboxes have a script in the place of `program`.
void break_inside_sandboxes(user& person, const std::string& program,
                            const std::string& words_of_it) {
  const auto broken =
      write_script(person / "broken", fmt::format("echo '{}' >&2; exit 1", words_of_it));
  write_script(person / "bin/bwrap",
               fmt::format(R"(for word; do
  shift
  [ "$word" = --chdir ] && set -- "$@" --ro-bind {} {}
  set -- "$@" "$word"
done
exec {} "$@")",
                           broken.string(), program, find_program("bwrap").value().string()));
  person.wrapper = {"/usr/bin/env",
                    fmt::format("PATH={}:/usr/bin:/bin", (person / "bin").string())};
}

json nesting_check_in(const ended_program& doctor) {
  const auto report = doctor.as_json();
  for (const auto& check : report["checks"])
    if (check["name"] == "nesting")
      return check;
  return {};
}

} // namespace

TEST_CASE("doctor plays a game inside an agent's sandbox", "[install][nesting]") {
  const model_server server{std::vector{fails(401, "no key")}};
  user person;
  const auto healthy = person.run(with_a_model(server, {"doctor", "--json"}));
  INFO(healthy.out);
  CHECK(healthy.status == 0);
  CHECK_THAT(text_at(nesting_check_in(healthy), "detail"), Contains("rgc playtest works"));

  break_inside_sandboxes(person, "/opt/rgc/bin/rgc", "no game today");
  const auto check = nesting_check_in(person.run(with_a_model(server, {"doctor", "--json"})));
  CHECK(check.at("ok") == false);
  CHECK_THAT(text_at(check, "detail"), Contains("no game today"));
}

TEST_CASE("where sandboxes cannot nest, doctor fails and no model is paid", "[install][nesting]") {
  const model_server server{std::vector{fails(401, "no key")}};
  user person;
  break_inside_sandboxes(person, "/usr/bin/bwrap",
                         "bwrap: No permissions to create a new namespace");
  const auto remedy = Contains("apparmor_parser -R /etc/apparmor.d/bwrap-userns-restrict");
  const auto doctor = person.run(with_a_model(server, {"doctor", "--json"}));
  CHECK(doctor.status == 2);
  CHECK_THAT(text_at(nesting_check_in(doctor), "detail"), remedy);

  const auto refused =
      person.run(with_a_model(server, {"run", "--brief", "Walk.", "--dir", "run"}));
  CHECK(refused.status == 2);
  CHECK_THAT(refused.err, remedy);
  CHECK(server.requests().empty());

  INFO("the tuner needs none, and is told what a model would");
  const auto for_tuner = person.run({"doctor", "--json"});
  CHECK(for_tuner.status == 0);
  CHECK_THAT(text_at(nesting_check_in(for_tuner), "detail"), remedy);
}
