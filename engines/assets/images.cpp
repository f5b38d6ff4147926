#include "engines/assets/images.hpp"

#include "engines/agents/http/client.hpp"
#include "engines/agents/provider/endpoint.hpp"
#include "engines/agents/provider/patience.hpp"
#include "engines/assets/image_format.hpp"
#include "engines/assets/shrink_png.hpp"
#include "messages/errors.hpp"
#include "messages/text.hpp"

#include <sstream>

namespace rgc {
namespace {

struct image_order {
  json body;
  /// The longest side that the game needs.
  std::optional<double> pixels;
  bool names_size = false;
};

/// Takes the options out of a description; the rest is the prompt.
image_order order_for(const image_settings& settings, const std::string& description) {
  constexpr double most_pixels = 8192;
  image_order order{{{"model", settings.model}, {"n", 1}, {"size", settings.size}}};
  if (!settings.quality.empty())
    order.body["quality"] = settings.quality;
  std::string prompt;
  std::istringstream words{description};
  for (std::string word; words >> word;) {
    const auto option = word.substr(0, word.find_last_not_of(",.;") + 1);
    const auto value = option.substr(option.find('=') + 1);
    order.names_size = order.names_size || option.starts_with("size=");
    if (option.starts_with("size="))
      order.body["size"] = value;
    else if (option.starts_with("pixels="))
      order.pixels = std::clamp(number_in(value).value_or(most_pixels), 1.0, most_pixels);
    else if (option != "background=transparent")
      prompt += word + " ";
    else if (settings.transparency)
      order.body["background"] = value;
  }
  order.body["prompt"] = trimmed(prompt);
  return order;
}

endpoint image_endpoint(const image_settings& settings) {
  auto provider = find_endpoint(openai_vendor, settings.base_url, settings.key_variable);
  require_key(provider);
  return provider;
}

/// Whether other images would fail alike, until the user mends the account or a setting.
bool needs_the_user(const trouble& cause, const image_order& order) {
  const auto words = lower_case(cause.message);
  const bool blames_description =
      mentions_any(words, {"prompt"}) || (order.names_size && mentions_any(words, {"size"}));
  return cause.kind == trouble_kind::lasting ||
         (cause.kind == trouble_kind::refused && !blames_description &&
          mentions_any(words, {"model", "quality", "size", "background", "credit", "billing"}));
}

made_asset image_in(const json& reply, const image_order& order, deadline until,
                    const std::stop_token& stop) {
  made_asset made{.bytes = from_base64(text_at(reply, "data.0.b64_json")),
                  .usage = {.input_tokens = amount_at(reply, "usage.input_tokens"),
                            .output_tokens = amount_at(reply, "usage.output_tokens"),
                            .cost_usd = amount_at<double>(reply, "usage.cost")}};
  // Some servers give a link instead, which is fetched without the key.
  if (const auto url = text_at(reply, "data.0.url"); made.bytes.empty() && !url.empty())
    if (auto linked = http_send({"GET", url}, {.until = until, .follow_redirects = true}, stop);
        linked.failure.empty())
      made.bytes = std::move(linked.body);
  made.extension = image_format_of(made.bytes);
  if (made.extension.empty() || made.bytes.size() > largest_asset)
    return {.problem = "the image service sent no usable image", .usage = made.usage};
  if (order.pixels)
    made.bytes = shrink_png(std::move(made.bytes), static_cast<unsigned>(*order.pixels));
  return made;
}

} // namespace

made_asset make_image(const asset_settings& settings, const std::string& description,
                      const std::stop_token& stop) {
  const auto provider = [&] {
    try {
      return image_endpoint(settings.images);
    } catch (const input_error& no_key) {
      throw host_fault("{}", no_key.what());
    }
  }();
  const auto order = order_for(settings.images, description);
  const auto request = provider.request("/images/generations", json_text(order.body));
  patience waits{settings.images.retry, settings.deadline_minutes};
  while (true) {
    const auto began = std::chrono::steady_clock::now();
    const auto response = http_send(request, {waits.until()}, stop);
    if (response.ok() && response.failure.empty()) {
      auto made = image_in(parse_untrusted(response.body), order, waits.until(), stop);
      if (!made.usage.cost_usd)
        made.usage.cost_usd = settings.images.price_usd;
      return made;
    }
    if (stop.stop_requested())
      throw interrupted{};
    const auto cause = provider.without_key(trouble_of(response));
    if (cause.kind == trouble_kind::unauthorised)
      provider.stop_run(cause);
    if (needs_the_user(cause, order))
      throw host_fault("{} makes no images with {} ({}). Check the account and the settings under "
                       "assets.images, then resume the run",
                       provider.base_url, settings.images.model, cause.message);
    if (cause.kind != trouble_kind::passing || waits.exhausted_by(cause) || waits.out_of_time())
      return {.problem = "the image service failed: " + cause.message};
    waits.wait_out(cause, began, stop);
  }
}

void require_image_key(const image_settings& settings) {
  image_endpoint(settings);
}

std::string describe_images(const image_settings& settings) {
  return fmt::format(
      "An image model paints the description, and each image costs money. Ask for one subject on a "
      "plain ground, or one backdrop, with no text, and repeat the game's style and palette in "
      "every description. It cannot make sprite sheets or exact tiles. End with any of these:\n\n"
      "- `pixels=128`: the longest side that the game needs; the image is scaled down to it\n"
      "- `size=1536x1024` or `size=1024x1536`: a wide or a tall canvas, instead of {}\n{}",
      settings.size,
      settings.transparency ? "- `background=transparent`: for a sprite\n"
                            : "\nBackgrounds cannot be transparent.\n");
}

} // namespace rgc
