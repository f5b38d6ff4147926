#include "engines/games/godot/checked_action.hpp"

#include "engines/games/godot/early_end.hpp"
#include "engines/games/godot/godot_keys.hpp"
#include "messages/text.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <span>

namespace rgc {
namespace {

constexpr std::size_t most_keys_at_once = 16;
constexpr std::size_t longest_typed_text = 1000;
constexpr std::array<std::string_view, 6> action_fields{"keys",  "tap",  "pointer",
                                                        "wheel", "text", "duration_ms"};
constexpr std::array<std::string_view, 4> pointer_fields{"x", "y", "button", "phase"};
constexpr std::array<std::string_view, 2> wheel_fields{"x", "y"};

using field_names = std::span<const std::string_view>;

template <class... Args>
void demand(bool holds, fmt::format_string<Args...> rule, Args&&... args) {
  if (!holds)
    throw std::invalid_argument(fmt::format(rule, std::forward<Args>(args)...));
}

void demand_only(const json& object, field_names fields, std::string_view owner) {
  for (const auto& [field, value] : object.items())
    demand(std::ranges::count(fields, field) > 0, R"({} has no field "{}"; the fields are {})",
           owner, field, fmt::join(fields, ", "));
}

/// An object without its other fields. Anything else stays as it is.
json only_fields(const json& value, field_names fields) {
  if (!value.is_object())
    return value;
  auto kept = json::object();
  for (const auto field : fields)
    kept[std::string{field}] = value_at(value, field);
  return kept;
}

std::size_t characters_of(const std::string& text) {
  return static_cast<std::size_t>(
      std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xc0) != 0x80; }));
}

/// A field that is null counts as left out.
json field_or(const json& object, std::string_view name, const json& usual) {
  const auto& value = value_at(object, name);
  return value.is_null() ? usual : value;
}

std::vector<std::string> checked_keys(const json& asked, std::string_view field) {
  const auto names = field_or(asked, field, json::array());
  demand(names.is_array() && names.size() <= most_keys_at_once,
         "{} must be a list of at most {} key names", field, most_keys_at_once);
  std::vector<std::string> keys;
  for (const auto& name : names) {
    demand(name.is_string() && godot_key_named(name.get<std::string>()),
           R"({} is not a key. Use a KeyboardEvent.code, such as "ArrowLeft", "KeyW" or "Space", )"
           "or one character",
           json_text(name));
    if (std::ranges::count(keys, name.get<std::string>()) == 0)
      keys.push_back(name.get<std::string>());
  }
  return keys;
}

pointer_input checked_pointer(const json& asked) {
  const auto& x = value_at(asked, "x");
  const auto& y = value_at(asked, "y");
  demand(x.is_number() && y.is_number() && x >= 0 && x <= 1 && y >= 0 && y <= 1,
         "pointer.x and pointer.y must be from 0 to 1");
  demand_only(asked, pointer_fields, "pointer");
  const auto word = [&](std::string_view field, const char* usual) {
    return value_at(asked, field).is_null() ? usual : text_at(asked, field);
  };
  const auto button = enum_named<pointer_button>(word("button", "left"));
  const auto phase = enum_named<pointer_phase>(word("phase", "click"));
  demand(button.has_value(), R"(pointer.button must be "none", "left" or "right")");
  demand(phase.has_value(), R"(pointer.phase must be "click", "down", "move" or "up")");
  demand(button != pointer_button::none || phase == pointer_phase::click ||
             phase == pointer_phase::move,
         R"(the phase "{}" needs a button)", name_of(*phase));
  return {x.get<double>(), y.get<double>(), *button, *phase};
}

wheel_input checked_wheel(const json& asked) {
  const auto x = field_or(asked, "x", 0);
  const auto y = field_or(asked, "y", 0);
  demand(asked.is_object() && x.is_number() && y.is_number(), "wheel must be {{x, y}}, in pixels");
  demand_only(asked, wheel_fields, "wheel");
  return {x.get<double>(), y.get<double>()};
}

} // namespace

bool is_truthy(const json& value) {
  return value.is_string() ? !value.get_ref<const std::string&>().empty()
                           : !value.is_null() && value != false && value != 0;
}

action action_from(const json& asked) {
  demand(asked.is_object(),
         R"(it must be an object such as {{keys: ["ArrowRight"], duration_ms: 100}})");
  demand_only(asked, action_fields, "it");
  const auto duration = field_or(asked, "duration_ms", action{}.duration_ms);
  const auto text = field_or(asked, "text", "");
  demand(duration.is_number() && duration >= 0, "duration_ms must be a number, and not negative");
  demand(text.is_string() && characters_of(text.get<std::string>()) <= longest_typed_text,
         "text must be a string of at most {} characters", longest_typed_text);
  action checked{.keys = checked_keys(asked, "keys"),
                 .tap = checked_keys(asked, "tap"),
                 .text = text.get<std::string>(),
                 .duration_ms = duration.get<double>()};
  if (const auto& pointer = value_at(asked, "pointer"); is_truthy(pointer))
    checked.pointer = checked_pointer(pointer);
  if (const auto& wheel = value_at(asked, "wheel"); is_truthy(wheel))
    checked.wheel = checked_wheel(wheel);
  return checked;
}

action checked_action(const json& asked) try {
  return action_from(asked);
} catch (const std::invalid_argument& error) {
  throw policy_fault(
      fmt::format("the action {} is not valid: {}", json_text(asked).substr(0, 200), error.what()));
}

std::vector<action> offered_actions(const json& state, double usual_ms) {
  std::vector<action> offers;
  for (const auto& entry : list_at(state, "actions")) {
    auto asked =
        only_fields(entry.is_string() ? json{{"tap", json::array({entry})}} : entry, action_fields);
    if (!asked.is_object() || std::ranges::none_of(action_fields, [&](std::string_view field) {
          return field != "duration_ms" && is_truthy(value_at(asked, field));
        }))
      continue;
    asked["pointer"] = only_fields(asked["pointer"], pointer_fields);
    asked["wheel"] = only_fields(asked["wheel"], wheel_fields);
    asked["duration_ms"] = field_or(asked, "duration_ms", usual_ms);
    try {
      offers.push_back(action_from(asked));
    } catch (const std::invalid_argument&) {
      continue;
    }
  }
  return offers;
}

} // namespace rgc
