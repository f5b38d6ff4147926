#include "engines/assets/asset_files.hpp"

#include "engines/agents/call_files.hpp"
#include "engines/agents/user_program.hpp"
#include "messages/errors.hpp"
#include "messages/text.hpp"

#include <algorithm>
#include <set>

namespace rgc {
namespace {

bool is_hidden_part(const fs::path& part) {
  return part.string().starts_with('.') && part != ".";
}

made_asset read_asset(const fs::path& folder, const fs::path& path) {
  constexpr std::size_t longest_extension = 12;
  const auto extension = lower_case(path.extension().string().erase(0, 1));
  if (extension.empty() || extension.size() > longest_extension ||
      extension.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789") != std::string::npos)
    return {.problem = fmt::format("'{}' has no usable extension", path.string())};
  try {
    if (auto bytes = read_beneath(folder, path, largest_asset); bytes && !bytes->empty())
      return {.extension = extension, .bytes = std::move(*bytes)};
  } catch (const input_error& too_large) {
    return {.problem = too_large.what()};
  }
  return {.problem = fmt::format("'{}' is missing or empty", path.string())};
}

} // namespace

made_asset find_in_library(const std::string& library, const std::string& path) {
  if (std::ranges::any_of(fs::path{path}, is_hidden_part))
    return {.problem = fmt::format("'{}' is not in the library", path)};
  return read_asset(library, path);
}

std::string describe_library(const std::string& library) {
  constexpr std::size_t most_listed = 300;
  constexpr std::size_t most_visited = 100'000;
  if (!fs::is_directory(library))
    throw input_error("assets.library names '{}', which is not a folder", library);
  std::set<std::string> paths;
  fs::recursive_directory_iterator entry{library, fs::directory_options::skip_permission_denied};
  for (std::size_t visited = 0; entry != end(entry) && visited < most_visited; ++entry, ++visited) {
    if (is_hidden_part(entry->path().filename()))
      entry.disable_recursion_pending();
    else if (!entry->is_symlink() && entry->is_regular_file())
      paths.insert(entry->path().lexically_relative(library));
  }
  // A sample from end to end shows every part of a large library, and how its files are named.
  const auto stride = (paths.size() + most_listed - 1) / most_listed;
  std::string listing = "The description is exactly one file's path in the library:\n\n";
  for (std::size_t index = 0; const auto& path : paths)
    if (index++ % stride == 0)
      listing += fmt::format("- {}\n", json_text(path));
  if (stride > 1)
    listing += fmt::format("\nThat is one in {} of its {} files.\n", stride, paths.size());
  return listing;
}

made_asset run_asset_command(const asset_settings& settings, const asset_request& request,
                             const std::stop_token& stop) {
  const scratch_folder folder;
  write_file(folder.path() / "request.json", json_text(request, 2));
  const auto [failure, quote, killed] =
      run_user_program(require_program(settings.command, "assets.command"), folder.path(),
                       settings.deadline_minutes, stop);
  std::set<fs::path> written;
  for (const auto& entry : fs::directory_iterator{folder.path()})
    if (entry.path().stem() == "asset")
      written.insert(entry.path().filename());
  made_asset made;
  if (!failure.empty())
    made.problem = failure + quote;
  else if (written.size() != 1)
    made.problem = "the generator must write exactly one file named asset.EXTENSION" + quote;
  else
    made = read_asset(folder.path(), *written.begin());
  made.usage = read_usage_file(folder.path());
  if (!made.usage.cost_usd)
    made.usage.cost_usd = settings.command_price_usd;
  return made;
}

std::string describe_asset_command(const asset_settings& settings) {
  require_program(settings.command, "assets.command");
  return fmt::format("The user's own generator is given the description. {}\n",
                     settings.command_makes);
}

} // namespace rgc
