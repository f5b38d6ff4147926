#include "engines/games/engine_support.hpp"
#include "engines/games/html/game_code.hpp"
#include "engines/games/html/web_path.hpp"
#include "engines/sandbox/files.hpp"
#include "messages/embedded.hpp"
#include "messages/errors.hpp"
#include "messages/nearest_name.hpp"
#include "messages/text.hpp"
#include "runtime/command.hpp"
#include "runtime/display/terminal.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/ranges.h>

#include <set>

namespace rgc {
namespace {

constexpr auto default_example = "lantern-run";
constexpr std::size_t largest_source_read = std::size_t{16} << 20;

using file_texts = std::map<std::string, std::string>;

std::map<std::string, file_texts> embedded_examples() {
  constexpr std::string_view folder = "config/examples/";
  std::map<std::string, file_texts> examples;
  for (const auto& [path, content] : embedded_files())
    if (const auto end = path.find('/', folder.size());
        path.starts_with(folder) && end != path.npos)
      examples[std::string{path.substr(folder.size(), end - folder.size())}].emplace(
          path.substr(end + 1), content);
  return examples;
}

file_texts example_named(const std::string& name) {
  auto examples = embedded_examples();
  if (!examples.contains(name))
    throw input_error("there is no example {}{}", name,
                      suggestion_or_all(name, names_in(examples)));
  return std::move(examples[name]);
}

/// A probe would take the place of the game's own hooks.
bool has_hooks(const fs::path& folder) {
  for (fs::recursive_directory_iterator each{folder, fs::directory_options::skip_permission_denied};
       each != end(each); ++each) {
    const auto name = each->path().filename();
    const auto type = web_media_type(name);
    if (name.string().starts_with('.') || name == "node_modules")
      each.disable_recursion_pending();
    else if ((type == script_type || type == html_type ||
              std::set<fs::path>{".ts", ".tsx", ".jsx", ".gd"}.contains(name.extension())) &&
             each->is_regular_file() && each->file_size() <= largest_source_read)
      if (const auto code = read_file(*each);
          mentions_hooks(code) || mentions_any(code, {"func agent_observe", "func _mcp_state"}))
        return true;
  }
  return false;
}

/// The lines of [game] without which this browser game would not start.
std::string page_settings(const fs::path& folder) {
  const auto package =
      parse_untrusted(read_beneath(folder, "package.json", largest_source_read).value_or(""));
  if (!text_at(package, "scripts.build").empty())
    return "build = \"npm run build\"   # run `npm install` first, since a build has no network\n";
  if (fs::exists(folder / "index.html"))
    return "";
  std::set<std::string> pages;
  for (const auto& entry : fs::directory_iterator(folder))
    if (web_media_type(entry.path()) == html_type)
      pages.insert(entry.path().filename());
  if (pages.empty())
    throw input_error("{} holds files, but no page and no project.godot. Name a game's folder, or "
                      "a new one for an example",
                      folder.string());
  return fmt::format("entry = {}\n", json_text(*pages.begin()));
}

/// Those that the game lacks.
file_texts starters_for(const fs::path& folder) {
  const auto engine = engine_of_game([&](const char* name) { return fs::exists(folder / name); });
  file_texts files;
  const auto offer = [&](const std::string& name) {
    if (!fs::exists(fs::symlink_status(folder / name)))
      files[name] = embedded_file("config/starters/" + name);
  };
  offer("rgc.toml");
  if (files.contains("rgc.toml") && engine == engine_kind::html)
    boost::replace_first(files["rgc.toml"], "[game]\n", "[game]\n" + page_settings(folder));
  if (!fs::exists(folder / "policy.py"))
    offer(usual_script_name(engine, "policy"));
  if (!has_hooks(folder))
    offer(usual_script_name(engine, "probe"));
  return files;
}

exit_status prepare_game(const arguments& given) {
  const fs::path folder = given.text("DIR", ".");
  if (fs::exists(folder) && !fs::is_directory(folder))
    throw input_error("{} is a file; name a game's folder, or a new one", folder.string());
  const bool is_new = !fs::exists(folder) || fs::is_empty(folder);
  if (given.has("--example") && !is_new)
    throw input_error("{} already holds something; name a new or empty folder for the example",
                      folder.string());
  const auto example = given.text("--example", default_example);
  const auto files = is_new ? example_named(example) : starters_for(folder);
  for (const auto& [name, content] : files)
    write_file(folder / name, content);
  const auto names = names_in(files);
  const auto word = printable(shell_word(folder));
  if (given.has("--json"))
    print_json({{"folder", folder.string()}, {"files", names}});
  else if (is_new)
    fmt::print("Copied the example {} to {}. To balance it: rgc run {}\n", example, word, word);
  else if (files.empty())
    fmt::print("{} has all that it needs. To play it: rgc playtest {}\n", word, word);
  else
    fmt::print("Wrote {} in {}; their comments say what to fill in. To play it: rgc playtest {}\n",
               fmt::join(names, ", "), word, word);
  return exit_status::done;
}

} // namespace

command init_command() {
  return {"init",
          "Copy an example to a new folder, or add rgc.toml, a policy and a probe to a game",
          {{"[DIR]", "", "A game's folder, or a new one (default: this one). No file is replaced"},
           {"--example", "NAME", "The example to copy (default: lantern-run)"},
           json_flag},
          prepare_game};
}

} // namespace rgc
