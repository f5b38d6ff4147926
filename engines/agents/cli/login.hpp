#pragma once

#include "engines/sandbox/files.hpp"
#include "messages/json.hpp"

#include <set>

namespace rgc {

/// Where a sandbox finds the copy of a login.
inline constexpr auto sandboxed_login_folder = "/login";

/// A CLI's subscription login. The CLI works on a copy in the user's state folder, which all calls
/// share, because a refresh token can be used only once. The copy outlasts a crash.
class shared_login {
public:
  /// The copy is named `name` and holds only `fields`, of which the first holds the tokens.
  shared_login(const fs::path& original, std::string name, std::vector<std::string> fields);

  /// Holds the copy and nothing else.
  fs::path folder() const { return state_ / "shared"; }

  /// Brings whichever of the original and the copy has changed to the other; if both have, the
  /// later. Gives every token that either has held since the last time.
  std::set<std::string> reconcile() const;

private:
  json fields_in(const std::optional<std::string>& text) const;

  fs::path original_;
  std::string name_;
  std::vector<std::string> fields_;
  fs::path state_;
};

/// Blanks out these exact secrets in the files under `folder`, and changes nothing else.
void remove_secrets(const fs::path& folder, const std::set<std::string>& secrets);

} // namespace rgc
