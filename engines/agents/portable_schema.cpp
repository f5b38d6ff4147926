#include "engines/agents/portable_schema.hpp"

#include "messages/text.hpp"

namespace rgc {

json portable_schema(json schema) {
  if (!schema.is_object())
    return schema;
  for (const auto* keyword : {"$schema", "$id", "$comment", "default", "examples"})
    schema.erase(keyword);
  for (const auto* bound :
       {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "minLength",
        "maxLength", "pattern", "format", "minItems", "maxItems", "uniqueItems"}) {
    if (schema.contains(bound)) {
      schema["description"] =
          fmt::format("{} ({}: {})", text_at(schema, "description"), bound, schema[bound].dump());
      schema.erase(bound);
    }
  }
  if (schema.contains("$ref"))
    schema = {{"$ref", schema["$ref"]}};
  if (schema.contains("oneOf")) {
    schema["anyOf"] = schema["oneOf"];
    schema.erase("oneOf");
  }
  if (schema.contains("items"))
    schema["items"] = portable_schema(schema["items"]);
  for (const auto* group : {"properties", "definitions", "$defs", "anyOf"})
    if (schema.contains(group))
      for (auto& part : schema[group])
        part = portable_schema(part);
  return schema;
}

} // namespace rgc
