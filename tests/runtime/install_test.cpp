#include "engines/sandbox/process.hpp"
#include "engines/sandbox/sandbox_remedy.hpp"
#include "runtime/command_line.hpp"
#include "tests/support/program.hpp"
#include "tests/support/sample_call.hpp"

#include <catch2/catch.hpp>

using namespace rgc;
using namespace rgc::testing;
using Catch::Contains;

namespace {

std::string failure_in_doctor(const user& person, const std::string& check,
                              const words& more = {}) {
  const auto ended = person.run(words{"doctor", "--json"} + more);
  CHECK(ended.status == 2);
  const auto report = ended.as_json();
  for (const auto& each : report["checks"])
    if (each["name"] == check && each["ok"] == false)
      return each["detail"].get<std::string>();
  return "";
}

} // namespace

TEST_CASE("an installed rgc has its examples, and a man page and completion for every command",
          "[install]") {
  const user person;
  const auto in_home = [&](const std::string& script) {
    const auto [status, output] =
        run_program({.argv = {"bash", "-ec", script, fs::path{RGC_PROGRAM}.parent_path()},
                     .directory = person.home.path()},
                    deadline_in(std::chrono::minutes{5}), {}, 1 << 20);
    INFO(output);
    REQUIRE(status == 0);
    return output;
  };
  in_home(R"(cmake --install "$0" --prefix "$PWD/usr"; usr/bin/rgc init copy --example ember-deep
             diff -r copy usr/share/rgc/examples/ember-deep; test -s usr/share/doc/rgc/copyright)");
  const auto page = in_home("zcat usr/share/man/man1/rgc.1.gz");
  const auto completed = [&](const std::string& typed) {
    return in_home(fmt::format(R"(source usr/share/bash-completion/completions/rgc
      COMP_WORDS=(rgc {}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); _rgc; echo "${{COMPREPLY[@]}}")",
                               typed));
  };
  for (const auto& each : all_commands())
    CHECK_THAT(page, Contains(".SS \\&rgc " + each.name));
  CHECK(completed("exp") == "export\n");
  CHECK(completed("export run --fo") == "--format\n");
}

TEST_CASE("init makes a game with no hooks playable, and replaces nothing", "[install]") {
  const user person;
  write_file(person / "game/play.html", "<h1>Press a key</h1>");
  CHECK(person.run({"init", "game", "--json"}).as_json()["files"] ==
        json::array({"policy.js", "probe.js", "rgc.toml"}));
  const auto played =
      person.run({"playtest", "game", "--episodes", "2", "--max-seconds", "20", "--json"});
  INFO(played.out << played.err);
  CHECK(played.status == 0);
  CHECK(played.as_json()["episodes"][0]["final_state"]["outcome"] == "playing");

  write_file(person / "game/policy.js", "mine");
  CHECK(person.run({"init", "game", "--json"}).as_json()["files"].empty());
  CHECK(person.run({"init", "game", "--example", "ember-deep"}).status == 2);
  CHECK(read_file(person / "game/policy.js") == "mine");

  person.copy_fixture("maze", "hooked");
  REQUIRE(person.run({"init", "hooked"}).status == 0);
  CHECK_FALSE(fs::exists(person / "hooked/probe.js"));
  CHECK_THAT(person.run({"init", "new", "--example", "pong"}).err, Contains("lantern-run"));
}

TEST_CASE("each way in which bubblewrap fails has its own fix", "[install]") {
  constexpr auto forbidden = "bwrap: No permissions to create a new namespace, likely because the "
                             "kernel does not allow non-privileged user namespaces.";
  const auto [complaint, switches, fix] = GENERATE_COPY(table<std::string, namespace_switches,
                                                              std::string>(
      {{"bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted",
        {},
        "/etc/apparmor.d/bwrap"},
       {"bwrap: setting up uid map: Permission denied", {}, "/etc/apparmor.d/bwrap"},
       {"bwrap: Can't mount proc on /newroot/proc: Operation not permitted", {}, "systempaths"},
       {"bwrap: Failed to make / slave: Permission denied", {}, "apparmor=unconfined"},
       {"bwrap: The --size option is not permitted in setuid mode", {}, "chmod u-s"},
       {"bwrap: Creating new namespace failed, likely because the kernel does not support user "
        "namespaces.  bwrap must be installed setuid on such systems.",
        {},
        "has no user namespaces"},
       {"bwrap: Unknown option --size", {}, "too old"},
       {"bwrap: Creating new namespace failed: nesting depth or /proc/sys/user/max_*_namespaces "
        "exceeded (ENOSPC)",
        {},
        "max_user_namespaces"},
       {forbidden, {.unprivileged_off = true}, "unprivileged_userns_clone=1"},
       {forbidden, {.has_seccomp_filter = true}, "seccomp=unconfined"},
       {forbidden, {}, "chroot"}}));
  CHECK_THAT(std::string{sandbox_remedy(complaint, switches)}, Contains(fix));
}

TEST_CASE("doctor names a sandbox that cannot start, and a Chromium that is a snap", "[install]") {
  const user person;
  fs::create_directories(person / "bin");
  const auto stub = write_script(person / "bin/chromium-browser", "exec /snap/bin/chromium \"$@\"");
  CHECK_THAT(failure_in_doctor(person, "browser", {"--set", "engines.browser=" + stub.string()}),
             Contains("is a snap") && Contains("chrome-headless-shell"));

  write_script(person / "bin/bwrap",
               "echo 'bwrap: setting up uid map: Permission denied' >&2; exit 1");
  const scoped_variable path{"PATH", (person / "bin").string() + ":/usr/bin:/bin"};
  CHECK_THAT(failure_in_doctor(person, "sandbox"), Contains("AppArmor"));
}
