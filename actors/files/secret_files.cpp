#include "actors/files/secret_files.hpp"

#include "messages/text.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <filesystem>

namespace rgc {
namespace {

bool matches_any(const std::string& name, std::initializer_list<const char*> patterns) {
  return std::ranges::any_of(patterns, [&](const char* pattern) {
    return ::fnmatch(pattern, name.c_str(), FNM_CASEFOLD) == 0;
  });
}

std::string last_part(const std::string& path) {
  return path.substr(path.rfind('/') + 1);
}

} // namespace

bool is_secret_path(const std::string& path) {
  return std::ranges::any_of(std::filesystem::path{path}, [](const auto& part) {
    return matches_any(part, {".env*",
                              ".npmrc",
                              "[._]netrc",
                              ".pypirc",
                              ".pgpass",
                              ".htpasswd",
                              ".git-credentials",
                              ".credentials*",
                              ".dev.vars",
                              ".sentryclirc",
                              ".s3cfg",
                              ".aws",
                              ".azure",
                              ".docker",
                              ".gnupg",
                              ".kube",
                              ".ssh",
                              "id_[rd]sa*",
                              "id_ecdsa*",
                              "id_ed25519*",
                              "*.ppk",
                              "*.keystore",
                              "*.jks",
                              "*.p12",
                              "*.pfx",
                              "*.p8",
                              "*.kdbx",
                              "*.mobileprovision",
                              "*.tfstate*",
                              "key.properties",
                              "keystore.properties",
                              "butler_creds",
                              "export_credentials.cfg",
                              "client_secret*.json"});
  });
}

bool may_be_secret(const std::string& path) {
  return matches_any(last_part(path),
                     {"*.env", "*.key", "*.pem", "credentials", "*credentials.json",
                      "*credentials.y*ml", "*credentials.toml", "*credentials.txt", "secrets.json",
                      "secrets.y*ml", "secrets.toml", "auth.json", "token.json",
                      "service*account*.json"});
}

bool may_hold_private_key(const std::string& path) {
  return std::filesystem::path{path}.extension().empty() ||
         matches_any(path,
                     {"*.pem", "*.key", "*.asc", "*.txt", "*.json", "*.yml", "*.yaml", "*.bak"});
}

bool holds_private_key(std::string_view content) {
  return mentions_any(content, {"PRIVATE KEY-----", "PRIVATE KEY BLOCK-----"});
}

} // namespace rgc
