#include "engines/agents/api/tool_loop.hpp"

#include "engines/agents/api/ollama.hpp"
#include "engines/agents/api/toolbox.hpp"
#include "engines/agents/call_files.hpp"
#include "engines/agents/call_sandbox.hpp"
#include "engines/agents/http/client.hpp"
#include "engines/agents/portable_schema.hpp"
#include "engines/agents/provider/patience.hpp"
#include "messages/errors.hpp"
#include "messages/text.hpp"

namespace rgc {
namespace {

constexpr std::size_t most_turns = 500;
constexpr std::size_t longest_result = 48'000;
constexpr std::size_t most_image_bytes_in_a_turn = std::size_t{4} << 20;
constexpr auto answer_tool = "submit_answer";

constexpr auto request_for_notes =
    "Your context is nearly full. Call no tool now, unless you can submit the answer. Write notes "
    "instead: this conversation will be replaced by the task and your notes. Record what you have "
    "done, all that you have found out and still need (what images showed, too), and what is left.";

opening opening_of(const model_api& api, const agent_call& call, const toolbox& tools) {
  opening start{describe_call_sandbox(call, api.choice) +
                    " Call several tools in one turn where you can. When the work is done, hand in "
                    "your answer by calling submit_answer, which ends the task.",
                read_file(call.folder / "prompt.md"), tools.descriptions()};
  start.tools.push_back({answer_tool, "Hands in the answer to the task.",
                         json::parse(read_file(call.folder / "schema.json"))});
  for (auto& tool : start.tools)
    tool.parameters = portable_schema(tool.parameters);
  return start;
}

/// A model that is poor with tools may write its answer as text, perhaps inside a code fence.
json object_in(std::string_view text) {
  const auto first = text.find('{');
  const auto last = text.rfind('}');
  if (first == text.npos || last == text.npos || last < first)
    return {};
  return parse_untrusted(text.substr(first, last - first + 1));
}

class tool_loop {
public:
  tool_loop(const model_api& api, const agent_call& call, const std::stop_token& stop)
      : api_(api), call_(call), stop_(stop), spent_(call, api.choice),
        patience_(api.choice.retry, api.choice.deadline_minutes, call.waiting),
        history_(call.memory / "transcript"), tools_(call, api.choice),
        start_(opening_of(api, call, tools_)) {
    fit_to_context(api.choice.context_tokens);
    if (api.format == wire_format::chat && api.provider.is_makers_own())
      refused_fields_.insert("max_tokens");
  }

  agent_reply run() {
    auto reply = converse();
    reply.usage = spent_.total();
    remove_tree(call_.memory / "tmp");
    return reply;
  }

private:
  void fit_to_context(std::int64_t tokens) {
    result_bytes_ = std::min(longest_result, static_cast<std::size_t>(tokens) / 3);
    start_.max_output_tokens = std::min(api_.choice.max_output_tokens, tokens / 4);
    room_ = tokens - start_.max_output_tokens;
  }

  agent_reply converse() {
    note_interrupted_tool();
    while (true) {
      if (auto* last = history_.last()) {
        settle(*last);
        if (!last->answer.is_null())
          return {.answer = std::make_optional(last->answer)};
        if (last->objections > most_corrections)
          return still_invalid(last->objection);
      }
      if (patience_.out_of_time())
        return past_deadline(api_.choice);
      if (history_.turns() >= most_turns)
        return {.problem = fmt::format("no answer after {} turns", most_turns)};
      if (auto problem = ask_for_turn())
        return {.problem = std::move(*problem)};
    }
  }

  void note_interrupted_tool() {
    auto* last = history_.last();
    if (last != nullptr && !last->settled && last->results.size() < last->turn.calls.size() &&
        toolbox::is_unrepeatable(last->turn.calls[last->results.size()]))
      last->results.push_back(tool_failure("the host was restarted, so this may have run in full, "
                                           "in part or not at all. Check before you repeat it"));
  }

  /// Makes one request. Gives a problem if the call cannot go on.
  std::optional<std::string> ask_for_turn() {
    spent_.require_budget();
    while (silent_limit_ && conversation_size() > room_)
      if (!history_.forget_old_results())
        return api_.provider.give_up({trouble_kind::too_long, too_long_for_ollama()},
                                     history_.turns() > 0);
    auto body = request_body(api_.format, api_.choice, start_, history_);
    for (const auto& field : refused_fields_)
      body.erase(field);
    auto request = api_.provider.request(path_of(api_.format), json_text(body));
    if (api_.format == wire_format::messages)
      request.headers["anthropic-version"] = "2023-06-01";
    const auto began = std::chrono::steady_clock::now();
    auto reply = read_reply(api_.format, http_send(request, {patience_.until()}, stop_));
    spent_.add(reply.consumed, !reply.trouble);
    if (!reply.trouble) {
      if (was_read_whole(reply))
        record(std::move(reply));
      patience_.succeeded();
    } else if (stop_.stop_requested()) {
      throw interrupted{};
    } else if (!patience_.out_of_time()) {
      return overcome(api_.provider.without_key(*reply.trouble), began);
    }
    return std::nullopt;
  }

