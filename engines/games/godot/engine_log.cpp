#include "engines/games/godot/engine_log.hpp"

#include "engines/games/godot/staged_project.hpp"
#include "engines/games/missing_files.hpp"
#include "engines/games/rpc.hpp"
#include "messages/text.hpp"

#include <boost/algorithm/string/erase.hpp>

#include <regex>

namespace rgc {
namespace {

constexpr std::size_t longest_log_line = 1000;
constexpr std::size_t longest_log_text = 4000;
constexpr std::string_view script_error = "SCRIPT ERROR: ";
constexpr std::string_view engine_error = "ERROR: ";

std::string without_scheme(std::string_view text) {
  return boost::erase_all_copy(std::string{text}, "res://");
}

std::optional<std::string> missing_file_in(const std::string& complaint) {
  static const std::regex pattern{
      "(?:file not found:|No loader found for resource:|Cannot open "
      "file|non-existent resource at:|Attempt to open script) '?res://(.*?)(?:'| \\(|\\.?$)"};
  std::smatch found;
  return std::regex_search(complaint, found, pattern) ? std::optional{found.str(1)} : std::nullopt;
}

} // namespace

void engine_log::read(std::string_view line) {
  line = line.substr(0, longest_log_line);
  if (line.starts_with(' ') || line.starts_with('\t'))
    return read_detail(trimmed(line));
  const bool is_engines = line.starts_with(engine_error);
  const bool is_fault =
      line.starts_with(script_error) ||
      (is_engines && mentions_any(line, {"Parse Error"}) && mentions_any(line, {".tscn", ".tres"}));
  const auto message =
      without_scheme(line.substr(is_fault || is_engines ? line.find(": ") + 2 : 0));
  is_in_error_ = is_fault && !error_;
  if (is_in_error_)
    error_ = fault{.message = message};
  if (!is_engines)
    return;
  complaints_ += message + "\n";
  if (complaints_.size() > longest_log_line)
    complaints_.erase(0, complaints_.find('\n', complaints_.size() - longest_log_line) + 1);
  if (mentions_any(line, {"res://"}))
    if (const auto file = missing_file_in(std::string{line}))
      add_missing(missing_, rpc::game_folder, *file);
}

/// "at: NAME (res://FILE:LINE)" comes first, and then the same as "[0] ...", with its callers.
void engine_log::read_detail(std::string_view line) {
  const auto place = line.find(" (res://");
  if (!is_in_error_ || place == line.npos || mentions_any(line, {bridge_folder}) ||
      error_->stack.size() > longest_log_text)
    return;
  const auto call = "    at " + without_scheme(line.substr(line.find(' ') + 1));
  if (error_->stack.empty()) {
    const auto file_and_line = without_scheme(line.substr(place + 2, line.size() - place - 3));
    error_->message = file_and_line + ": " + error_->message;
    error_->stack = call;
  } else if (!line.starts_with("[0]")) {
    error_->stack += "\n" + call;
  }
}

std::optional<fault> engine_log::take_error() {
  is_in_error_ = false;
  return std::exchange(error_, std::nullopt);
}

} // namespace rgc
