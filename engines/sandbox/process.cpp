#include "engines/sandbox/process.hpp"

#include "engines/sandbox/guard.hpp"
#include "engines/sandbox/process_table.hpp"
#include "messages/errors.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <sstream>

namespace rgc {
namespace {

std::vector<char*> c_strings(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const auto& string : strings)
    pointers.push_back(const_cast<char*>(string.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

pid_t spawn_guarded(const process_options& options, int lifeline) {
  const descriptor nothing{::open("/dev/null", O_RDWR | O_CLOEXEC), "opening /dev/null"};
  auto wanted = options.descriptors;
  for (const int standard : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    wanted.emplace(standard, nothing.number());
  wanted[guard_lifeline] = lifeline;
  // Sources are first moved above all targets, so that no dup2 overwrites a later one's source.
  std::map<int, descriptor> sources;
  for (const auto& [target, source] : wanted)
    sources[target] = {::fcntl(source, F_DUPFD_CLOEXEC, guard_lifeline + 1),
                       "copying a descriptor"};

  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  for (int target = 0; target <= guard_lifeline; ++target) {
    if (sources.contains(target))
      ::posix_spawn_file_actions_adddup2(&actions, sources[target].number(), target);
    else
      ::posix_spawn_file_actions_addclose(&actions, target);
  }
  ::posix_spawn_file_actions_addclosefrom_np(&actions, guard_lifeline + 1);
  if (!options.directory.empty())
    ::posix_spawn_file_actions_addchdir_np(&actions, options.directory.c_str());
  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  sigset_t unblocked;
  ::sigemptyset(&unblocked);
  ::posix_spawnattr_setsigmask(&attributes, &unblocked);
  ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);

  std::vector<std::string> argv{own_program(), "guard"};
  argv.insert(argv.end(), options.argv.begin(), options.argv.end());
  pid_t guard = -1;
  const int error =
      ::posix_spawn(&guard, own_program().c_str(), &actions, &attributes, c_strings(argv).data(),
                    options.environment ? c_strings(*options.environment).data() : environ);
  ::posix_spawn_file_actions_destroy(&actions);
  ::posix_spawnattr_destroy(&attributes);
  if (error != 0)
    throw host_fault("cannot start {}: {}", options.argv.front(), std::strerror(error));
  return guard;
}

} // namespace

const fs::path& own_program() {
  static const auto path = fs::read_symlink("/proc/self/exe");
  return path;
}

std::optional<fs::path> find_program(const std::string& name) {
  const char* path = std::getenv("PATH");
  std::istringstream folders{name.find('/') != std::string::npos ? "." : path ? path : "/usr/bin"};
  for (std::string folder; std::getline(folders, folder, ':');) {
    const auto file = fs::path{folder} / name;
    if (::access(file.c_str(), X_OK) == 0 && fs::is_regular_file(file))
      return fs::absolute(file).lexically_normal();
  }
  return std::nullopt;
}

process::process(const process_options& options) {
  auto lifeline = make_pipe();
  guard_ = spawn_guarded(options, lifeline.reader.number());
  lifeline_ = std::move(lifeline.writer);
  exit_signal_ = {::syscall(SYS_pidfd_open, guard_, 0), "watching a child"};
}

process::~process() {
  lifeline_ = {};
  if (!status_)
    ::waitpid(guard_, nullptr, 0);
}

std::optional<int> process::wait(deadline until, const std::stop_token& stop) {
  if (!status_ && exit_signal_.wait(POLLIN, until, stop)) {
    int status = 0;
    ::waitpid(guard_, &status, 0);
    status_ = shell_status(status);
  }
  return status_;
}

program_result run_program(process_options options, deadline until, const std::stop_token& stop,
                           std::size_t output_limit) {
  auto pipe = make_pipe();
  options.descriptors.emplace(STDOUT_FILENO, pipe.writer.number());
  options.descriptors.emplace(STDERR_FILENO, pipe.writer.number());
  process child{options};
  pipe.writer = {};
  std::string output;
  std::array<char, std::size_t{1} << 14> block{};
  while (std::chrono::steady_clock::now() < until && pipe.reader.wait(POLLIN, until, stop)) {
    const auto count = ::read(pipe.reader.number(), block.data(), block.size());
    if (count <= 0)
      break;
    output.append(block.data(), static_cast<std::size_t>(count));
    // Not at every block, each of which would then move all that is kept.
    if (output.size() / 2 > output_limit)
      output.erase(0, output.size() - output_limit);
  }
  output.erase(0, output.size() - std::min(output.size(), output_limit));
  return {child.wait(until, stop), std::move(output)};
}

} // namespace rgc
