#include "engines/games/html/web_path.hpp"

#include "messages/text.hpp"

#include <charconv>
#include <map>

namespace rgc {
namespace {

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto digits = text.substr(at + 1, 2);
    unsigned char byte = 0;
    const bool escaped =
        text[at] == '%' && digits.size() == 2 &&
        std::from_chars(digits.begin(), digits.end(), byte, 16).ptr == digits.end() && byte != 0;
    decoded += escaped ? static_cast<char>(byte) : text[at];
    at += escaped ? 2 : 0;
  }
  return decoded;
}

} // namespace

std::filesystem::path requested_file(std::string_view url_path) {
  const auto file =
      std::filesystem::path{percent_decoded(url_path)}.lexically_normal().relative_path();
  return file.has_filename() ? file : file / "index.html";
}

std::string_view web_media_type(const std::filesystem::path& file) {
  static const std::map<std::string, std::string_view> types{
      {".html", html_type},          {".htm", html_type},
      {".js", script_type},          {".mjs", script_type},
      {".cjs", script_type},         {".css", style_type},
      {".json", "application/json"}, {".wasm", "application/wasm"},
      {".xml", "application/xml"},   {".xhtml", "application/xhtml+xml"},
      {".txt", "text/plain"},        {".svg", "image/svg+xml"},
      {".png", "image/png"},         {".jpg", "image/jpeg"},
      {".jpeg", "image/jpeg"},       {".gif", "image/gif"},
      {".webp", "image/webp"},       {".avif", "image/avif"},
      {".mp3", "audio/mpeg"},        {".ogg", "audio/ogg"},
      {".wav", "audio/wav"},         {".m4a", "audio/mp4"},
      {".mp4", "video/mp4"},         {".webm", "video/webm"},
      {".woff", "font/woff"},        {".woff2", "font/woff2"},
      {".ttf", "font/ttf"},          {".otf", "font/otf"}};
  const auto found = types.find(lower_case(file.extension()));
  return found == types.end() ? "application/octet-stream" : found->second;
}

} // namespace rgc
