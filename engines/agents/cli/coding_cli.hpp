#pragma once

#include "engines/agents/cli/login.hpp"
#include "engines/agents/provider/endpoint.hpp"
#include "engines/agents/provider/reply.hpp"
#include "engines/sandbox/sandbox.hpp"

namespace rgc {

/// Where a sandbox finds the CLI's own folder, which is part of the call's memory.
inline constexpr auto sandboxed_cli_home = "/cli-home";

/// What a CLI is given in place of the API key, or of a login's token.
inline constexpr auto stand_in_key = "added-by-the-rgc-proxy";

/// How a CLI reaches its provider.
struct cli_access {
  endpoint provider;
  wire_format format;
  /// Requests besides the model's that the proxy passes on, as "METHOD PATH", and the path of each
  /// after the provider's base URL.
  std::map<std::string, std::string> side_routes;
  std::optional<subscription_login> login;
};

/// One start of a CLI, which reads its prompt from standard input.
struct cli_turn {
  /// The host's path of `sandboxed_cli_home`.
  fs::path home;
  json schema;
  /// The conversation to resume, or empty for a new one.
  std::string conversation;
  std::optional<double> cost_usd_left;
};

/// What the output of one start says, however that ended.
struct cli_outcome {
  std::string conversation;
  /// Whether the model ended its turn, so that its last message is its answer.
  bool finished = false;
  std::string last_message;
  std::string error;
  /// Of the whole conversation.
  stated_cost cost;
  bool over_budget = false;
};

/// What differs between one coding agent's command line and another's.
class coding_cli {
public:
  virtual ~coding_cli() = default;

  virtual const cli_access& access() const = 0;

  /// Writes the CLI's settings, adds its mounts and variables, and gives its command line.
  virtual std::vector<std::string> prepare(const cli_turn& turn,
                                           sandbox_options& sandbox) const = 0;

  /// Takes in one line of its output.
  virtual void read_event(const json& event, cli_outcome& outcome) const = 0;
};

/// The native executable of a CLI. npm installs a script in its place, and the executable in a
/// package for the platform, where its path ends in `path_in_package`.
fs::path find_native_cli(const agent_choice& choice, std::string_view package,
                         std::string_view path_in_package);

} // namespace rgc
