#pragma once

#include "messages/asset.hpp"

#include <stop_token>

namespace rgc {

inline constexpr std::size_t largest_asset = std::size_t{32} << 20;

struct made_asset {
  /// Lower-case letters and digits, without the dot.
  std::string extension;
  std::string bytes;
  /// Why there is no asset; empty if there is one.
  std::string problem;
  rgc::usage usage;
};

/// Makes or finds one asset; several threads may call it at once. A failure is a `problem`: it
/// throws only `host_fault`, for what would fail every image, and `interrupted`.
made_asset make_asset(const asset_settings& settings, const asset_request& request,
                      const std::stop_token& stop);

std::vector<asset_kind> available_asset_kinds(const asset_settings& settings);

/// Tells the Designer, in Markdown, which kinds of asset this run can make and how to ask for each.
/// Throws `input_error` if a setting names something that does not exist.
std::string describe_asset_sources(const asset_settings& settings);

/// Whether the cost of every asset is known, so that a cap on cost can be enforced.
bool reports_cost(const asset_settings& settings);

} // namespace rgc
