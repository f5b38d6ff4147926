// The files through which a program or a person hands back the result of a call.
#pragma once

#include "engines/agents/agent.hpp"

namespace rgc {

inline constexpr auto answer_file = "answer.json";
inline constexpr std::size_t largest_answer = std::size_t{4} << 20;

/// How often a model is told what is wrong with its answer before the call fails.
inline constexpr int most_corrections = 4;

/// The file in a call's memory that outlasts a new start.
inline constexpr auto spending_file = "spending.json";

/// The replies of a model that has had all its corrections, or all its time.
agent_reply still_invalid(const std::string& objection);
agent_reply past_deadline(const agent_choice& choice);

/// Parses an answer, which may stand in a Markdown fence, and puts it to the call's objection.
agent_reply judge_answer(const agent_call& call, std::string_view written);

/// Judges the answer.json in the call's folder.
agent_reply judge_answer_file(const agent_call& call);

/// The figures in the folder's usage.json. Those that are missing or senseless stay unknown.
usage read_usage_file(const fs::path& folder);

/// The JSON in a file that this program wrote, or null if there is no such file.
json read_record(const fs::path& file);

/// Notes who works on the call. If someone else had begun it, all but its spending starts over.
void claim_call(const agent_call& call, const std::string& worker);

} // namespace rgc
