#include "runtime/folder_checks.hpp"

#include "messages/errors.hpp"

namespace rgc {

bool is_inside(const fs::path& path, const fs::path& folder) {
  const auto relative =
      fs::weakly_canonical(fs::absolute(path)).lexically_relative(fs::canonical(folder));
  return !relative.empty() && *relative.begin() != "..";
}

void require_new_or_empty(std::string_view option, const fs::path& out) {
  if (fs::exists(out) && !(fs::is_directory(out) && fs::is_empty(out)))
    throw input_error("{} {} already holds something else; name a new or empty folder", option,
                      out.string());
}

void require_outside(std::string_view option, const fs::path& out, std::string_view kind,
                     const fs::path& source) {
  if (is_inside(out, source))
    throw input_error("{} {} is inside the {}'s folder, which is never modified; name another",
                      option, out.string(), kind);
}

} // namespace rgc
