#include "engines/games/godot/checked_action.hpp"

#include "engines/games/godot/early_end.hpp"
#include "engines/games/godot/godot_keys.hpp"
#include "messages/text.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace rgc {
namespace {

constexpr std::size_t most_keys_at_once = 16;
constexpr std::size_t longest_typed_text = 1000;
constexpr std::array<std::string_view, 6> action_fields{"keys",  "tap",  "pointer",
                                                        "wheel", "text", "duration_ms"};

template <class... Args>
void demand(bool holds, fmt::format_string<Args...> rule, Args&&... args) {
  if (!holds)
    throw std::invalid_argument(fmt::format(rule, std::forward<Args>(args)...));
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
  return {x.get<double>(), y.get<double>()};
}

action action_from(const json& asked) {
  demand(asked.is_object(),
         R"(it must be an object such as {{keys: ["ArrowRight"], duration_ms: 100}})");
  for (const auto& [field, value] : asked.items())
    demand(std::ranges::count(action_fields, field) > 0,
           R"(it has no field "{}"; the fields are {})", field, fmt::join(action_fields, ", "));
  const auto duration = field_or(asked, "duration_ms", action{}.duration_ms);
  const auto text = field_or(asked, "text", "");
  demand(duration.is_number() && duration >= 0, "duration_ms must be a number, and not negative");
  demand(text.is_string() &&
             godot_keys_typing(text.get<std::string>()).size() <= longest_typed_text,
         "text must be a string of at most {} characters", longest_typed_text);
  action checked{.keys = checked_keys(asked, "keys"),
                 .tap = checked_keys(asked, "tap"),
                 .text = text.get<std::string>(),
                 .duration_ms = duration.get<double>()};
  if (const auto& pointer = value_at(asked, "pointer"); !pointer.is_null())
    checked.pointer = checked_pointer(pointer);
  if (const auto& wheel = value_at(asked, "wheel"); !wheel.is_null())
    checked.wheel = checked_wheel(wheel);
  return checked;
}

} // namespace

action checked_action(const json& asked) try {
  return action_from(asked);
} catch (const std::invalid_argument& error) {
  throw policy_fault(
      fmt::format("the action {} is not valid: {}", json_text(asked).substr(0, 200), error.what()));
}

std::vector<action> offered_actions(const json& state, double usual_ms) {
  std::vector<action> offers;
  for (const auto& entry : list_at(state, "actions")) {
    auto asked = json::object();
    if (entry.is_string())
      asked["tap"] = json::array({entry});
    for (const auto field : action_fields)
      if (const auto& value = value_at(entry, field); !value.is_null())
        asked[std::string{field}] = value;
    asked.emplace("duration_ms", usual_ms);
    try {
      if (asked.size() > 1)
        offers.push_back(action_from(asked));
    } catch (const std::invalid_argument&) {
      continue;
    }
  }
  return offers;
}

} // namespace rgc
