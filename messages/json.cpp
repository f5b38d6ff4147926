#include "messages/json.hpp"

#include <boost/numeric/conversion/cast.hpp>

#include <charconv>

namespace rgc {

std::string json_text(const json& value, int indent) {
  return value.dump(indent, ' ', false, json::error_handler_t::replace);
}

const json& value_at(const json& root, std::string_view path) {
  static const json nothing;
  const auto dot = path.find('.');
  const auto key = path.substr(0, dot);
  const json* child = &nothing;
  if (root.is_array()) {
    std::size_t index = 0;
    const auto [end, error] = std::from_chars(key.begin(), key.end(), index);
    if (error == std::errc{} && end == key.end() && index < root.size())
      child = &root[index];
  } else if (const auto found = root.find(key); found != root.end()) {
    child = &*found;
  }
  return dot == std::string_view::npos ? *child : value_at(*child, path.substr(dot + 1));
}

} // namespace rgc

namespace nlohmann {
namespace {

template <class Whole>
void read_whole_number(const json& in, Whole& number) try {
  number = in.is_number_unsigned()  ? boost::numeric_cast<Whole>(in.get_ref<const std::uint64_t&>())
           : in.is_number_integer() ? boost::numeric_cast<Whole>(in.get_ref<const std::int64_t&>())
                                    : boost::numeric_cast<Whole>(in.get<double>());
} catch (const boost::bad_numeric_cast&) {
  throw json::out_of_range::create(406, "the number " + in.dump() + " is out of range", nullptr);
}

} // namespace

void from_json(const json& in, int& number) {
  read_whole_number(in, number);
}

void from_json(const json& in, unsigned& number) {
  read_whole_number(in, number);
}

void from_json(const json& in, long& number) {
  read_whole_number(in, number);
}

void from_json(const json& in, unsigned long& number) {
  read_whole_number(in, number);
}

} // namespace nlohmann
