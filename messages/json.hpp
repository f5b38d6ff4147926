// The JSON form of every message: a struct is an object of the fields that RGC_FIELDS lists, an
// enumerator is its name, an empty optional is null, and a variant carries its tag in "type".
#pragma once

#include <boost/describe.hpp>
#include <boost/mp11.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <optional>
#include <stdexcept>
#include <string>
#include <variant>

#define RGC_FIELDS(type, ...) BOOST_DESCRIBE_STRUCT(type, (), (__VA_ARGS__))
#define RGC_ENUM(type, ...) BOOST_DEFINE_ENUM_CLASS(type, __VA_ARGS__)

namespace rgc {

using json = nlohmann::json;

template <class T>
concept described_struct = boost::describe::has_describe_members<T>::value;

template <class T>
concept described_enum = boost::describe::has_describe_enumerators<T>::value;

/// Calls `visit(name, field)` for each field of a message.
template <class T, class Visitor>
void for_each_field(T& message, Visitor visit) {
  using fields =
      boost::describe::describe_members<std::remove_const_t<T>, boost::describe::mod_public>;
  boost::mp11::mp_for_each<fields>([&](auto field) { visit(field.name, message.*field.pointer); });
}

template <described_enum T>
std::string name_of(T value) {
  return boost::describe::enum_to_string(value, "");
}

template <described_enum T>
std::optional<T> enum_named(const std::string& name) {
  T value{};
  return boost::describe::enum_from_string(name.c_str(), value) ? std::optional{value}
                                                                : std::nullopt;
}

/// Every enumerator, in the order of declaration.
template <described_enum T>
std::vector<T> all_of_enum() {
  std::vector<T> values;
  boost::mp11::mp_for_each<boost::describe::describe_enumerators<T>>(
      [&](auto enumerator) { values.push_back(enumerator.value); });
  return values;
}

template <described_enum T>
void to_json(json& out, T value) {
  out = name_of(value);
}

template <described_enum T>
void from_json(const json& in, T& value) {
  const auto named = enum_named<T>(in.get<std::string>());
  if (!named)
    throw std::invalid_argument("unknown name " + in.dump());
  value = *named;
}

template <described_struct T>
void to_json(json& out, const T& message) {
  out = json::object();
  for_each_field(message, [&](const char* name, const auto& field) { out[name] = field; });
}

/// A field that is absent keeps its default, so that a message can gain fields.
template <described_struct T>
void from_json(const json& in, T& message) {
  const auto& fields = in.get_ref<const json::object_t&>();
  for_each_field(message, [&](const char* name, auto& field) {
    if (const auto found = fields.find(name); found != fields.end())
      found->second.get_to(field);
  });
}

/// Serialises `value`, replacing bytes that are not UTF-8; a negative indent gives one line.
std::string json_text(const json& value, int indent = -1);

/// The value at a dotted path such as "player.lives" or "enemies.0.x", or null.
const json& value_at(const json& root, std::string_view path);

} // namespace rgc

// The library would cast any number to a whole one, which is undefined where it does not fit.
namespace nlohmann {
void from_json(const json& in, int& number);
void from_json(const json& in, unsigned& number);
void from_json(const json& in, long& number);
void from_json(const json& in, unsigned long& number);
} // namespace nlohmann

template <class T>
struct nlohmann::adl_serializer<std::optional<T>> {
  static void to_json(json& out, const std::optional<T>& value) {
    out = value ? json(*value) : json(nullptr);
  }
  static void from_json(const json& in, std::optional<T>& value) {
    value = in.is_null() ? std::nullopt : std::optional<T>{in.get<T>()};
  }
};

template <class... Ts>
struct nlohmann::adl_serializer<std::variant<Ts...>> {
  static void to_json(json& out, const std::variant<Ts...>& value) {
    std::visit(
        [&](const auto& held) {
          out = held;
          out["type"] = held.tag;
        },
        value);
  }
  static void from_json(const json& in, std::variant<Ts...>& value) {
    const auto tag = in.at("type").get<std::string>();
    const bool known = ((tag == Ts::tag && (value = in.get<Ts>(), true)) || ...);
    if (!known)
      throw std::invalid_argument("unknown type " + tag);
  }
};
