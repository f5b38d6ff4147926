#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace rgc {

struct bitmap {
  using pixel = std::array<std::uint8_t, 3>;

  std::size_t width = 0;
  std::size_t height = 0;
  /// Row by row, from the top left.
  std::vector<pixel> pixels;

  const pixel& at(std::size_t x, std::size_t y) const { return pixels[y * width + x]; }

  /// True of an empty one too.
  bool is_one_colour() const;
};

/// Gives an empty bitmap if `png` cannot be decoded, or is larger than any viewport.
bitmap decode_png(std::string_view png);

std::string encode_png(const bitmap& picture);

} // namespace rgc
