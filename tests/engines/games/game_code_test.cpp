// The host changes a few calls in a game's code, and must change nothing else.
#include "engines/games/godot/godot_policy.hpp"
#include "engines/games/html/module_syntax.hpp"
#include "runtime/export/single_page.hpp"
#include "tests/support/sample_games.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <catch2/catch.hpp>

namespace rgc::test {
namespace {

/// In the cases below, "IMPORT" stands for an "import" that is really called.
std::string with_real_imports(const std::string& marked) {
  return boost::replace_all_copy(marked, "IMPORT", "import");
}

std::string with_imports_marked(std::string_view code) {
  return with_syntax_replaced(code, module_syntax::import_call, [](std::string_view call) {
    return "IMPORT" + std::string{call.substr(6)};
  });
}

} // namespace

TEST_CASE("only a real dynamic import is taken for one", "[games][code]") {
  const std::string marked = GENERATE(
      R"js(a = "say import(x) \" import(x)"; b = 'or import(y)'; IMPORT(z))js",
      R"js(`no import(a) ${IMPORT(b) + `nor import(c) ${{d: IMPORT(d)}.d}`} \${import(e)}`)js",
      "// it's import(a)\n/* \" import(b) */ IMPORT(c)", "<!-- it's import(a)\nIMPORT(c)",
      "#! it's import(a)\nIMPORT(c)", "a = 'one \\\r\n import(a)'; IMPORT(b)",
      R"js(a = / import(b)[/']\/ import(c)/g; IMPORT(d))js",
      R"js(if (a) / import(b)/.test(c); for await (d of / import(e)/.exec(f)) / import(g)/; {} / import(h)/)js",
      R"js(function f() { return / import(a)/ } typeof / import(b)/)js",
      R"js(a / IMPORT(b) / c; (d) / IMPORT(e) / f[0] / IMPORT(g) / 1. / IMPORT(h) / i++ / IMPORT(j) / 2)js",
      R"js(of / IMPORT(a) / b.return / IMPORT(c) / d.if(e) / IMPORT(f) / `g` / IMPORT(h) / 2)js",
      "a.import(b); a?.import(b); a.\n  import(b); this.#import(b); reimport(b); éimport(b)",
      R"js(class A { import(a, b = ")") { IMPORT(a) } static async import() {} }; ({import: 1}))js",
      "({import(a) /* note */\n{}})", "[...IMPORT(a)]; IMPORT /* why */\n(b); IMPORT('c')\n{ }",
      "IMPORT(IMPORT(a))", "'never closed\nIMPORT(a); `nor import(this)", "import(", "a = /\\");
  CHECK(with_imports_marked(with_real_imports(marked)) == marked);
}

TEST_CASE("in a page, only scripts and handlers are taken for code", "[games][code]") {
  const std::string marked = GENERATE(
      R"js(<p title="> import(a)">It's import(b) < import(c)</p><SCRIPT>IMPORT(d)</Script >import(e))js",
      R"js(<!-- <script>import(a)</script> --><script type=module>"</p>"; IMPORT(b)</script>)js",
      R"js(<script type="text/template">import(a)</script><script type='application/json'>import(b)</script>)js",
      R"js(<textarea><script>import(a)</script></textarea><style>/* import(b) */</style>)js",
      R"js(<a onclick="say(' import(a)'); IMPORT('b')" onblur="say(&quot; import(c)&quot;)">)js",
      "<script>IMPORT(a)", "<a b='", "<", "<a = =>");
  CHECK(with_scripts_replaced(with_real_imports(marked), with_imports_marked) == marked);
}

TEST_CASE("a game keeps its text and its imports, as a folder and as one page", "[games][code]") {
  const scratch_folder folder;
  const std::string words = "Type import(name), or from './part.js' at import.meta.url";
  write_file(folder.path() / "part.js", "export const name = 'part'");
  write_file(folder.path() / "main.js", fmt::format(R"js(import {{name}} from "./part.js";
    Object.assign(state, {{name, string: "{0}", template: `{0}`, pattern: / import(x)/.source}});
    setTimeout(() => import ("./part.js").then((part) => state.late = part.name), 20);)js",
                                                    words));
  write_file(folder.path() / "index.html", fmt::format(R"js(<!doctype html><p id="shown">{0}</p>
    <script id="data" type="text/plain">{0}</script><script>
    var state = {{shown: shown.textContent, data: data.textContent, inline: "{0}"}};
    GameAgentBridge.register({{observe: () => state}});
    setTimeout(() => import("./part.js").then((part) => state.fromPage = part.name), 20);
    </script><script type="module" src="main.js"></script>)js",
                                                       words));
  const game_setup game{.folder = folder.path()};
  const json expected{{"shown", words},  {"data", words},     {"inline", words},
                      {"string", words}, {"template", words}, {"pattern", " import(x)"},
                      {"name", "part"},  {"late", "part"},    {"fromPage", "part"}};
  CHECK(state_on_both_paths(game, waiting(3)) == expected);
  CHECK(play_one(page_game(single_page_of(game).html), waiting(3)).final_state == expected);
}

TEST_CASE("a Godot game keeps its text, and its functions with similar names", "[games][code]") {
  const auto game = godot_game(R"gd(
func enemy_is_on_screen(): return "mine" # it's not is_on_screen()
func _ready():
  state.own = enemy_is_on_screen()
  state.hint = "Call is_on_screen() or \" ResourceLoader.load_threaded_request(path)"
  state.lesson = """First "this":
  queue_redraw()
""")gd");
  CHECK(play_one(game, waiting(1)).final_state ==
        json{{"own", "mine"},
             {"hint", "Call is_on_screen() or \" ResourceLoader.load_threaded_request(path)"},
             {"lesson", "First \"this\":\n  queue_redraw()\n"}});
  const std::string text = "var help = '''it's\nrandf()''' # randi()\n";
  CHECK_THAT(policy_with_own_chance(text + "var luck = randf()"),
             Catch::StartsWith(text + "var luck = RgcChance.stream.randf()"));
}

} // namespace rgc::test
