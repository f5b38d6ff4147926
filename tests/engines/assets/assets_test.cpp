#include "engines/assets/assets.hpp"
#include "messages/errors.hpp"
#include "messages/text.hpp"
#include "tests/support/model_server.hpp"
#include "tests/support/sample_call.hpp"

#include <catch2/catch.hpp>
#include <png.h>

using namespace rgc;
using namespace rgc::testing;
using Catch::Contains;

namespace {

made_asset asset_of(const asset_settings& settings, asset_kind kind, const std::string& text) {
  return make_asset(settings, {"thing", kind, text}, {});
}

asset_settings images_from(const model_server& server) {
  return {.images = {.model = "painter",
                     .base_url = server.url() + "/v1",
                     .key_variable = dummy_key_variable,
                     .price_usd = 0.04,
                     .retry = {.first_seconds = 0.01}}};
}

/// 4 by 2 pixels: columns of opaque red, and of green that is wholly transparent.
std::string striped_png() {
  std::vector<std::uint8_t> pixels;
  for (int pair = 0; pair < 4; ++pair)
    pixels.insert(pixels.end(), {255, 0, 0, 255, 0, 255, 0, 0});
  png_image image{.version = PNG_IMAGE_VERSION, .width = 4, .height = 2, .format = PNG_FORMAT_RGBA};
  std::string bytes(1000, '\0');
  png_alloc_size_t size = bytes.size();
  png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels.data(), 0, nullptr);
  return bytes.substr(0, size);
}

std::vector<std::uint8_t> pixels_in_png(const std::string& bytes) {
  png_image image{.version = PNG_IMAGE_VERSION};
  png_image_begin_read_from_memory(&image, bytes.data(), bytes.size());
  image.format = PNG_FORMAT_RGBA;
  std::vector<std::uint8_t> pixels(std::size_t{4} * image.width * image.height);
  png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr);
  return pixels;
}

scripted_reply sends_image(const json& image) {
  return sends({200, {}, json_text({{"data", json::array({image})}})});
}

} // namespace

TEST_CASE("an image is made through a rate limit, and scaled with no fringe", "[assets]") {
  const model_server server{{fails(429, "slow down"), fails(503, "busy"),
                             sends_image({{"b64_json", to_base64(striped_png())}})}};
  const auto made = asset_of(images_from(server), asset_kind::image,
                             "A red fox. pixels=2, background=transparent size=1536x1024");
  CHECK(made.problem.empty());
  CHECK(made.extension == "png");
  CHECK(pixels_in_png(made.bytes) == std::vector<std::uint8_t>{255, 0, 0, 127, 255, 0, 0, 127});
  CHECK(made.usage.cost_usd == 0.04);
  CHECK_FALSE(made.usage.input_tokens);
  const auto request = server.requests().at(2);
  CHECK(request.target == "/v1/images/generations");
  CHECK_THAT(request.headers.at("authorization"), Contains(dummy_key));
  CHECK(json::parse(request.body) == json{{"model", "painter"},
                                          {"n", 1},
                                          {"prompt", "A red fox."},
                                          {"size", "1536x1024"},
                                          {"background", "transparent"}});
}

TEST_CASE("an image that comes as a link is fetched without the key", "[assets]") {
  const model_server store{std::vector{sends({200, {}, striped_png()})}};
  const model_server server{std::vector{sends_image({{"url", store.url() + "/fox"}})}};
  CHECK(asset_of(images_from(server), asset_kind::image, "A fox").bytes == striped_png());
  CHECK_FALSE(store.requests().at(0).headers.contains("authorization"));
}

TEST_CASE("a failed image is a problem, and a bad key stops the run", "[assets]") {
  const model_server server{{fails(400, "moderation_blocked"), sends_image({{"b64_json", "!"}}),
                             fails(401, "bad key"), fails(500, "down")}};
  auto settings = images_from(server);
  CHECK_THAT(asset_of(settings, asset_kind::image, "a").problem, Contains("moderation_blocked"));
  CHECK_THAT(asset_of(settings, asset_kind::image, "a").problem, Contains("no usable image"));
  CHECK_THROWS_AS(asset_of(settings, asset_kind::image, "a"), host_fault);
  settings.images.retry.give_up_hours = 0.1 / 3600;
  CHECK_THAT(asset_of(settings, asset_kind::image, "a").problem, Contains("down"));
}

