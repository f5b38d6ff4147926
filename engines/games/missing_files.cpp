#include "engines/games/missing_files.hpp"

#include "messages/private_files.hpp"

#include <boost/algorithm/string/predicate.hpp>
#include <boost/locale/encoding_utf.hpp>

namespace rgc {
namespace {

bool same_but_for_case(const std::string& one, const std::string& other) {
  using boost::locale::conv::utf_to_utf;
  static const std::locale unicode{"C.UTF-8"};
  return boost::iequals(utf_to_utf<wchar_t>(one), utf_to_utf<wchar_t>(other), unicode);
}

} // namespace

std::optional<fs::path> file_in_any_case(const fs::path& root, const fs::path& reference) {
  std::set<fs::path> found{""};
  for (const auto& part : reference) {
    std::set<fs::path> deeper;
    for (const auto& folder : found) {
      std::error_code no_folder;
      if (fs::is_directory(fs::symlink_status(root / folder, no_folder)))
        for (const auto& entry : fs::directory_iterator{root / folder, no_folder})
          if (const auto name = entry.path().filename(); same_but_for_case(name, part))
            deeper.insert(folder / name);
    }
    found = std::move(deeper);
  }
  if (found.contains(reference))
    return std::nullopt;
  for (const auto& file : found)
    if (std::error_code unreadable;
        fs::is_regular_file(root / file, unreadable) && !has_private_part(file))
      return file;
  return std::nullopt;
}

void add_missing(std::set<std::string>& missing, const fs::path& root, std::string_view what) {
  constexpr std::size_t most_of_any_kind = 20;
  constexpr std::size_t most_in_all = 200;
  constexpr std::size_t longest = 1000;
  if (missing.size() < most_of_any_kind ||
      (missing.size() < most_in_all && file_in_any_case(root, fs::path{what}.lexically_normal())))
    missing.emplace(what.substr(0, longest));
}

} // namespace rgc
