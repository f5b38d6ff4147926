#pragma once

#include "messages/json.hpp"

#include <functional>

namespace rgc {

/// The tables of a TOML text. `check` is given each value alone, inside the tables that lead to it.
/// An `input_error`, whether from `check` or not, names `source` and the line.
json parse_toml(
    std::string_view saved, const std::string& source,
    const std::function<void(const json&)>& check = [](const json&) {});

} // namespace rgc
