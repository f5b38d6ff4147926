#include "messages/schema.hpp"

#include "messages/embedded.hpp"
#include "messages/nearest_name.hpp"
#include "messages/text.hpp"

#include <fmt/ranges.h>

#define VALIJSON_USE_EXCEPTIONS 1
#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/schema.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

namespace rgc {
namespace {

constexpr std::size_t most_violations_listed = 8;
constexpr std::size_t longest_quoted_value = 80;

/// Such as " from 1 to 5" or " of at most 20 characters"; empty if the schema sets neither bound.
std::string bounds_in_words(const json& schema, const char* low, const char* high,
                            std::string_view unit) {
  const auto least = value_at(schema, low).dump();
  const auto most = value_at(schema, high).dump();
  if (schema.contains(low) && schema.contains(high))
    return fmt::format(" {} {} to {}{}", unit.empty() ? "from" : "of", least, most, unit);
  if (schema.contains(low))
    return fmt::format(" of at least {}{}", least, unit);
  return schema.contains(high) ? fmt::format(" of at most {}{}", most, unit) : "";
}

std::string type_in_words(const json& schema, const json& type) {
  if (type == "string")
    return "text" + bounds_in_words(schema, "minLength", "maxLength", " characters");
  if (type == "array")
    return "a list" + bounds_in_words(schema, "minItems", "maxItems", " items");
  if (type == "number" || type == "integer")
    return (type == "number" ? "a number" : "a whole number") +
           bounds_in_words(schema, "minimum", "maximum", "");
  return type == "object" ? "an object" : type == "boolean" ? "true or false" : "null";
}

std::string allowed_in_words(const json& schema) {
  std::vector<std::string> choices;
  for (const auto& choice : list_at(schema, "enum"))
    choices.push_back(json_text(choice));
  if (!choices.empty())
    return fmt::format("one of {}", fmt::join(choices, ", "));
  for (const auto& type : value_at(schema, "type"))
    choices.push_back(type_in_words(schema, type));
  if (choices.empty())
    return "as the schema says";
  // A pattern's meaning is in the description beside it.
  const auto form =
      schema.contains("pattern") ? " in this form: " + text_at(schema, "description") : "";
  return fmt::format("{}{}", fmt::join(choices, ", or "), form);
}

std::string value_in_words(const json& value) {
  if (value.is_array())
    return fmt::format("a list of {}", value.size());
  if (value.is_object())
    return "an object";
  const auto written = json_text(value);
  return written.size() > longest_quoted_value
             ? fmt::format("text of {} bytes", value.get_ref<const std::string&>().size())
             : written;
}

/// The validator decides what conforms. This finds the innermost parts that do not.
struct violation_finder {
  const json& definitions;
  std::vector<std::string> lines;

  bool conforms(json schema, const json& value) const {
    using adapter = valijson::adapters::NlohmannJsonAdapter;
    if (!definitions.is_null())
      schema["definitions"] = definitions;
    valijson::Schema parsed;
    valijson::SchemaParser{}.populateSchema(adapter{schema}, parsed);
    return valijson::Validator{}.validate(parsed, adapter{value}, nullptr);
  }

  void check(const json& schema, const json& value, const std::string& path) {
    if (lines.size() >= most_violations_listed || conforms(schema, value))
      return;
    const auto before = lines.size();
    if (value.is_object() && schema.contains("properties"))
      check_fields(schema, value, path.empty() ? "" : path + ".");
    if (value.is_array() && value_at(schema, "items").is_object() &&
        value.size() <= amount_at<std::size_t>(schema, "maxItems").value_or(value.size()))
      for (std::size_t index = 0; index < value.size(); ++index)
        check(schema["items"], value[index], fmt::format("{}[{}]", path, index));
    if (lines.size() == before)
      lines.push_back(fmt::format("{} is {}, but must be {}", path.empty() ? "it" : path,
                                  value_in_words(value), allowed_in_words(schema)));
  }

  void check_fields(const json& schema, const json& value, const std::string& prefix) {
    const auto& fields = schema["properties"];
    std::vector<std::string> names;
    for (const auto& [name, field] : fields.items()) {
      names.push_back(name);
      if (value.contains(name))
        check(field, value[name], prefix + name);
      else if (std::ranges::count(list_at(schema, "required"), json(name)) > 0)
        lines.push_back(
            fmt::format("{}{} is missing, and must be {}", prefix, name, allowed_in_words(field)));
    }
    for (const auto& field : value.items())
      if (!fields.contains(field.key()) && value_at(schema, "additionalProperties") == false &&
          lines.size() < most_violations_listed) {
        const auto name = abridged(field.key(), longest_quoted_value);
        lines.push_back(fmt::format("{}{} is not a field{}; the fields are {}", prefix, name,
                                    suggestion(name, names), fmt::join(names, ", ")));
      }
  }
};

} // namespace

json schema_named(std::string_view name) {
  return json::parse(embedded_file(fmt::format("schemas/{}.json", name)));
}

std::optional<std::string> schema_violation(const json& schema, const json& value) {
  violation_finder finder{value_at(schema, "definitions")};
  finder.check(schema, value, "");
  if (finder.lines.empty())
    return std::nullopt;
  return fmt::to_string(fmt::join(finder.lines, "\n"));
}

} // namespace rgc
