#include "engines/assets/assets.hpp"

#include "engines/assets/asset_files.hpp"
#include "engines/assets/images.hpp"
#include "engines/assets/synthesiser.hpp"
#include "messages/errors.hpp"

#include <algorithm>
#include <functional>

namespace rgc {
namespace {

/// Where one kind of asset comes from.
struct asset_source {
  asset_kind kind;
  std::function<made_asset(const asset_request&, const std::stop_token&)> make;
  /// How to ask for one, in Markdown.
  std::function<std::string()> describe;
};

/// Those that the settings allow. They refer to `settings`.
std::vector<asset_source> asset_sources(const asset_settings& settings) {
  std::vector<asset_source> sources{{asset_kind::sound,
                                     [](const auto& request, const auto&) {
                                       return made_asset{
                                           "wav", synthesise_wav(parse_sound(request.description))};
                                     },
                                     describe_sounds}};
  if (!settings.images.model.empty())
    sources.push_back({asset_kind::image,
                       [&](const auto& request, const auto& stop) {
                         return make_image(settings, request.description, stop);
                       },
                       [&] { return describe_images(settings.images); }});
  if (!settings.command.empty())
    sources.push_back({asset_kind::other,
                       [&](const auto& request, const auto& stop) {
                         return run_asset_command(settings, request, stop);
                       },
                       [&] { return describe_asset_command(settings); }});
  if (!settings.library.empty())
    sources.push_back({asset_kind::library,
                       [&](const auto& request, const auto&) {
                         return find_in_library(settings.library, request.description);
                       },
                       [&] { return describe_library(settings.library); }});
  return sources;
}

made_asset generate_asset(const asset_settings& settings, const asset_request& request,
                          const std::stop_token& stop) {
  for (const auto& source : asset_sources(settings))
    if (source.kind == request.kind)
      return source.make(request, stop);
  return {.problem = fmt::format("this run makes no assets of kind {}", name_of(request.kind)),
          .usage = {.cost_usd = 0}};
}

} // namespace

made_asset make_asset(const asset_settings& settings, const asset_request& request,
                      const std::stop_token& stop) {
  made_asset made;
  try {
    made = generate_asset(settings, request, stop);
  } catch (const input_error& error) {
    made.problem = error.what();
  } catch (const std::system_error& error) {
    made.problem = error.what();
  }
  if (request.kind == asset_kind::sound || request.kind == asset_kind::library)
    made.usage.cost_usd = 0;
  return made;
}

std::vector<asset_kind> available_asset_kinds(const asset_settings& settings) {
  std::vector<asset_kind> kinds;
  std::ranges::transform(asset_sources(settings), std::back_inserter(kinds), &asset_source::kind);
  return kinds;
}

std::string describe_asset_sources(const asset_settings& settings) {
  std::string text = "Only the kinds below can be requested. The Builder draws the rest in code.\n";
  for (const auto& source : asset_sources(settings))
    text += fmt::format("\n### `{}`\n\n{}", name_of(source.kind), source.describe());
  return text;
}

bool reports_cost(const asset_settings& settings) {
  return (settings.command.empty() || settings.command_price_usd) &&
         (settings.images.model.empty() || settings.images.price_usd);
}

} // namespace rgc
