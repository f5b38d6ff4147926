#include "engines/agents/cli/coding_cli.hpp"

#include "messages/errors.hpp"

#include <glob.h>

#include <algorithm>
#include <fstream>
#include <span>

namespace rgc {
namespace {

bool is_native_executable(const fs::path& file) {
  std::string magic(4, '\0');
  std::ifstream{file}.read(magic.data(), std::ssize(magic));
  return magic == "\177ELF";
}

/// Debian 12's npm installs the package for musl too, whose name is the longer.
std::optional<fs::path> shortest_match(const std::string& pattern) {
  glob_t matches{};
  std::optional<fs::path> shortest;
  if (::glob(pattern.c_str(), 0, nullptr, &matches) == 0)
    shortest = std::ranges::min(std::span{matches.gl_pathv, matches.gl_pathc}, {},
                                [](std::string_view path) { return path.size(); });
  ::globfree(&matches);
  return shortest;
}

} // namespace

fs::path find_native_cli(const agent_choice& choice, std::string_view package,
                         std::string_view path_in_package) {
  const auto& name = choice.program.empty() ? choice.agent : choice.program;
  const auto found = find_program(name);
  if (!found)
    throw input_error("'{}' is not installed. Install it with 'npm install -g {}', or give its "
                      "path in the setting program",
                      name, package);
  auto program = fs::canonical(*found);
  if (is_native_executable(program))
    return program;
  for (auto folder = program; folder.has_relative_path(); folder = folder.parent_path())
    if (const auto native = shortest_match(fmt::format("{}/node_modules/{}-linux-*/{}",
                                                       folder.string(), package, path_in_package)))
      return fs::canonical(*native);
  throw input_error("{} is a script, and what it starts would be missing from the sandbox. Give "
                    "the path of the CLI's own executable in the setting program",
                    program.string());
}

} // namespace rgc
