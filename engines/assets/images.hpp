#pragma once

#include "engines/assets/assets.hpp"

namespace rgc {

/// Asks an OpenAI-compatible API for one image.
made_asset make_image(const asset_settings& settings, const std::string& description,
                      const std::stop_token& stop);

/// Throws `input_error` if the key is missing.
void require_image_key(const image_settings& settings);

/// How to describe an image, in Markdown.
std::string describe_images(const image_settings& settings);

} // namespace rgc
