#include "engines/sandbox/files.hpp"
#include "messages/text.hpp"
#include "runtime/command_line.hpp"

#include <catch2/catch.hpp>

#include <regex>
#include <set>

namespace rgc::testing {
namespace {

std::vector<fs::path> pages_of_manual() {
  const fs::path root = RGC_SOURCE;
  std::vector pages{root / "README.md", root / "CONTRIBUTING.md"};
  for (const auto& entry : fs::directory_iterator{root / "docs"})
    if (entry.path().extension() == ".md")
      pages.push_back(entry);
  return pages;
}

/// The first group of each match.
std::vector<std::string> matches_in(const std::string& text, const std::regex& pattern) {
  return {std::sregex_token_iterator{text.begin(), text.end(), pattern, 1}, {}};
}

struct manual_page {
  explicit manual_page(const fs::path& file) {
    static const std::regex span{"`([^`]+)`"};
    bool in_block = false;
    const auto text = read_file(file);
    for (const auto line : split_lines(text)) {
      if (line.starts_with("```"))
        in_block = !in_block;
      else if (!in_block)
        (prose += line) += '\n';
      else if (!code.empty() && code.back().ends_with('\\'))
        code.back() += line;
      else
        code.emplace_back(line);
    }
    std::ranges::copy(matches_in(prose, span), std::back_inserter(code));
  }

  /// Whether GitHub gives one of its headings this anchor.
  bool has_anchor(const std::string& anchor) const {
    static const std::regex heading{"(?:^|\n)#+ (.*)"};
    static const std::regex dropped{"[^a-z0-9_ -]"};
    return std::ranges::any_of(matches_in(prose, heading), [&](const std::string& title) {
      auto name = std::regex_replace(lower_case(title), dropped, "");
      std::ranges::replace(name, ' ', '-');
      return name == anchor;
    });
  }

  std::string prose;
  /// Each line of a block, and each span.
  std::vector<std::string> code;
};

} // namespace

TEST_CASE("The manual shows every command, and only commands and options that exist", "[manual]") {
  const std::regex invocation{"(?:^|[ /(])rgc ([a-z][^|#']*)"};
  const std::regex option{" (--[a-z-]+)"};
  const auto commands = all_commands();
  std::set<std::string> shown;
  for (const auto& file : pages_of_manual())
    for (const auto& code : manual_page{file}.code)
      for (const auto& line : matches_in(code, invocation)) {
        INFO(file.filename() << ": " << code);
        const auto name = line.substr(0, line.find(' '));
        // The program starts itself under these names.
        if (name == "instance" || name == "guard")
          continue;
        const auto known = std::ranges::find(commands, name, &command::name);
        REQUIRE(known != commands.end());
        shown.insert(name);
        for (const auto& given : matches_in(line, option))
          CHECK((given == "--help" ||
                 std::ranges::count(known->parameters, given, &parameter::name) == 1));
      }
  CHECK(shown.size() == commands.size());
}

TEST_CASE("Every link in the manual, and every source file that it names, exists", "[manual]") {
  const std::regex link{R"(\]\((?!https?:)([^)]+)\))"};
  const std::regex source{
      "`((?:actors|config|engines|messages|runtime|schemas|store|tests)/[\\w./-]*)`"};
  int links = 0;
  for (const auto& file : pages_of_manual()) {
    const manual_page page{file};
    for (const auto& target : matches_in(page.prose, link)) {
      INFO(file.filename() << " links to " << target);
      ++links;
      const auto mark = target.find('#');
      const auto linked = mark == 0 ? file : file.parent_path() / target.substr(0, mark);
      CHECK((fs::exists(linked) && (mark == std::string::npos ||
                                    manual_page{linked}.has_anchor(target.substr(mark + 1)))));
    }
    for (const auto& path : matches_in(page.prose, source)) {
      INFO(file.filename() << " names " << path);
      CHECK(fs::exists(fs::path{RGC_SOURCE} / path));
    }
  }
  CHECK(links > 0);
}

} // namespace rgc::testing
