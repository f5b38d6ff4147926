#include "engines/sandbox/files.hpp"
#include "messages/errors.hpp"
#include "store/file_tree.hpp"

#include <catch2/catch.hpp>

using namespace rgc;

namespace {

struct tree_fixture {
  scratch_folder top;
  fs::path game = top.path() / "game";
  blob_store blobs{std::make_shared<database>(top.path() / "db", open_as::owner)};
};

} // namespace

TEST_CASE_METHOD(tree_fixture, "a checked-out tree has the same version", "[store]") {
  write_file(game / "index.html", "<p>");
  write_file(game / "关卡 é/empty", "");
  write_file(game / "build.sh", "true");
  fs::permissions(game / "build.sh", fs::perms::owner_exec, fs::perm_options::add);
  const auto version = put_tree(blobs, snapshot(blobs, game));
  check_out(blobs, get_tree(blobs, version), top.path() / "copy");
  CHECK(put_tree(blobs, snapshot(blobs, top.path() / "copy")) == version);
  CHECK(get_tree(blobs, version).at("build.sh").executable);
  write_file(game / "index.html", "<q>");
  CHECK(put_tree(blobs, snapshot(blobs, game)) != version);
}

TEST_CASE_METHOD(tree_fixture, "a snapshot holds nothing private or from outside", "[store]") {
  write_file(top.path() / "outside/secret", "secret");
  for (const auto* name : {".git/config", ".env", "lib/.env.local", "lib/game.js"})
    write_file(game / name, name);
  fs::create_symlink("../outside/secret", game / "file-out");
  fs::create_symlink("../outside", game / "folder-out");
  fs::create_symlink(".env", game / "to-private");
  fs::create_symlink("nowhere", game / "dangling");
  fs::create_symlink("..", game / "lib/loop");
  fs::create_symlink("lib/game.js", game / "inside");
  const auto files = snapshot(blobs, game);
  CHECK(files.size() == 2);
  CHECK(files.at("inside") == files.at("lib/game.js"));
}

TEST_CASE_METHOD(tree_fixture, "a tree from a stranger cannot write outside its folder",
                 "[store]") {
  const auto name = GENERATE_REF(std::string{"../escaped"}, (top.path() / "escaped").string());
  CHECK_THROWS_AS(check_out(blobs, {{name, {blobs.put("x")}}}, game), host_fault);
  CHECK_FALSE(fs::exists(top.path() / "escaped"));
}

TEST_CASE_METHOD(tree_fixture, "a file past the limit is refused by name", "[store]") {
  write_file(game / "huge.bin", "");
  fs::resize_file(game / "huge.bin", largest_blob + 1);
  CHECK_THROWS_WITH(snapshot(blobs, game), Catch::Contains("huge.bin is larger"));
}

TEST_CASE_METHOD(tree_fixture, "a second checkout shares the files that have not changed",
                 "[store]") {
  const file_tree earlier{{"art/same", {blobs.put("a")}}, {"changed", {blobs.put("b")}}};
  auto later = earlier;
  later["changed"] = {blobs.put("c")};
  const auto next = top.path() / "next";
  check_out(blobs, earlier, game);
  check_out(blobs, link_unchanged(later, next, earlier, game), next);

  CHECK(fs::equivalent(game / "art/same", next / "art/same"));
  CHECK(hashes_of(game) == earlier);
  CHECK(hashes_of(next) == later);
}
