#include "runtime/settings/user_files.hpp"

#include "messages/errors.hpp"
#include "messages/private_files.hpp"
#include "messages/saved_text.hpp"

#include <array>
#include <cstring>
#include <fstream>

namespace rgc {

std::string read_named_file(const fs::path& file, std::size_t limit) {
  std::ifstream stream{file, std::ios::binary};
  std::string content;
  for (std::array<char, 4096> block{}; stream && content.size() <= limit;)
    content.append(block.data(),
                   static_cast<std::size_t>(stream.read(block.data(), block.size()).gcount()));
  if (content.size() > limit)
    throw input_error("{} is larger than {} MiB", file.string(), limit >> 20);
  if (!stream.eof())
    throw input_error("cannot read {}: {}", file.string(), std::strerror(errno));
  return content;
}

std::string read_text_file(const fs::path& file, std::size_t limit) {
  return plain_text(read_named_file(file, limit), file.native());
}

std::optional<std::string> read_from_game(const fs::path& folder, const fs::path& name,
                                          std::size_t limit) {
  const auto path = folder / name;
  if (!fs::exists(path))
    return std::nullopt;
  const auto real = fs::canonical(path).lexically_relative(folder);
  auto content = has_private_part(real) ? std::nullopt : read_beneath(folder, real, limit);
  if (!content)
    throw input_error("{} must be a readable file inside the game's folder", path.string());
  return content;
}

} // namespace rgc
