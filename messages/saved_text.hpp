// Text as people and their editors save it.
#pragma once

#include <exception>
#include <string>
#include <string_view>

namespace rgc {

bool is_utf8(std::string_view text);

/// Throws an `input_error` that names `file` if it begins as UTF-16 does.
void refuse_utf16(std::string_view bytes, std::string_view file);

/// The text with no byte-order mark and with plain line ends. Throws an `input_error` that names
/// `file` and the line, unless it is UTF-8.
std::string plain_text(std::string_view bytes, std::string_view file);

/// Why `parse_untrusted` discards this text, such as "is not valid JSON: parse error at line 3…".
std::string json_problem(std::string_view text);

/// The same, of what the parser threw.
std::string json_problem(const std::exception& error);

} // namespace rgc
