#include "engines/agents/call_files.hpp"

#include "messages/errors.hpp"
#include "messages/saved_text.hpp"
#include "messages/text.hpp"

namespace rgc {
namespace {

/// What a Markdown fence encloses, on the lines where it stood, or else the whole text. No line of
/// JSON can begin as a fence does.
std::string unfenced(std::string_view text) {
  std::string inside;
  int fences = 0;
  for (const auto line : split_lines(text)) {
    const auto start = trimmed(line.substr(line.starts_with("\xEF\xBB\xBF") ? 3 : 0));
    if (start.starts_with("```") || start.starts_with("~~~"))
      ++fences;
    else if (fences % 2 == 1)
      inside += line;
    inside += '\n';
  }
  return fences > 0 ? inside : std::string{text};
}

} // namespace

agent_reply still_invalid(const std::string& objection) {
  return {.problem = "no valid answer after several corrections: " + objection};
}

agent_reply past_deadline(const agent_choice& choice) {
  return {.problem =
              fmt::format("the call passed its deadline of {} minutes", choice.deadline_minutes)};
}

agent_reply judge_answer(const agent_call& call, std::string_view written) {
  const auto text = unfenced(written);
  auto answer = parse_untrusted(text);
  if (answer.is_discarded())
    return {.problem = "the answer " + json_problem(text)};
  if (auto objection = call.objection(answer))
    return {.problem = std::move(*objection)};
  return {.answer = std::make_optional(std::move(answer))};
}

agent_reply judge_answer_file(const agent_call& call) {
  std::optional<std::string> text;
  try {
    text = read_beneath(call.folder, answer_file, largest_answer);
  } catch (const input_error& too_large) {
    return {.problem = too_large.what()};
  }
  return text ? judge_answer(call, *text) : agent_reply{.problem = "answer.json was not written"};
}

usage read_usage_file(const fs::path& folder) {
  try {
    const auto stated =
        parse_untrusted(read_beneath(folder, "usage.json", largest_answer).value_or(""));
    return {amount_at(stated, "input_tokens"), amount_at(stated, "cached_input_tokens"),
            amount_at(stated, "output_tokens"), amount_at<double>(stated, "cost_usd")};
  } catch (const input_error&) {
    return {};
  }
}

json read_record(const fs::path& file) {
  // A power cut can leave the file empty, which counts as never written.
  auto record = fs::exists(file) ? json::parse(read_file(file), nullptr, false) : json{};
  return record.is_discarded() ? json{} : record;
}

void claim_call(const agent_call& call, const std::string& worker) {
  const auto claim = call.memory / "worker.json";
  if (const auto earlier = read_record(claim); !earlier.is_null() && earlier != worker) {
    call.start_over();
    for (const auto& entry : fs::directory_iterator{call.memory})
      if (entry.path() != claim && entry.path().filename() != spending_file)
        remove_tree(entry);
  }
  write_file(claim, json_text(worker));
}

} // namespace rgc
