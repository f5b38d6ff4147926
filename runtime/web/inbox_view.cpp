#include "runtime/web/inbox_view.hpp"

#include "engines/agents/call_files.hpp"
#include "runtime/run_inbox.hpp"
#include "runtime/web/replies.hpp"

#include <set>

namespace rgc {
namespace {

constexpr std::size_t largest_call_file = std::size_t{16} << 20;
constexpr std::size_t most_call_files = 1000;

waiting_call first_waiting(const fs::path& run) {
  if (auto call = inbox_call_of(run); call && !call->answered)
    return std::move(*call);
  throw not_found("no call is waiting for an answer");
}

std::string file_of_call(const waiting_call& call, const std::string& name) {
  auto content = read_beneath(call.folder, name, largest_call_file);
  if (!content)
    throw not_found("the call has no file {}", name);
  return std::move(*content);
}

} // namespace

json call_view(const fs::path& run) {
  const auto call = first_waiting(run);
  std::set<std::string> inputs;
  for (const auto& entry : fs::recursive_directory_iterator{call.folder})
    if (const auto name = entry.path().lexically_relative(call.folder).string();
        name.starts_with("inputs/") && entry.is_regular_file() && inputs.size() < most_call_files)
      inputs.insert(name);
  const auto workspace = call.folder / "workspace";
  return {{"key", call.key},
          {"role", call.role},
          {"task", call.task},
          {"prompt", file_of_call(call, "prompt.md")},
          {"schema", json::parse(file_of_call(call, "schema.json"))},
          {"inputs", inputs},
          {"workspace", fs::exists(workspace) ? json(workspace.string()) : json()}};
}

std::string call_file(const fs::path& run, const std::string& name) {
  return file_of_call(first_waiting(run), name);
}

json hand_in(const fs::path& run, const std::string& key, const json& answer) {
  const auto call = inbox_call_of(run);
  if (!call || call->key != key)
    throw not_found("that call has been answered already; reload the page for the next");
  write_file(call->folder / answer_file, json_text(answer, 1) + "\n");
  return hand_in_answer(run, *call);
}

} // namespace rgc
