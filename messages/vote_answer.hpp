// A Reviewer writes `comparison`, because Anthropic refuses, and bills, a request whose schema asks
// for reasoning. The journal calls the same text `reasoning`, and so do the answers in stored runs.
#pragma once

#include "messages/answers.hpp"

namespace rgc {

inline json with_field_renamed(json answer, const char* from, const char* to) {
  if (answer.contains(from) && !answer.contains(to)) {
    answer[to] = answer[from];
    answer.erase(from);
  }
  return answer;
}

/// A Reviewer's answer under the names of schemas/vote.json.
inline json as_vote_answer(json answer) {
  return with_field_renamed(std::move(answer), "reasoning", "comparison");
}

inline vote vote_in_answer(json answer) {
  return with_field_renamed(std::move(answer), "comparison", "reasoning").get<vote>();
}

} // namespace rgc
