#include "runtime/export/file_pack.hpp"

#include "engines/games/html/game_code.hpp"
#include "engines/games/html/module_syntax.hpp"
#include "engines/games/html/web_path.hpp"
#include "messages/embedded.hpp"
#include "messages/errors.hpp"
#include "messages/private_files.hpp"
#include "messages/saved_text.hpp"
#include "messages/text.hpp"

#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/replace.hpp>

#include <ranges>

namespace rgc {
namespace {

/// A browser holds no string of more than 512 MiB, and base64 adds a third.
constexpr std::size_t most_packed_bytes = std::size_t{256} << 20;

void require_within_pack(std::uintmax_t bytes) {
  if (bytes > most_packed_bytes)
    throw input_error("the game holds more than {} MiB, which is too much for one page; export it "
                      "with --format game",
                      most_packed_bytes >> 20);
}

/// Whether a file or folder of this name is packed only if the game names it.
bool is_spare_name(const std::string& name) {
  return name.starts_with('.') || name == "node_modules" || name.ends_with(".js.map") ||
         name.ends_with(".css.map");
}

bool is_remote(std::string_view address) {
  const auto end = address.find_first_of(":/?#");
  return address.starts_with("//") || (end != address.npos && address[end] == ':');
}

} // namespace

bool is_plain_text(std::string_view text) {
  const auto is_control = [](unsigned char letter) {
    return letter < ' ' && letter != '\t' && letter != '\n' && letter != '\r';
  };
  return std::ranges::none_of(text, is_control) && is_utf8(text);
}

std::string script_literal(std::string_view text) {
  std::string literal = "`";
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto rest = text.substr(at);
    if (rest[0] == '\r')
      literal += "\\r";
    else if (rest[0] == '<' && (rest.starts_with("<!--") || boost::istarts_with(rest, "<script") ||
                                boost::istarts_with(rest, "</script")))
      literal += "\\x3c";
    else if (rest[0] == '\\' || rest[0] == '`' || rest.starts_with("${"))
      literal += {'\\', rest[0]};
    else
      literal += rest[0];
  }
  return literal + '`';
}

void require_packable(const blob_store& blobs, const file_tree& files) {
  std::uintmax_t bytes = 0;
  for (const auto& [name, entry] : files)
    if (std::ranges::none_of(fs::path{name}, is_spare_name))
      require_within_pack(bytes += blobs.get(entry.blob).size());
}

void require_packable(const file_listing& files) {
  std::uintmax_t bytes = 0;
  for (const auto& [name, file] : files)
    if (std::ranges::none_of(fs::path{name}, is_spare_name))
      require_within_pack(bytes += file.size);
}

file_pack::file_pack(fs::path folder, std::string entry, const std::set<std::string>& left_out)
    : folder_(std::move(folder)), entry_(std::move(entry)) {
  std::vector<fs::path> paths;
  std::uintmax_t bytes = 0;
  for (fs::recursive_directory_iterator each{folder_}; each != end(each); ++each) {
    const auto path = each->path().lexically_relative(folder_);
    if (is_spare_name(path.filename())) {
      each.disable_recursion_pending();
    } else if (!left_out.contains(path)) {
      paths.push_back(path);
      bytes += !each->is_symlink() && each->is_regular_file() ? each->file_size() : 0;
    }
  }
  require_within_pack(bytes);
  for (const auto& path : paths)
    load(path);
  if (!load(entry_))
    throw input_error("the game has no {}", entry_);
}

bool file_pack::load(const std::string& path) {
  if (files_.contains(path))
    return true;
  std::error_code absent;
  // The second test is for a link with a harmless name.
  if (has_private_part(path) || has_private_part(fs::canonical(folder_ / path, absent)))
    return false;
  auto content = read_beneath(folder_, path, most_packed_bytes);
  if (!content)
    return false;
  bytes_ += content->size();
  require_within_pack(bytes_);
  files_[path] = std::move(*content);
  return true;
}

std::optional<std::string> file_pack::locate(std::string_view address, const std::string& from) {
  address = trimmed(address);
  const auto named = address.substr(0, address.find_first_of("?#"));
  if (named.empty() || is_remote(address))
    return std::nullopt;
  const auto folder = boost::replace_all_copy(fs::path{from}.parent_path().string(), "%", "%25");
  const std::string path = requested_file((fs::path{"/"} / folder / named).string());
  return load(path) ? std::optional{path} : std::nullopt;
}

void file_pack::add_aliases(const json& imports) {
  for (const auto& [name, address] : imports.items())
    if (address.is_string())
      aliases_.emplace(name, address.get<std::string>());
}

