// Assets that arrive as files: from the user's library, or from the user's own generator.
#pragma once

#include "engines/assets/assets.hpp"

namespace rgc {

made_asset find_in_library(const std::string& library, const std::string& path);

/// How to ask for a file, in Markdown, with a list that is cut short if there are many.
std::string describe_library(const std::string& library);

/// Starts the generator in a new folder that holds request.json, and takes its asset.EXTENSION.
made_asset run_asset_command(const asset_settings& settings, const asset_request& request,
                             const std::stop_token& stop);

/// Throws `input_error` if there is no such program.
std::string describe_asset_command(const asset_settings& settings);

} // namespace rgc
