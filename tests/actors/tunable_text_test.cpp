#include "actors/tuner/tunable_text.hpp"

#include <catch2/catch.hpp>

using namespace rgc;

namespace {

tunable_text text_of(const std::string& file, const std::string& content,
                     const std::vector<std::string>& names) {
  tuning_settings tuning{{file}};
  for (const auto& name : names)
    tuning.range[name] = {0, 1};
  return {tuning, [&](const std::string&) { return content; }};
}

} // namespace

TEST_CASE("only the numbers that change are rewritten in a JSON file", "[tuner]") {
  const std::string before = "\xEF\xBB\xBF{\r\n \"名\": \"gap: 1\", // gap\r\n \"gap\":140 "
                             ",\"foe\": {\"gap\": -1e2, \"hp\": [[0], 2.50, 3]},\"speed\": 6.0}";
  const std::string after = "\xEF\xBB\xBF{\r\n \"名\": \"gap: 1\", // gap\r\n \"gap\":95 ,\"foe\": "
                            "{\"gap\": 4.25, \"hp\": [[0], 2.50, 30]},\"speed\": 7.0}";
  const auto text =
      text_of("tuning.json", before, {"gap", "foe.gap", "foe.hp.1", "foe.hp.2", "speed"});
  CHECK(text.values() ==
        number_values{
            {"gap", 140}, {"foe.gap", -100}, {"foe.hp.1", 2.5}, {"foe.hp.2", 3}, {"speed", 6}});
  CHECK(text.rewritten(text.values()).empty());
  CHECK(text.rewritten(
                {{"gap", 95}, {"foe.gap", 4.25}, {"foe.hp.1", 2.5}, {"foe.hp.2", 30}, {"speed", 7}})
            .at("tuning.json") == after);
}

TEST_CASE("in GDScript the mark follows the number", "[tuner]") {
  const auto text = text_of("rules.gd",
                            "const V2: float = 2.0 # rgc:speed\r\n"
                            "var foe := Foe.new(3, -40)  #rgc:foe.gap, in pixels\n",
                            {"speed", "foe.gap"});
  CHECK(text.rewritten({{"speed", 3}, {"foe.gap", 7}}).at("rules.gd") ==
        "const V2: float = 3.0 # rgc:speed\r\nvar foe := Foe.new(3, 7)  #rgc:foe.gap, in pixels\n");
  const std::string unclear = GENERATE("1_000", "0x10", "SPEED_2", "");
  CHECK_THROWS_WITH(text_of("rules.gd", "\nvar v = " + unclear + " # rgc:speed", {"speed"}),
                    Catch::Contains("rules.gd:2"));
}

TEST_CASE("every marked literal of a number is rewritten", "[tuner]") {
  const auto text = text_of(
      "game.js", "a = /*rgc:gap*/ 140; /* gap */ 140; b = f(/* rgc:gap */140, /*rgc:drag*/ -.5);",
      {"gap", "drag"});
  CHECK(text.rewritten({{"gap", 9}, {"drag", 0.25}}).at("game.js") ==
        "a = /*rgc:gap*/ 9; /* gap */ 140; b = f(/* rgc:gap */9, /*rgc:drag*/ 0.25);");
}

TEST_CASE("a number that cannot be found or read is named", "[tuner]") {
  CHECK_THROWS_WITH(text_of("game.js", "/*rgc:gap*/ 1", {"speed"}),
                    Catch::Contains("/*rgc:speed*/"));
  CHECK_THROWS_WITH(text_of("game.js", "\n/*rgc:gap*/ 0x10", {"gap"}),
                    Catch::Contains("game.js:2"));
  CHECK_THROWS_WITH(text_of("game.js", "/*rgc:gap*/ 1, /*rgc:gap*/ 2", {"gap"}),
                    Catch::Contains("different names"));
  CHECK_THROWS_WITH(text_of("tuning.json", "{\"gap\": 1,\n}", {"gap"}), Catch::Contains("line 2"));
}

TEST_CASE("a tuning file that was saved or typed wrongly is refused with the cause", "[tuner]") {
  const auto [file, content, cause] = GENERATE(table<std::string, std::string, std::string>(
      {{"t.json", "{\n\"speed\": \"2,5\"}", "t.json:2: speed has a range"},
       {"t.json", "{\"speed\": 2,\n\"name\": \"caf\xE9\"}", "t.json:2: this is not UTF-8"},
       {"t.json", "{\"Speeed\": 2}", "did you mean Speeed?"},
       {"t.json", std::string(200, '['), "100 levels"},
       {"game.js", "\xFF\xFE/", "UTF-16"}}));
  CHECK_THROWS_WITH(text_of(file, content, {"speed"}), Catch::Contains(cause));
}

TEST_CASE("source in a legacy encoding keeps every byte but those of a changed number", "[tuner]") {
  const auto text =
      text_of("game.js", "// \xB6\xB4\xD1\xA8\r\nv = /*rgc:speed*/ 2.50;\r\x1A", {"speed"});
  CHECK(text.rewritten({{"speed", 3}}).at("game.js") ==
        "// \xB6\xB4\xD1\xA8\r\nv = /*rgc:speed*/ 3.0;\r\x1A");
}

TEST_CASE("numbers are found by their index in a list of objects", "[tuner]") {
  CHECK(text_of("t.json", R"({"waves": [{"n": 1}, {}, "x", [], {"s": "y", "n": 4}], "z": 5})",
                {"waves.4.n", "z"})
            .values() == number_values{{"waves.4.n", 4}, {"z", 5}});
}
