// toml++ drops comments when it writes, so a user's file is edited as text, and then read back.
#pragma once

#include "messages/json.hpp"

#include <map>
#include <optional>

namespace rgc {

using toml_key = std::vector<std::string>;

/// Each value that is not a table, by the names that lead to it.
std::map<toml_key, json> toml_values(std::string_view text, const std::string& source);

/// As a file would spell it.
std::string key_text(const toml_key& key);

/// The text with this one value set, or removed if it is null. A value is a number, a string or a
/// list of those. It gives nothing if the text is laid out in a way that allows no such edit.
std::optional<std::string> with_value(const std::string& text, const toml_key& key,
                                      const json& value);

} // namespace rgc
