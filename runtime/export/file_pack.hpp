// A browser game's files, on their way into one page. packed_files.js reads them back there.
#pragma once

#include "engines/sandbox/files.hpp"
#include "messages/json.hpp"
#include "store/file_tree.hpp"

#include <map>
#include <set>
#include <vector>

namespace rgc {

/// Whether the text is UTF-8 that an HTML parser leaves as it is.
bool is_plain_text(std::string_view text);

/// A JavaScript literal that can stand in a `<script>`, and keeps the text readable.
std::string script_literal(std::string_view text);

/// Throws `input_error` for a version that is too large to pack, before it has been checked out.
void require_packable(const blob_store& blobs, const file_tree& files);
void require_packable(const file_listing& files);

class file_pack {
public:
  /// Reads the folder's files, except those left out. Of node_modules it takes only what is named.
  file_pack(fs::path folder, std::string entry, const std::set<std::string>& left_out);

  /// The file that an address in the file `from` names, if the game has it.
  std::optional<std::string> locate(std::string_view address, const std::string& from);

  const std::string& content_of(const std::string& path) const { return files_.at(path); }

  /// Takes the `imports` of the page's import map.
  void add_aliases(const json& imports);

  /// The code of a script at `path`, with its imports turned towards the pack.
  std::string linked(std::string_view code, const std::string& path);

  /// The specifier by which the page can import a file.
  std::string specifier_of(const std::string& path);

  /// Says that the page now holds the file, so the pack needs it only if another file names it.
  void note_inlined(const std::string& path) { inlined_.insert(path); }

  /// The script that offers the files to the game, or nothing if the page holds them all.
  /// `page_code` is that of the scripts which the page holds. It uses up the files' contents.
  std::optional<std::string> script(std::string_view page_code);

  std::vector<std::string> other_pages() const;

private:
  bool load(const std::string& path);
  std::optional<std::string> imported_file(const std::string& specifier, const std::string& from);
  std::string with_static_imports_linked(std::string_view code, const std::string& path);
  /// The files that the page holds and no code names.
  std::set<std::string> only_inlined(std::string_view page_code) const;

  fs::path folder_;
  std::string entry_;
  std::map<std::string, std::string> files_;
  std::size_t bytes_ = 0;
  std::map<std::string, std::string> aliases_;
  std::set<std::string> modules_;
  std::vector<std::string> importers_;
  std::set<std::string> inlined_;
};

} // namespace rgc
