#include "runtime/web/chance.hpp"

#include "messages/errors.hpp"

#include <fmt/ranges.h>
#include <openssl/rand.h>

#include <array>
#include <random>

namespace rgc {

std::string random_token() {
  std::array<unsigned char, 16> bytes{};
  if (RAND_bytes(bytes.data(), bytes.size()) != 1)
    throw host_fault("the system has no randomness to make a token from");
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

std::uint32_t random_below(std::uint32_t limit) {
  std::random_device device;
  return std::uniform_int_distribution<std::uint32_t>{0, limit - 1}(device);
}

} // namespace rgc