std::optional<std::string> file_pack::imported_file(const std::string& specifier,
                                                    const std::string& from) {
  // Backwards, so that the longest prefix is met first.
  for (const auto& [name, address] : std::views::reverse(aliases_))
    if (specifier == name || (name.ends_with('/') && specifier.starts_with(name)))
      return locate(address + specifier.substr(name.size()), entry_);
  const bool is_relative =
      specifier.starts_with("./") || specifier.starts_with("../") || specifier.starts_with('/');
  return is_relative ? locate(specifier, from) : std::nullopt;
}

std::string file_pack::specifier_of(const std::string& path) {
  modules_.insert(path);
  return "packed/" + path;
}

std::string file_pack::with_static_imports_linked(std::string_view code, const std::string& path) {
  return with_syntax_replaced(code, module_syntax::specifier, [&](std::string_view quoted) {
    const auto file = imported_file(std::string{quoted.substr(1, quoted.size() - 2)}, path);
    return file ? json_text(specifier_of(*file)) : std::string{quoted};
  });
}

std::string file_pack::linked(std::string_view code, const std::string& path) {
  const auto importer = importers_.size();
  const auto with_static = with_static_imports_linked(code, path);
  auto changed = with_import_calls_opened_by(with_static,
                                             fmt::format("packedFiles.importFrom({})(", importer));
  changed = with_syntax_replaced(changed, module_syntax::own_address, [&](std::string_view) {
    return fmt::format("packedFiles.addressOf({})", importer);
  });
  if (changed != with_static)
    importers_.push_back(path);
  return changed;
}

std::set<std::string> file_pack::only_inlined(std::string_view page_code) const {
  std::set<std::string> unnamed;
  std::set<std::string> extensions;
  std::set<std::size_t> lengths;
  for (const auto& name : inlined_) {
    const fs::path path = name;
    lengths.insert(unnamed.insert(path.filename()).first->size());
    extensions.insert(path.extension());
  }
  // By where the extensions stand, since a search for each name would take quadratic time.
  const auto strike_off_names_in = [&](std::string_view text) {
    for (const auto& extension : extensions)
      for (auto at = text.find(extension); at != text.npos; at = text.find(extension, at + 1))
        for (const auto length : lengths)
          if (const auto end = at + extension.size(); length <= end)
            unnamed.erase(std::string{text.substr(end - length, length)});
  };
  strike_off_names_in(page_code);
  for (const auto& [path, content] : files_)
    if (const auto type = web_media_type(path);
        !inlined_.contains(path) && (type == script_type || type == style_type))
      strike_off_names_in(content);
  auto paths = inlined_;
  std::erase_if(paths, [&](const fs::path& path) { return !unnamed.contains(path.filename()); });
  return paths;
}

std::optional<std::string> file_pack::script(std::string_view page_code) {
  const auto spare = only_inlined(page_code);
  // Linking can bring in more files, from node_modules.
  std::map<std::string, std::string> rows;
  for (std::size_t known = 0;
       std::exchange(known, files_.size() + modules_.size()) != files_.size() + modules_.size();)
    for (auto& [path, content] : files_) {
      if (rows.contains(path) || path == entry_ ||
          (spare.contains(path) && !modules_.contains(path)))
        continue;
      const auto type = web_media_type(path);
      const auto body = type == script_type ? linked(std::exchange(content, {}), path)
                                            : std::exchange(content, {});
      rows[path] = is_plain_text(body)
                       ? fmt::format("\"{}\", {}, false", type, script_literal(body))
                       : fmt::format("\"{}\", \"{}\", true", type, to_base64(body));
    }
  if (rows.empty() && importers_.empty() && aliases_.empty())
    return std::nullopt;
  const json described{
      {"entry", entry_}, {"importers", importers_}, {"modules", modules_}, {"aliases", aliases_}};
  auto code = fmt::format(
      "{}\nvar packedFiles = installPackedFiles({{...JSON.parse({}), files: {{\n",
      embedded_file("runtime/export/packed_files.js"), script_literal(json_text(described)));
  // Growing would hold it twice. Room that is never written takes no memory.
  code.reserve(code.size() + 2 * bytes_);
  for (auto& [path, row] : rows)
    code += fmt::format("[{}]: [{}],\n", script_literal(path), std::exchange(row, {}));
  code += "}});\n";
  return code;
}

std::vector<std::string> file_pack::other_pages() const {
  std::vector<std::string> pages;
  for (const auto& [path, content] : files_)
    if (path != entry_ && web_media_type(path) == html_type)
      pages.push_back(path);
  return pages;
}

} // namespace rgc
