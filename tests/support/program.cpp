#include "tests/support/program.hpp"

#include "engines/sandbox/process.hpp"
#include "engines/sandbox/process_table.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <set>
#include <thread>

namespace rgc::testing {
namespace {

std::set<int> living_processes() {
  std::set<int> living;
  for (const auto& each : all_processes())
    if (each.state != 'Z')
      living.insert(each.id);
  return living;
}

std::vector<char*> pointers_to(words& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  std::ranges::transform(strings, pointers.begin(), [](std::string& each) { return each.data(); });
  return pointers;
}

bool came_true(const std::function<bool()>& condition, std::chrono::seconds patience) {
  const auto until = deadline_in(patience);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > until)
      return false;
    std::this_thread::sleep_for(std::chrono::milliseconds{20});
  }
  return true;
}

} // namespace

running_program::running_program(words line, const words& environment, const fs::path& directory) {
  const auto out = open_for_append(streams_.path() / "out");
  const auto err = open_for_append(streams_.path() / "err");
  auto variables = environment;
  const auto argv = pointers_to(line);
  const auto envp = pointers_to(variables);
  pid_ = ::fork();
  if (pid_ == 0) {
    if (::chdir(directory.c_str()) == 0 && ::dup2(out.number(), 1) >= 0 &&
        ::dup2(err.number(), 2) >= 0)
      ::execve(argv[0], argv.data(), envp.data());
    ::_exit(127);
  }
}

running_program::~running_program() {
  if (pid_ > 0) {
    ::kill(pid_, SIGKILL);
    ::waitpid(pid_, nullptr, 0);
  }
}

ended_program running_program::wait() {
  int status = 0;
  wait_until([&] { return ::waitpid(pid_, &status, WNOHANG) != 0; });
  pid_ = -1;
  return {shell_status(status), read_file(streams_.path() / "out"),
          read_file(streams_.path() / "err")};
}

void running_program::signal(int number) const {
  if (pid_ > 0)
    ::kill(pid_, number);
}

std::string running_program::output() const {
  return read_file(streams_.path() / "out") + read_file(streams_.path() / "err");
}

void running_program::wait_for_output(const std::string& text) const {
  const auto shown = [&] { return output().find(text) != std::string::npos; };
  wait_until([&] { return shown() || !living_processes().contains(pid_); });
  if (!shown())
    throw std::runtime_error(
        fmt::format("the program ended without saying '{}':\n{}", text, output()));
}

int running_program::kill_and_count_survivors() {
  signal(SIGSTOP);
  auto family = family_of(pid_);
  signal(SIGKILL);
  wait();
  came_true(
      [&] {
        std::erase_if(family,
                      [living = living_processes()](int pid) { return !living.contains(pid); });
        return family.empty();
      },
      std::chrono::seconds{30});
  return static_cast<int>(family.size());
}

running_program user::start(const words& arguments) const {
  return {wrapper + words{RGC_PROGRAM} + arguments,
          environment +
              words{"HOME=" + home.path().string(), fmt::format("PATH={}", std::getenv("PATH"))},
          home.path()};
}

std::string user::shell(const std::string& script) const {
  const auto [status, output] =
      run_program({.argv = {"env", "-i", "PATH=/usr/bin:/bin", "HOME=" + home.path().native(),
                            "bash", "-ec", script},
                   .directory = home.path()},
                  deadline_in(std::chrono::minutes{5}));
  if (status != 0)
    throw std::runtime_error(script + "\nfailed:\n" + output);
  return output;
}

void user::copy_fixture(const std::string& fixture, const std::string& name) const {
  fs::copy(fs::path{RGC_SOURCE} / "tests/fixtures" / fixture, home.path() / name,
           fs::copy_options::recursive);
}

words operator+(words first, const words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

void wait_until(const std::function<bool()>& condition) {
  if (!came_true(condition, std::chrono::minutes{5}))
    throw std::runtime_error("waited five minutes in vain");
}

} // namespace rgc::testing
