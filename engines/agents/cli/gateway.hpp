#pragma once

#include "engines/agents/cli/coding_cli.hpp"
#include "engines/agents/http/server.hpp"
#include "engines/agents/provider/patience.hpp"

#include <mutex>

namespace rgc {

/// What the host saw of one start of a CLI.
struct gateway_report {
  int requests = 0;
  /// With the latest request, and when that began.
  std::optional<rgc::trouble> trouble;
  deadline trouble_began;
  /// `budget_spent`, or a fault of the host.
  std::exception_ptr fault;
};

/// Stands between one start of a CLI and its provider. It adds the key or the login, counts what
/// each request consumes and absorbs short rate limits. Any other trouble closes it, on which the
/// CLI, whose own retries are off, exits with its conversation saved.
class gateway {
public:
  gateway(const cli_access& access, usage_meter& spent, patience& waits)
      : access_(access), spent_(spent), patience_(waits) {}

  void handle(const http_request& request, http_connection& client);

  /// Ends the request in flight and refuses any more.
  void close() { closing_.request_stop(); }
  bool closed() const { return closing_.stop_requested(); }

  /// To be read once no handler runs.
  const gateway_report& report() const { return report_; }

private:
  /// Sends a request of the CLI's to `path`, with the key or the login in place of its stand-in.
  http_response send_upstream(const http_request& request, const std::string& path,
                              const transfer_options& options) const;
  void pass_aside(const http_request& request, const std::string& path, http_connection& client);
  void pass_to_model(http_request request, http_connection& client);
  /// Gives the response if none of it has been sent to the client.
  std::optional<http_response> try_model(const http_request& request, http_connection& client);
  void pass_back(http_response response, http_connection& client) const;

  const cli_access& access_;
  usage_meter& spent_;
  patience& patience_;
  std::stop_source closing_;
  /// One request at a time reaches the provider, so each is counted before the next is allowed.
  std::mutex turn_;
  gateway_report report_;
};

} // namespace rgc
