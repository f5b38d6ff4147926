#include "actors/files/file_sorting.hpp"
#include "tests/support/program.hpp"

#include <catch2/catch.hpp>

namespace rgc::testing {
namespace {

using text_files = std::map<std::string, std::string>;

struct sorting_user : user {
  void write(const text_files& files) const {
    for (const auto& [name, text] : files)
      write_file(*this / name, text);
  }

  sorted_files sorted(const std::string& folder = "") const {
    folder_source source{*this / folder};
    return sort_files(source, {game, surroundings_of(*this / folder)});
  }

  static words names(const file_listing& files) {
    words all;
    for (const auto& [name, file] : files)
      all.push_back(name);
    return all;
  }

  game_settings game;
};

const std::string made_up_key = "-----BEGIN OPENSSH PRIVATE "
                                "KEY-----\nbWFkZSB1cA==\n";

} // namespace

TEST_CASE_METHOD(sorting_user, "keys and credentials are left out though nothing ignores them",
                 "[files]") {
  const words secrets{".aws/credentials",    ".npmrc", ".env.local", "android/release.keystore",
                      "credentials.json",    "id_rsa", "prod.env",   "tls/server.key",
                      "Client_Secret_1.json"};
  for (const auto& name : secrets)
    write({{name, "made up"}});
  write({{"index.html", "<script>// see credentials.json\nload('sky.env', 'id_rsa')</script>"},
         {"sky.env", "a texture"},
         {"deploy", made_up_key},
         {"project-12.json", json{{"private_key", made_up_key}}.dump()}});
  fs::create_symlink("id_rsa", *this / "notes.txt");
  fs::create_symlink("prod.env", *this / "more-notes.txt");
  const auto files = sorted();
  CHECK(names(files.own) == words{"index.html", "sky.env"});
  CHECK(files.supplies.empty());
  CHECK(files.left_out.size() == secrets.size() + 4);
}

TEST_CASE_METHOD(sorting_user, "git's rules hold with no repository, however their file was saved",
                 "[files]") {
  const std::string rules =
      GENERATE("drafts/\n*.psd\n!keep.psd\n/top.txt\n", "drafts/\r*.psd\r!keep.psd\r/top.txt\r",
               "\xEF\xBB\xBF"
               "drafts/\r\n# art\r\n*.psd  \r\n!keep.psd\r\n/top.txt");
  write({{".gitignore", rules}, {"art/.gitignore", "old*\n!logo.psd\n"}});
  for (const auto* name :
       {"index.html", "drafts/a.txt", "a.psd", "keep.psd", "top.txt", "art/top.txt", "art/old.png",
        "art/logo.psd", "art/b.psd", "debug.log", "node_modules/x/index.js"})
    write({{name, ""}});
  const auto files = sorted();
  CHECK(names(files.own) == words{".gitignore", "art/.gitignore", "art/logo.psd", "art/top.txt",
                                  "index.html", "keep.psd"});
  CHECK(files.left_out == words{"a.psd", "art/b.psd", "art/old.png", "debug.log", "drafts/",
                                "node_modules/", "top.txt"});
}

TEST_CASE_METHOD(sorting_user,
                 "in a repository, the rules above the game hold, and a tracked file is kept",
                 "[files]") {
  for (const auto* name :
       {"index.html", "above.txt", "excluded.txt", "out/forced.txt", "out/made.txt"})
    write({{fmt::format("repository/games/one/{}", name), ""},
           {fmt::format("repository/tmp/two/{}", name), ""}});
  write({{"repository/.gitignore", "above.txt\nout/\ntmp/\n"}});
  shell("cd repository; git init -q; echo excluded.txt >> .git/info/exclude; git add -f "
        "games/one/out/forced.txt");
  CHECK(names(sorted("repository/games/one").own) == words{"index.html", "out/forced.txt"});
  CHECK(sorted("repository/tmp/two").own.size() == 5);
}

TEST_CASE_METHOD(sorting_user,
                 "ignored files are supplied if the page can load them, and only then", "[files]") {
  write(
      {{".gitignore", "vendor\nart\nlevel*\nsfx\nbackup\nnode_modules\n*.local.*\n*.txt\n!*.psd\n"},
       {"index.html",
        R"(<script src=vendor/lib.js></script><script type="module" src="js/game.js"></script>
                           <script type="importmap">{"imports": {"three": "./node_modules/three/a.js"}}</script>)"},
       {"js/game.js",
        "import './keys.local.js'; fetch(`level${n}.json`); image.src = 'art/' + name;"
        "new Audio('sfx/big%20bang.mp3')"},
       {"vendor/lib.js", "fetch('vendor/lib.wasm')"},
       {"deploy.js", "read('deploy.local.json')"},
       {"README.md", "See 'passwords.txt'"}});
  const words needed{
      "art/deep/hero.png",           "js/keys.local.js", "level1.json",   "node_modules/three/a.js",
      "node_modules/three/lib/b.js", "sfx/big bang.mp3", "vendor/lib.js", "vendor/lib.wasm"};
  for (const auto& name :
       needed + words{"art/hero.psd", "art/notes.txt", "backup/game.js", "deploy.local.json",
                      "node_modules/eslint/a.js", "passwords.txt", "vendor/other.js"})
    if (!fs::exists(*this / name))
      write({{name, ""}});
  CHECK(names(sorted().supplies) == needed);
}

TEST_CASE_METHOD(sorting_user,
                 "a build is supplied with its packages and inputs, and not its output or keys",
                 "[files]") {
  game.build = "npm run build";
  write(
      {{".gitignore", "node_modules\ndist\ngenerated\n*.local.*\npublic/art\n"},
       {"package.json",
        R"({"scripts": {"prebuild": "node stamp.js", "build": "vite build", "deploy": "node deploy.js"}})"},
       {"index.html", "<script type='module' src='/src/main.ts'></script>"},
       {"src/main.ts", "import x from './generated/levels'; load('art/hero.png')"},
       {"stamp.js", "read('stamp.local.json')"},
       {"deploy.js", "read('deploy.local.json')"},
       {"vite.config.js",
        "({outDir: 'dist/', https: {key: read('./dev.pem')}, env: 'prod.env'})"}});
  const words needed{"node_modules/vite/bin/vite.js", "public/art/hero.png",
                     "src/generated/levels.ts", "stamp.local.json"};
  for (const auto& name : needed + words{"dist/index.html", "deploy.local.json", "dev.pem",
                                         "prod.env", "node_modules/.vite/a.js"})
    write({{name, ""}});
  const auto files = sorted();
  CHECK(names(files.supplies) == needed);
  CHECK(files.left_out == words{"dev.pem", "prod.env", "deploy.local.json", "dist/"});
}

TEST_CASE_METHOD(sorting_user,
                 "a Godot project is supplied with what it finds by path, class or uid",
                 "[files]") {
  game.engine = engine_kind::godot;
  write({{".gitignore", "addons\nbought\nbuild\n*.import\n*.translation\n"},
         {"project.godot", "translations=PackedStringArray(\"res://text.en.translation\")"},
         {"main.gd", "var foe := Dragon.new()\nvar song := preload(\"uid://b7song\")"},
         {"bought/dragon.gd", "class_name Dragon extends Node"},
         {"ship.glb", R"(glTF{"uri":"bought/hull.png"})"},
         {"bought/hull.png", ""},
         {"bought/cat.gd", "class_name Cat extends Node"},
         {"bought/song.ogg.import", "uid=\"uid://b7song\""}});
  for (const auto* name : {"icon.png", "icon.png.import", "addons/tool/plugin.gd",
                           "bought/song.ogg", "text.en.translation", "build/game.pck"})
    write({{name, ""}});
  CHECK(names(sorted().supplies) ==
        words{"addons/tool/plugin.gd", "bought/dragon.gd", "bought/hull.png", "bought/song.ogg",
              "bought/song.ogg.import", "icon.png.import", "text.en.translation"});
}

} // namespace rgc::testing
