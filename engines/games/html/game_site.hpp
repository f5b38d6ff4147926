#pragma once

#include "engines/sandbox/files.hpp"
#include "messages/episode.hpp"

#include <set>

namespace rgc {

/// No server is behind it. It is https so that games get the APIs of a secure context.
inline constexpr std::string_view game_origin = "https://game.invalid";

/// Where that origin has the files of engines/games/html/page.
inline constexpr std::string_view harness_path = "/.rgc/";

struct web_response {
  int status = 200;
  std::string_view media_type = "text/plain";
  std::string body;
  /// Whether the page may keep it for its next load, which saves a third of that load.
  bool lasting = false;
};

/// Everything that the browser can load: the game's files and the harness.
class game_site {
public:
  /// Returns whether the page must forget the lasting responses that it has had.
  [[nodiscard]] bool show(const game_setup& game);

  /// Gives nothing for an address elsewhere, since there is no network.
  std::optional<web_response> respond(std::string_view url);

  /// Whether any code that was served looks as if it will tell the game's state.
  bool promises_hooks() const { return promises_hooks_ || lasting_code_has_hooks_; }

  /// What the game asked for in vain: addresses on the network, and paths in its folder.
  const std::set<std::string>& missing() const { return missing_; }

private:
  /// Notes what it cannot give as missing.
  std::optional<std::string> read(const fs::path& relative);
  void note_missing(std::string_view what);

  fs::path folder_;
  std::map<fs::path, std::string> overlay_;
  std::string entry_;
  /// Files that some overlay has replaced. They are likely to change again.
  std::set<fs::path> changing_;
  bool promises_hooks_ = false;
  bool lasting_code_has_hooks_ = false;
  std::set<std::string> missing_;
};

} // namespace rgc
