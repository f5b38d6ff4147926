#include "actors/playtest/wrong_case.hpp"

#include "engines/games/missing_files.hpp"

#include <iomanip>
#include <sstream>

namespace rgc {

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
