#pragma once

#include "messages/json.hpp"

namespace rgc {

/// " (did you mean NAME?)" for the known name that `given` is likely a slip for, or else nothing.
std::string suggestion(const std::string& given, const std::vector<std::string>& known);

/// The same, or else "; there are" and all the names.
std::string suggestion_or_all(const std::string& given, const std::vector<std::string>& known);

template <described_enum T>
std::vector<std::string> names_of_enum() {
  return json(all_of_enum<T>()).template get<std::vector<std::string>>();
}

template <class Map>
std::vector<std::string> names_in(const Map& table) {
  std::vector<std::string> names;
  names.reserve(table.size());
  for (const auto& [name, value] : table)
    names.push_back(name);
  return names;
}

} // namespace rgc
