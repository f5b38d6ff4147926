#include "messages/answers.hpp"
#include "messages/schema.hpp"
#include "messages/text.hpp"

#include <catch2/catch.hpp>

using namespace rgc;

TEST_CASE("an objection names the field, and says what is allowed there", "[agents]") {
  const auto [change, objection] = GENERATE(table<std::string, std::string>({
      {R"({"assets": [{"name": "a", "kind": "sound", "description": "coin"},
                      {"name": "my ship", "kind": "sound", "description": "coin"}]})",
       R"(assets[1].name is "my ship", but must be text in this form: The file's name, without an )"
       "extension: at most 48 letters, digits, - and _, of which the first is a letter or a "
       "digit."},
      {R"({"assets": [{"name": "a", "kind": "song", "description": ""}]})",
       R"(assets[0].kind is "song", but must be one of "image", "sound", "library", "other")"},
      {R"({"hypothesis": null})",
       "hypothesis is missing, and must be text of at most 2000 characters"},
      {R"({"changes": "more"})", R"(changes is "more", but must be a list of at most 30 items)"},
      {R"({"goals": [1, 2, 3, 4, 5, 6, 7, 8, 9]})",
       "goals is a list of 9, but must be a list of at most 8 items"},
      {R"({"balance": [{"name": "a", "min": 0, "max": 1, "mix": 1}]})",
       "the fields are max, min, name"},
      {"[]", "it is a list of 0, but must be an object"},
  }));
  json answer = plan{};
  CHECK_FALSE(schema_violation(schema_named("plan"), answer));
  answer.merge_patch(json::parse(change));
  CHECK_THAT(schema_violation(schema_named("plan"), answer).value(), Catch::EndsWith(objection));
}

TEST_CASE("no schema asks a model for its reasoning, which Anthropic refuses", "[agents]") {
  const std::string name = GENERATE("plan", "build", "policy", "rubric", "vote", "tools");
  CAPTURE(name);
  CHECK_FALSE(mentions_any(lower_case(json_text(schema_named(name))),
                           {"reasoning", "think", "thought", "rationale", "trace", "scratchpad"}));
}
