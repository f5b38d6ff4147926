#include "engines/sandbox/process_table.hpp"
#include "engines/sandbox/sandbox.hpp"
#include "messages/errors.hpp"
#include "tests/support/program.hpp"

#include <catch2/catch.hpp>
#include <sys/fsuid.h>
#include <sys/resource.h>

#include <csignal>

using namespace rgc;
using namespace std::chrono_literals;

TEST_CASE("a program's status and the end of its output come back", "[sandbox]") {
  const auto result = run_program({.argv = {"sh", "-c", "echo one; echo two >&2; exit 3"}},
                                  deadline_in(60s), {}, 6);
  CHECK(result.status == 3);
  CHECK(result.output == "e\ntwo\n");
}

TEST_CASE("a program that passes its deadline is killed", "[sandbox]") {
  CHECK_FALSE(run_program({.argv = {"yes"}}, deadline_in(200ms)).status);
}

TEST_CASE("a daemon that a program leaves behind dies with it", "[sandbox]") {
  const auto result =
      run_program({.argv = {"sh", "-c", "setsid sleep 600 & echo $!"}}, deadline_in(60s));
  REQUIRE(result.status == 0);
  CHECK(::kill(std::stoi(result.output), 0) == -1);
}

TEST_CASE("a sandbox sees its mounts, and no other file or variable", "[sandbox]") {
  const scratch_folder shown;
  const scratch_folder hidden;
  write_file(shown.path() / "a", "shown");
  write_file(hidden.path() / "b", "secret");
  ::setenv("RGC_TEST_VARIABLE", "secret", 1);
  const auto result = run_program(
      sandboxed({.mounts = {{shown.path(), "/game"}}},
                {"sh", "-c", "cat /game/a \"$0\"; env; touch /game/c", hidden.path() / "b"}),
      deadline_in(60s));
  CHECK_THAT(result.output, Catch::Contains("shown") && !Catch::Contains("secret"));
  CHECK_FALSE(fs::exists(shown.path() / "c"));
}

TEST_CASE("an untrusted path cannot lead out of its folder", "[sandbox]") {
  const scratch_folder top;
  write_file(top.path() / "secret", "secret");
  write_file(top.path() / "call/answer", "answer");
  fs::create_symlink("../secret", top.path() / "call/link");
  CHECK(read_beneath(top.path() / "call", "answer", 6) == "answer");
  CHECK_FALSE(read_beneath(top.path() / "call", "link", 100));
  CHECK_FALSE(read_beneath(top.path() / "call", "../secret", 100));
  CHECK_THROWS_AS(read_beneath(top.path() / "call", "answer", 5), input_error);
}

TEST_CASE("a scratch folder clears away those whose owners have died, and no other", "[sandbox]") {
  const scratch_folder parent;
  const scratch_folder alive{parent.path()};
  const auto abandoned = parent.path() / "rgc-scratch.a1B2c3";
  write_file(abandoned / "deep/file", "");
  write_file(parent.path() / "rgc-output/file", "");
  fs::create_directory_symlink("rgc-output", parent.path() / "rgc-scratch.linked");
  const scratch_folder next{parent.path()};
  CHECK_FALSE(fs::exists(abandoned));
  CHECK(fs::exists(alive.path()));
  CHECK(fs::exists(parent.path() / "rgc-output/file"));
}

TEST_CASE("a file that cannot be opened for want of descriptors is not missing",
          "[sandbox][descriptors]") {
  const scratch_folder folder;
  write_file(folder.path() / "a", "here");
  rlimit usual{};
  ::getrlimit(RLIMIT_NOFILE, &usual);
  // Room for the folder alone.
  const rlimit tight{static_cast<rlim_t>(make_pipe().reader.number()) + 1, usual.rlim_max};
  ::setrlimit(RLIMIT_NOFILE, &tight);
  CHECK_THROWS_AS(read_beneath(folder.path(), "a", 10), std::system_error);
  ::setrlimit(RLIMIT_NOFILE, &usual);
}

TEST_CASE("a process is found under its parent whatever its name holds", "[sandbox]") {
  const scratch_folder folder;
  const auto program = folder.path() / "a) 1\n(b";
  fs::create_symlink(find_program("sleep").value(), program);
  const process child{{.argv = {program, "600"}}};
  testing::wait_until([&] {
    const auto family = family_of(child.id());
    return family.size() > 1 &&
           read_file(fmt::format("/proc/{}/comm", family.back())).starts_with("a)");
  });
  CHECK(threads_of(family_of(child.id()).back()).at(0).parent == child.id());
}

TEST_CASE("a folder that a program has locked, itself included, is removed", "[sandbox]") {
  constexpr uid_t nobody = 65534;
  const scratch_folder top;
  fs::permissions(top.path(), fs::perms::all);
  // Nothing is locked to root. For anyone else this changes nothing.
  const auto usual = ::setfsuid(nobody);
  CHECK_NOTHROW([&] {
    write_file(top.path() / "tmp/inner/a", "");
    for (const auto* locked : {"tmp/inner", "tmp"})
      fs::permissions(top.path() / locked, fs::perms::none);
    remove_tree(top.path() / "tmp");
  }());
  ::setfsuid(static_cast<uid_t>(usual));
  CHECK(fs::is_empty(top.path()));
}
