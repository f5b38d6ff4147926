// An input is read as a provider's reply in each wire format, as an error, and as each CLI's
// output.
#include "engines/agents/cli/claude_code.hpp"
#include "engines/agents/cli/codex.hpp"
#include "messages/text.hpp"
#include "tests/fuzz/fuzz_target.hpp"

#include <cstdlib>

namespace rgc::testing {
namespace {

std::vector<std::string> stream_samples() {
  return {
      R"(data: {"type":"response.output_item.done","item":{"type":"function_call","id":"f","call_id":"c","name":"run","arguments":"{}"}}
data: {"type":"response.output_item.done","item":{"type":"reasoning","encrypted_content":"e"}}
data: {"type":"response.completed","response":{"status":"completed","usage":{"input_tokens":9,"output_tokens":2,"input_tokens_details":{"cached_tokens":1}}}})",
      R"({"output":[{"type":"message","content":[{"text":"hello"}]}],"status":"incomplete","usage":{"cost":1}})",
      R"(data: {"choices":[{"delta":{"reasoning_content":"so","tool_calls":[{"index":0,"id":"c","function":{"name":"run","arguments":"{"}}]}}]}
data: {"choices":[{"delta":{"content":"a","tool_calls":[{"index":0,"function":{"arguments":"}"}}]},"finish_reason":"stop"}],"usage":{"prompt_tokens":3}})",
      R"(data: {"message":{"usage":{"input_tokens":4,"cache_read_input_tokens":1}}}
data: {"index":0,"content_block":{"type":"tool_use","id":"c","name":"run","input":{}}}
data: {"index":0,"delta":{"partial_json":"{}"}}
data: {"index":1,"content_block":{"type":"thinking","thinking":""}}
data: {"index":1,"delta":{"signature":"s","stop_reason":"end_turn"},"usage":{"output_tokens":2}})",
      R"({"content":[{"type":"text","text":"hello"}],"stop_reason":"max_tokens"})",
      R"({"error":{"type":"rate_limit","code":429,"message":"wait","resets_in_seconds":3}})",
      R"({"type":"thread.started","thread_id":"t"}
{"type":"item.completed","item":{"type":"agent_message","text":"{}"}}
{"type":"turn.completed"})",
      R"({"type":"result","session_id":"s","is_error":false,"structured_output":{},"total_cost_usd":1,"modelUsage":{"m":{"inputTokens":5}}})"};
}

/// Neither is started, so any executable will do.
const std::array<std::unique_ptr<coding_cli>, 2>& cli_readers() {
  static const auto readers = [] {
    ::setenv("RGC_FUZZ_KEY", "none", 1);
    const agent_choice choice{
        .base_url = "http://127.0.0.1", .key_variable = "RGC_FUZZ_KEY", .program = "/bin/true"};
    return std::array{make_codex(choice), make_claude_code(choice)};
  }();
  return readers;
}

bool take_stream(std::string_view input) {
  bool understood = false;
  for (const auto format : all_of_enum<wire_format>()) {
    const auto reply = read_reply(format, {.status = 200, .body = std::string{input}});
    understood = understood || !reply.trouble;
    // A turn is saved with its call, and read again after a crash.
    const auto saved = json_text(reply.turn);
    require(json_text(json::parse(saved).get<model_turn>()) == saved, "a turn comes back as saved");
    require(reply.consumed.usage.cost_usd.value_or(0) >= 0, "no reply lowers the cost");
  }
  require(read_reply(wire_format::chat, {.status = 429, .body = std::string{input}})
              .trouble.has_value(),
          "an error status is trouble");
  for (const auto& cli : cli_readers()) {
    cli_outcome outcome;
    for (const auto line : split_lines(input))
      cli->read_event(parse_untrusted(line), outcome);
    understood = understood || outcome.finished;
  }
  return understood;
}

} // namespace

fuzz_target agent_stream_target() {
  return {stream_samples, take_stream};
}

} // namespace rgc::testing
