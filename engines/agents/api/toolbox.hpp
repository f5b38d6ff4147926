#pragma once

#include "engines/agents/api/request_body.hpp"
#include "engines/sandbox/sandbox.hpp"

#include <set>

namespace rgc {

/// The tools of one call. Each runs inside the sandbox, even those that only read a file, so the
/// host never opens a path that a model chose.
class toolbox {
public:
  toolbox(const agent_call& call, const agent_choice& choice);

  std::vector<tool_description> descriptions() const;

  /// A misuse is explained in the result, which is no longer than about `result_bytes`.
  tool_result use(const tool_call& call, std::size_t result_bytes, deadline until,
                  const std::stop_token& stop) const;

  /// Whether running this tool twice may differ from running it once.
  static bool is_unrepeatable(const tool_call& call);

private:
  sandbox_options sandbox_;
  std::set<std::string> allowed_;
  bool vision_;
};

} // namespace rgc
