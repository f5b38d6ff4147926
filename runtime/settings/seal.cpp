#include "runtime/settings/seal.hpp"

#include "engines/agents/user_folders.hpp"
#include "messages/errors.hpp"
#include "messages/text.hpp"

#include <openssl/evp.h>
#include <openssl/hmac.h>
#include <openssl/rand.h>

namespace rgc {
namespace {

using seal_bytes = std::array<unsigned char, 32>;

std::string encoded(const seal_bytes& bytes) {
  return to_base64({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

std::string user_key() {
  const auto file = user_folder("XDG_STATE_HOME", ".local/state") / "rgc/seal.key";
  if (!fs::exists(file)) {
    seal_bytes key{};
    if (RAND_bytes(key.data(), key.size()) != 1)
      throw host_fault("the system has no randomness to make {} from", file.string());
    const scratch_folder unseen{file.parent_path()};
    write_file(unseen.path() / "key", encoded(key));
    fs::permissions(unseen.path() / "key", fs::perms::owner_read | fs::perms::owner_write);
    // Of two first runs at once, the second finds the first's key in place.
    std::error_code already_there;
    fs::create_hard_link(unseen.path() / "key", file, already_there);
  }
  return read_file(file);
}

bool needs_seal(const run_settings& settings) {
  const auto roles = all_of_enum<role>();
  return !std::ranges::all_of(roles, [&](role who) { return is_tuner(settings.agents.of(who)); }) ||
         !settings.assets.command.empty() || !settings.assets.library.empty() ||
         !settings.assets.images.model.empty();
}

std::string mark_of(const json& settings) {
  const auto key = user_key();
  const auto text = json_text(settings);
  seal_bytes mark{};
  HMAC(EVP_sha256(), key.data(), static_cast<int>(key.size()),
       reinterpret_cast<const unsigned char*>(text.data()), text.size(), mark.data(), nullptr);
  return encoded(mark);
}

} // namespace

std::string seal_of(const run_settings& settings) {
  return needs_seal(settings) ? mark_of(settings) : "";
}

bool is_sealed(const journal& log, const run_state& state) {
  // The seal is of the settings as journalled, which lack those that rgc has gained since.
  return !needs_seal(state.settings) ||
         mark_of(log.entry(state.settings_event).event.at("settings")) == state.seal;
}

} // namespace rgc
