#include "runtime/display/line_writer.hpp"
#include "runtime/display/rotating_log.hpp"
#include "tests/support/editing_user.hpp"
#include "tests/support/stored_run.hpp"

#include <catch2/catch.hpp>

#include <future>

using Catch::Contains;

namespace rgc::testing {

TEST_CASE("--out writes through a link or into a pipe, and keeps a file's permissions",
          "[output]") {
  const user person;
  copy_stored_run(3, person / "run");
  const auto [command, name] =
      GENERATE(table<std::string, std::string>({{"report", "a.html"}, {"replay", "a.gif"}}));
  const auto kinds = person.shell(fmt::format(R"(
      write() {{ {0} {1} run --out $1/{2} > said 2>&1 || cat said; }}
      mkdir link pipe private; ln -s ../target link/{2}; mkfifo pipe/{2}; touch private/{2}; chmod 600 private/{2}
      write link; write private; timeout 100 cat pipe/{2} > piped & write pipe; wait
      test -s piped; for file in target private/{2}; do cmp <(tail -c 99 piped) <(tail -c 99 $file); done
      stat -c '%F' link/* pipe/*; stat -c %a private/*)",
                                              RGC_PROGRAM, command, name));
  CHECK(kinds == "symbolic link\nfifo\n600\n");
}

TEST_CASE("an export fills the folder that a link names, and leaves a pipe alone", "[output]") {
  const user person;
  copy_stored_run(3, person / "run");
  person.shell("ln -s target link; mkfifo pipe");
  CHECK(person.run({"export", "run", "--out", "link"}).status == 0);
  CHECK(fs::exists(person / "target/index.html"));
  CHECK(person.run({"export", "run", "--out", "pipe"}).status == 2);
  CHECK(fs::is_fifo(person / "pipe"));
}

TEST_CASE("a log that rotates stays behind its link", "[output]") {
  const user person;
  fs::create_symlink("target", person / "link");
  const auto log = open_log(person / "link");
  for (const auto& line : {std::string(largest_log_file - 100, 'a'), std::string(200, 'b')})
    log(line);
  CHECK(fs::is_symlink(person / "link"));
  CHECK_THAT(read_file(person / "link"), Contains("bbb") && !Contains("aaa"));
}

TEST_CASE("a command whose output cannot be written fails, unless its reader has left",
          "[output]") {
  const user person;
  copy_stored_run(3, person / "run");
  const std::string command = GENERATE("diff run", "diff run --round 0", "status run --json",
                                       "status run", "log run", "--help");
  const auto said = person.shell(fmt::format(R"(set +e; touch file
      {0} {1} 1< file 2> why; echo $?
      {0} {1} >&- 2>> why; echo $?
      mkfifo pipe; exec 4<> pipe 5> pipe 4<&-; {0} {1} >&5; echo $?)",
                                             RGC_PROGRAM, command));
  CHECK(said == "2\n2\n0\n");
  CHECK_THAT(read_file(person / "why"), Contains("cannot write"));
}

TEST_CASE("runs carry on while nobody reads their progress", "[output]") {
  editing_user person;
  // The pipe is full before rgc starts, and is never read.
  person.wrapper = {
      "/bin/bash", "-c",
      R"(mkfifo pipe; exec 4<> pipe; dd if=/dev/zero of=pipe oflag=nonblock bs=1 2> why; exec "$@" 2>&4)",
      "bash"};
  const auto running =
      person.start({"run", "game", "--dir", "run", "--rounds", "1", "--agent", "command:./agent",
                    "--set", "assets.kit=false", "--set", "play.episodes=4", "--log", "log"});
  wait_until([&] {
    return fs::exists(person / "log") &&
           read_file(person / "log").find("promoted") != std::string::npos;
  });
  CHECK(running.output().empty());
}

TEST_CASE("lines that nobody reads are bounded, and their number is said", "[output]") {
  std::promise<void> reading;
  std::string read;
  line_writer writer{[&, begun = reading.get_future().share()](std::string_view text) {
                       begun.wait();
                       read += text;
                     },
                     "\n"};
  for (int count = 0; count < 20; ++count)
    writer.add(std::string(1 << 20, 'a'));
  reading.set_value();
  writer.flush();
  CHECK(read.find("15 lines were not read in time") == 5 << 20);
}

} // namespace rgc::testing
