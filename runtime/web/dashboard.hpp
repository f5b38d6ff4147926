#pragma once

#include "runtime/command.hpp"
#include "runtime/settings/read_settings.hpp"

#include <filesystem>
#include <memory>

namespace rgc {

/// The port that --port names, or zero. Throws `input_error`.
int port_in(const arguments& given);

/// Serves the runs under a folder, on threads of its own, until it is destroyed.
class dashboard {
public:
  /// `address` is an IPv4 address of this machine. Throws `input_error` if it cannot listen there.
  /// Port zero is the folder's usual port, or any if that is taken.
  dashboard(const std::filesystem::path& root, const std::string& address, int port,
            const host_settings& host);
  ~dashboard();

  /// With the token, which is new at each start.
  std::string url() const;

  /// Gives any open page a few seconds to show how things stand now.
  void wait_for_pages() const;

private:
  struct parts;
  std::unique_ptr<parts> parts_;
};

} // namespace rgc
