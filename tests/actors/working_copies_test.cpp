#include "actors/roles/working_copies.hpp"
#include "engines/sandbox/files.hpp"

#include <catch2/catch.hpp>

#include <fstream>

using namespace rgc;

namespace {

struct copies_fixture {
  copies_fixture() {
    for (const auto* name :
         {"index.html", "art/a.png", "art/b.png", "art/deep/c.png", "music/d.ogg"})
      game[name] = {blobs.put(name)};
    copies.lend(game, first);
  }

  /// From now on, only a copy that already holds this file can supply it.
  void forget(const std::string& name) const { blobs.erase({game.at(name).blob}); }

  file_tree stored_first() const {
    folder_source source{first};
    return copies.snapshot(source, source.list_all());
  }

  scratch_folder top;
  blob_store blobs{std::make_shared<database>(top.path() / "db", open_as::owner)};
  working_copies copies{blobs, top.path() / "shelf"};
  file_tree game;
  fs::path first = top.path() / "first/inputs/game";
  fs::path second = top.path() / "second/workspace";
};

} // namespace

TEST_CASE_METHOD(copies_fixture, "a file that has not changed is neither stored nor written again",
                 "[copies]") {
  forget("music/d.ogg");
  CHECK(stored_first() == game);
  CHECK_FALSE(blobs.contains(game.at("music/d.ogg").blob));
  copies.clear(top.path() / "first");
  CHECK_FALSE(fs::exists(top.path() / "first"));

  game["index.html"] = {blobs.put("newer")};
  game.erase("art/a.png");
  copies.lend(game, second);
  CHECK(hashes_of(second) == game);
}

TEST_CASE_METHOD(copies_fixture, "what one agent did to a copy is seen, and never reaches the next",
                 "[copies]") {
  std::ofstream{first / "index.html"} << "INDEX.HTML";
  fs::permissions(first / "art/a.png", fs::perms::owner_exec, fs::perm_options::add);
  fs::rename(first / "art/deep", first / "moved");
  fs::create_directory_symlink("../moved", first / "art/deep");
  write_file(first / ".env", "a note");
  fs::create_directory(first / "empty");
  CHECK(stored_first() == hashes_of(first));
  CHECK(stored_first().at("index.html") != game.at("index.html"));

  forget("music/d.ogg");
  copies.clear(top.path() / "first");
  copies.lend(game, second);
  CHECK(hashes_of(second) == game);
  CHECK_FALSE(fs::is_symlink(second / "art/deep"));
  for (const auto* left : {".env", "empty", "moved"})
    CHECK_FALSE(fs::exists(second / left));
}

TEST_CASE_METHOD(copies_fixture, "a folder that a link has put in a copy's place is left alone",
                 "[copies]") {
  write_file(top.path() / "mine/game/notes.txt", "mine");
  remove_tree(first.parent_path());
  fs::create_directory_symlink(top.path() / "mine", first.parent_path());
  copies.clear(top.path() / "first");
  copies.lend(game, second);
  CHECK(read_file(top.path() / "mine/game/notes.txt") == "mine");
  CHECK(hashes_of(second) == game);
}

TEST_CASE_METHOD(copies_fixture, "a copy of a few scripts is not taken for one of the game",
                 "[copies]") {
  const file_tree scripts{*game.find("index.html")};
  copies.lend(scripts, top.path() / "first/workspace");
  forget("music/d.ogg");
  copies.clear(top.path() / "first");
  copies.lend(game, second);
  CHECK(hashes_of(second) == game);
}
