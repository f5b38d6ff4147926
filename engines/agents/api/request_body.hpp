#pragma once

#include "engines/agents/api/transcript.hpp"

namespace rgc {

struct tool_description {
  std::string name;
  std::string description;
  json parameters;
};
RGC_FIELDS(tool_description, name, description, parameters)

/// The part of every request of a call that stays the same, and that providers therefore cache.
struct opening {
  std::string instructions;
  std::string task;
  std::vector<tool_description> tools;
  std::int64_t max_output_tokens = 0;
};
RGC_FIELDS(opening, instructions, task, tools, max_output_tokens)

/// Asks for the conversation's next turn, as a stream.
json request_body(wire_format format, const agent_choice& choice, const opening& start,
                  const transcript& history);

/// Fields that a request can do without, and that some servers or models refuse.
std::vector<std::string> dispensable_fields(wire_format format);

} // namespace rgc
