#include "engines/sandbox/process_table.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <optional>
#include <sstream>

namespace rgc {
namespace {

/// Reads "id (name) state parent ...", where the name may itself hold brackets and line breaks.
std::optional<task_status> status_in(const std::filesystem::path& folder) {
  constexpr int fields_before_times = 9;
  std::string text;
  std::getline(std::ifstream{folder / "stat"}, text, '\0');
  std::istringstream fields{text.substr(text.rfind(')') + 1)};
  task_status task;
  fields >> task.state >> task.parent;
  std::string skipped;
  for (int field = 0; field < fields_before_times; ++field)
    fields >> skipped;
  long user = 0;
  long system = 0;
  if (!(fields >> user >> system))
    return std::nullopt;
  task.id = std::stoi(text);
  const auto name_start = text.find('(') + 1;
  task.name = text.substr(name_start, text.rfind(')') - name_start);
  task.cpu_seconds =
      static_cast<double>(user + system) / static_cast<double>(::sysconf(_SC_CLK_TCK));
  return task;
}

std::vector<task_status> tasks_in(const std::filesystem::path& folder) {
  std::vector<task_status> tasks;
  std::error_code gone;
  for (std::filesystem::directory_iterator entry{folder, gone}; entry != end(entry);
       entry.increment(gone))
    if (std::isdigit(entry->path().filename().native().front()) != 0)
      if (const auto task = status_in(*entry))
        tasks.push_back(*task);
  return tasks;
}

} // namespace

std::vector<task_status> all_processes() {
  return tasks_in("/proc");
}

std::vector<task_status> threads_of(int process) {
  return tasks_in("/proc/" + std::to_string(process) + "/task");
}

std::vector<int> family_of(int root) {
  std::multimap<int, int> children;
  for (const auto& each : all_processes())
    children.emplace(each.parent, each.id);
  std::vector family{root};
  for (std::size_t next = 0; next < family.size(); ++next)
    for (auto [child, end] = children.equal_range(family[next]); child != end; ++child)
      family.push_back(child->second);
  return family;
}

int shell_status(int wait_status) {
  constexpr int first_for_signals = 128;
  return WIFEXITED(wait_status) ? WEXITSTATUS(wait_status)
                                : first_for_signals + WTERMSIG(wait_status);
}

} // namespace rgc
