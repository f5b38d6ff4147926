#pragma once

#include <boost/regex_fwd.hpp>

#include <string>

namespace rgc {

/// Replaces each match in a script's code by a Boost format, and leaves its strings and comments as
/// they are. The pattern sees their quotes and marks, and nothing of their text.
std::string with_gdscript_replaced(const std::string& source, const boost::regex& pattern,
                                   const std::string& format);

} // namespace rgc
