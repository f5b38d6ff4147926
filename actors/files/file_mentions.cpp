#include "actors/files/file_mentions.hpp"

#include "messages/text.hpp"

#include <boost/algorithm/string/replace.hpp>

#include <algorithm>
#include <functional>
#include <set>

namespace rgc {
namespace {

using extension_set = std::set<std::string, std::less<>>;

bool has_extension_in(const extension_set& known, const std::filesystem::path& file) {
  return known.contains(lower_case(file.extension()));
}

/// An import may leave out the extension of these.
bool is_importable(const std::filesystem::path& file) {
  static const extension_set known{".js",   ".mjs", ".cjs",  ".jsx",  ".ts",  ".mts",   ".tsx",
                                   ".json", ".css", ".scss", ".less", ".vue", ".svelte"};
  return has_extension_in(known, file);
}

/// Games load these by a key, or by the folder.
bool is_asset(const std::filesystem::path& file) {
  static const extension_set known{
      ".png",   ".jpg",  ".jpeg", ".gif",  ".webp", ".avif", ".svg",  ".bmp",  ".ktx",
      ".ktx2",  ".dds",  ".hdr",  ".exr",  ".mp3",  ".ogg",  ".opus", ".wav",  ".m4a",
      ".aac",   ".flac", ".mp4",  ".webm", ".ogv",  ".ttf",  ".otf",  ".woff", ".woff2",
      ".fnt",   ".glb",  ".gltf", ".obj",  ".mtl",  ".fbx",  ".tmx",  ".tmj",  ".ldtk",
      ".atlas", ".wasm", ".pck",  ".tscn", ".tres", ".scn",  ".res"};
  return has_extension_in(known, file);
}

/// These start with the names of their textures and other parts.
bool is_binary_model(const std::filesystem::path& file) {
  static const extension_set known{".glb", ".fbx", ".dae", ".scn", ".res", ".material"};
  return has_extension_in(known, file);
}

bool is_name_letter(unsigned char letter) {
  return std::isalnum(letter) != 0 || letter >= 0x80 || letter == '_' || letter == '-' ||
         letter == '.' || letter == '@';
}

/// Visits each word, with the text before and after it.
void for_each_word(
    std::string_view text,
    const std::function<void(std::string_view, std::string, std::string_view)>& visit) {
  for (const auto* at = std::ranges::find_if(text, is_name_letter); at != text.end();) {
    const auto* end = std::find_if_not(at, text.end(), is_name_letter);
    visit({text.begin(), at}, lower_case({at, end}), {end, text.end()});
    at = std::find_if(end, text.end(), is_name_letter);
  }
}

bool starts_with_one_of(std::string_view text, std::string_view letters) {
  return !text.empty() && letters.find(text.front()) != std::string_view::npos;
}

} // namespace

std::size_t bytes_that_name_files(const std::filesystem::path& file) {
  static const extension_set known{
      ".html", ".htm",      ".svg",         ".xml", ".webmanifest", ".gltf",  ".obj", ".mtl",
      ".tmx",  ".tmj",      ".ldtk",        ".fnt", ".atlas",       ".godot", ".gd",  ".tscn",
      ".tres", ".gdshader", ".gdextension", ".sh",  ".py",          ".php"};
  if (is_importable(file) || has_extension_in(known, file) || file.filename() == "Makefile")
    return std::size_t{32} << 20;
  return is_binary_model(file) ? std::size_t{1} << 20 : 0;
}

void file_mentions::note(std::string_view before, std::string word, std::string_view after) {
  constexpr std::string_view spelling_ends = "\"'`$%{*?";
  const auto previous = before.substr(before.empty() ? 0 : before.size() - 1);
  const bool ends_spelling = starts_with_one_of(after, spelling_ends);
  // As in "level%d.json".
  if (previous == "%" && word.find('.') != std::string::npos)
    word.erase(0, word.find('.'));
  if (word.starts_with('.') && (ends_spelling || previous == "*"))
    extensions_.insert(word);
  if (after.starts_with('/') || (ends_spelling && starts_with_one_of(previous, "\"'`/")))
    quoted_.insert(word);
  if (previous == "/" && ends_spelling)
    // TypeScript imports a.ts as a.js.
    path_ends_.insert(word.ends_with(".js") ? word.substr(0, word.size() - 3) : word);
  else if (after.starts_with('/') && starts_with_one_of(after.substr(1), spelling_ends))
    path_ends_.insert(word);
  // As in `Dragon.new()`.
  words_.insert(word.substr(0, word.find('.')));
  words_.insert(std::move(word));
}

void file_mentions::read(std::string_view code) {
  for_each_word(boost::replace_all_copy(std::string{code}, "%20", " "),
                std::bind_front(&file_mentions::note, this));
}

void file_mentions::read_command(std::string_view command) {
  read(command);
  for_each_word(command, [this](auto, const std::string& word, auto) { quoted_.insert(word); });
}

bool file_mentions::is_among(const words& known, std::string_view name) const {
  bool has_all = true;
  bool has_one = false;
  for_each_word(name, [&](auto, const std::string& word, auto) {
    has_all = has_all && words_.contains(word);
    has_one = has_one || known.contains(word);
  });
  // Neither word of a name with a space fills a string.
  return has_all && (has_one || name.find(' ') != std::string_view::npos);
}

bool file_mentions::begins_string(std::string_view name) const {
  return is_among(quoted_, name) ||
         is_among(quoted_, name.substr(0, name.find_last_not_of("0123456789") + 1)) ||
         is_among(quoted_, name.substr(0, name.find_last_of("_-") + 1));
}

bool file_mentions::has_word(std::string_view word) const {
  return is_among(words_, word);
}

bool file_mentions::names_folder(std::string_view name) const {
  return begins_string(name);
}

bool file_mentions::ends_path(const std::string& name) const {
  return path_ends_.contains(lower_case(name));
}

bool file_mentions::spells_out(const std::filesystem::path& file) const {
  return is_among(quoted_, file.filename().native()) ||
         (extensions_.contains(lower_case(file.extension())) &&
          begins_string(file.stem().native()));
}

bool file_mentions::may_mean(const std::filesystem::path& file) const {
  const std::string stem = file.stem();
  if ((file.has_extension() && has_word(file.filename().native())) || spells_out(file) ||
      (is_asset(file) && begins_string(stem)))
    return true;
  if (is_importable(file) &&
      (ends_path(stem) || (stem == "index" && ends_path(file.parent_path().filename()))))
    return true;
  return (is_asset(file) || extensions_.contains(lower_case(file.extension()))) &&
         std::ranges::any_of(file.parent_path(),
                             [this](const auto& part) { return ends_path(part); });
}

} // namespace rgc