TEST_CASE("what would fail every image stops the run, and what one asked for does not",
          "[assets]") {
  const auto [status, complaint, description, stops] =
      GENERATE(table<int, std::string, std::string, bool>({
          {404, "model_not_found", "a", true},
          {400, "The model 'painter' does not exist.", "a size=1536x1024", true},
          {400, "billing_hard_limit_reached", "a", true},
          {429, "insufficient_quota", "a", true},
          {402, "Insufficient credits", "a", true},
          {403, "Your organization must be verified", "a", true},
          {400, "Transparent background is not supported", "a background=transparent", true},
          {400, "Invalid size for this model", "a", true},
          {400, "Invalid size for this model", "a size=7x7", false},
          {400, "The prompt is too long for this model", "a", false},
      }));
  CAPTURE(complaint, description);
  const model_server server{std::vector{fails(status, complaint)}};
  if (stops)
    CHECK_THROWS_WITH(asset_of(images_from(server), asset_kind::image, description),
                      Contains(complaint) && Contains("assets.images"));
  else
    CHECK_THAT(asset_of(images_from(server), asset_kind::image, description).problem,
               Contains(complaint));
}

TEST_CASE("the library gives its own visible files, and no others", "[assets]") {
  const scratch_folder top;
  const asset_settings settings{.library = top.path() / "library"};
  write_file(top.path() / "library/ships/red.PNG", "ship");
  write_file(top.path() / "library/.env.png", "secret");
  write_file(top.path() / "outside.png", "secret");
  fs::create_symlink("../outside.png", top.path() / "library/link.png");
  const auto made = asset_of(settings, asset_kind::library, "ships/red.PNG");
  CHECK(made.bytes == "ship");
  CHECK(made.usage.cost_usd == 0);
  CHECK(made.extension == "png");
  for (const fs::path path : {"../outside.png", "link.png", ".env.png", "ships", "none.png", ""})
    CHECK_FALSE(asset_of(settings, asset_kind::library, path).problem.empty());
  CHECK(asset_of(settings, asset_kind::library, top.path() / "outside.png").bytes.empty());
  CHECK_THAT(describe_asset_sources(settings),
             Contains("ships/red.PNG") && !Contains(".env") && !Contains("link.png"));
}

TEST_CASE("the listing of a large library is bounded", "[assets]") {
  const scratch_folder library;
  for (int number = 0; number < 1000; ++number)
    write_file(library.path() / fmt::format("{}.png", number), "x");
  const auto text = describe_asset_sources({.library = library.path()});
  CHECK(split_lines(text).size() < 400);
  CHECK_THAT(text, Contains("1000 files"));
}

TEST_CASE("a generator is given the request as data, and its failure is a problem", "[assets]") {
  const scratch_folder folder;
  const auto generator = [&](const std::string& body) {
    return asset_settings{.command = write_script(folder.path() / "make", body)};
  };
  const auto made =
      asset_of(generator(R"(cp request.json asset.glb; echo '{"cost_usd": 2}' > usage.json)"),
               asset_kind::other, "a $(tree)");
  CHECK(made.extension == "glb");
  CHECK(json::parse(made.bytes)["description"] == "a $(tree)");
  CHECK(made.usage.cost_usd == 2);
  CHECK_THAT(asset_of(generator("echo no GPU; exit 3"), asset_kind::other, "a").problem,
             Contains("status 3") && Contains("no GPU"));
  CHECK_THAT(asset_of(generator("true"), asset_kind::other, "a").problem, Contains("exactly one"));
}

TEST_CASE("the Designer hears only of the kinds that a run can make", "[assets]") {
  CHECK_THAT(describe_asset_sources({}),
             Contains("`sound`") && !Contains("`image`") && !Contains("`library`"));
  CHECK_THAT(asset_of({}, asset_kind::image, "a fox").problem, Contains("no assets of kind image"));
  CHECK_THROWS_AS(describe_asset_sources({.library = "/no/such/folder"}), input_error);
  CHECK(reports_cost(asset_settings{}));
  CHECK_FALSE(reports_cost(asset_settings{.images = {.model = "painter"}}));
}
