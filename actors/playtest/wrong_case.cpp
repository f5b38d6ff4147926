#include "actors/playtest/wrong_case.hpp"

#include "engines/sandbox/files.hpp"
#include "messages/private_files.hpp"

#include <boost/algorithm/string/predicate.hpp>
#include <boost/locale/encoding_utf.hpp>

#include <iomanip>
#include <sstream>

namespace rgc {
namespace {

bool same_but_for_case(const std::string& one, const std::string& other) {
  using boost::locale::conv::utf_to_utf;
  static const std::locale unicode{"C.UTF-8"};
  return boost::iequals(utf_to_utf<wchar_t>(one), utf_to_utf<wchar_t>(other), unicode);
}

/// The file under `root` that a system which ignores case would open. Links to folders are not
/// followed, since they may lead out of the game.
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

} // namespace

std::set<std::string> failed_references(const episode& played) {
  std::set<std::string> references{played.missing.begin(), played.missing.end()};
  // GDScript that preloads or extends a missing file does not compile, and quotes its path.
  std::istringstream message{played.fault ? played.fault->message : ""};
  for (std::string word; message >> std::ws && !message.eof();)
    if (const bool is_quoted = message.peek() == '"'; message >> std::quoted(word) && is_quoted)
      references.insert(word);
  return references;
}

std::optional<std::string> wrong_case_in(const game_setup& game, const std::string& reference) {
  const auto asked = fs::path{reference}.lexically_normal();
  auto file = file_in_any_case(game.folder, asked);
  // Bundlers copy this folder to the root of what they build.
  if (!file && !game.build.empty())
    file = file_in_any_case(game.folder, "public" / asked);
  if (!file)
    return std::nullopt;
  return fmt::format("the game asks for {}, but its file is {}, which differs in case", reference,
                     file->string());
}

} // namespace rgc