  /// False if the server may have cut the request that this answers, which is then made again.
  bool was_read_whole(const model_reply& reply) {
    if (silent_limit_)
      return true;
    silent_limit_ = ollama_context(api_.provider, api_.choice.model, reply, stop_);
    if (!silent_limit_)
      return true;
    if (*silent_limit_ < smallest_context)
      throw host_fault("{}, then resume the run", too_long_for_ollama());
    fit_to_context(std::min(*silent_limit_, api_.choice.context_tokens));
    return conversation_size() <= room_;
  }

  std::string too_long_for_ollama() const {
    return fmt::format(
        "the task does not fit the context of {} tokens in which Ollama runs {}. "
        "Start Ollama with OLLAMA_CONTEXT_LENGTH=64000, and set context_tokens to match",
        std::min(silent_limit_.value(), api_.choice.context_tokens), api_.choice.model);
  }

  void record(model_reply reply) {
    exchange next{.turn = std::move(reply.turn)};
    if (const auto& used = reply.consumed.usage; used.input_tokens)
      next.context_tokens = *used.input_tokens + used.output_tokens.value_or(0);
    if (const auto* last = history_.last()) {
      next.objections = last->objections;
      next.hands_over = last->remark.ends_with(request_for_notes) && next.turn.calls.empty() &&
                        !next.turn.text.empty();
    }
    history_.add(std::move(next));
  }

  std::optional<std::string> overcome(const trouble& cause, deadline began) {
    using enum trouble_kind;
    if (cause.kind == passing) {
      patience_.wait_out(cause, began, stop_);
      return std::nullopt;
    }
    if ((cause.kind == too_long && make_room()) || (cause.kind == refused && adapt_to(cause)))
      return std::nullopt;
    return api_.provider.give_up(cause, history_.turns() > 0);
  }

  /// The context is smaller than the settings say.
  bool make_room() {
    room_ = std::min(room_, conversation_size());
    return history_.forget_old_results();
  }

  /// Leaves out what the server complains of, if the call can do without it.
  bool adapt_to(const trouble& cause) {
    // The first that it names, since it may go on to suggest another.
    std::map<std::size_t, std::string> named;
    for (const auto& field : dispensable_fields(api_.format))
      if (const auto at = cause.message.find(field);
          at != std::string::npos && !refused_fields_.contains(field))
        named.emplace(at, field);
    if (!named.empty())
      return refused_fields_.insert(named.begin()->second).second;
    // A call that is resumed with other settings has other instructions than its thinking had.
    if (mentions_any(cause.message, {"thinking"}) && history_.forget_bound_thinking())
      return true;
    return refuses_images(cause) && history_.forget_images();
  }

  void settle(exchange& last) {
    if (last.settled)
      return;
    while (last.results.size() < last.turn.calls.size() && last.answer.is_null()) {
      last.results.push_back(result_of(last.turn.calls[last.results.size()], last));
      history_.save_last();
    }
    if (last.turn.calls.empty())
      last.remark = judge(object_in(last.turn.text), last);
    if (last.turn.truncated)
      last.remark += "\nYour turn was cut off at the output limit. Work in smaller pieces.";
    // The rest of the room is for one more turn's results and for the notes.
    if (history_.recent().size() > 1 &&
        (conversation_size() > room_ * 7 / 10 || history_.is_heavy_with_images()))
      last.remark += fmt::format("\n{}", request_for_notes);
    last.settled = true;
    history_.save_last();
  }

  tool_result result_of(const tool_call& call, exchange& last) {
    if (call.name == answer_tool)
      return std::ranges::any_of(last.results, &tool_result::failed)
                 ? tool_failure("not handed in, since an earlier call of this turn failed")
                 : tool_result{judge(call.arguments, last)};
    if (call.arguments.is_null())
      return tool_failure("the arguments are not a valid JSON object");
    std::int64_t tokens = 0;
    std::size_t image_bytes = 0;
    for (const auto& earlier : last.results) {
      tokens += estimated_tokens(earlier);
      for (const auto& image : earlier.images)
        image_bytes += image.base64.size();
    }
    if (tokens > room_ / 5 || image_bytes > most_image_bytes_in_a_turn)
      return tool_failure("not run, since this turn has had all the output that fits");
    return tools_.use(call, result_bytes_, patience_.until(), stop_);
  }

  /// Notes the verdict on an answer, and gives what to tell the model.
  std::string judge(const json& answer, exchange& last) const {
    const auto objection =
        answer.is_object() ? call_.objection(answer) : "no JSON object was submitted";
    if (!objection) {
      last.answer = answer;
      return "Accepted.";
    }
    ++last.objections;
    last.objection = *objection;
    return fmt::format("The task is not done: {}\nCarry on, and call {} with the whole answer.",
                       *objection, answer_tool);
  }

  std::int64_t conversation_size() const {
    return history_.estimated_size(estimated_tokens({json_text(start_)}));
  }

  const model_api& api_;
  const agent_call& call_;
  const std::stop_token& stop_;
  usage_meter spent_;
  patience patience_;
  transcript history_;
  toolbox tools_;
  opening start_;
  /// The tokens that a request may hold.
  std::int64_t room_ = 0;
  std::size_t result_bytes_ = 0;
  /// The context of a server that would cut a longer request, and not refuse it.
  std::optional<std::int64_t> silent_limit_;
  std::set<std::string> refused_fields_;
};

} // namespace

agent_reply run_tool_loop(const model_api& api, const agent_call& call,
                          const std::stop_token& stop) {
  return tool_loop{api, call, stop}.run();
}

} // namespace rgc
