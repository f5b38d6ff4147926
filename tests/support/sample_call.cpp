#include "tests/support/sample_call.hpp"

#include "engines/agents/agent_kinds.hpp"
#include "messages/schema.hpp"
#include "messages/text.hpp"

namespace rgc::testing {
namespace {

constexpr auto sample_schema = R"({
  "$schema": "http://json-schema.org/draft-07/schema#",
  "type": "object",
  "properties": {"summary": {"type": "string", "maxLength": 200}},
  "required": ["summary"],
  "additionalProperties": false
})";

constexpr auto red_dot_png =
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ"
    "/pLvAAAAAElFTkSuQmCC";

void lay_out_sample(const fs::path& folder) {
  write_file(folder / "request.json", R"({"role": "builder", "task": "draft", "round": 1})");
  write_file(folder / "prompt.md", "Paint the lighthouse.");
  write_file(folder / "schema.json", sample_schema);
  write_file(folder / "inputs/plan.md", "red and white stripes\n");
  write_file(folder / "inputs/frame.png", from_base64(red_dot_png));
  write_file(folder / "workspace/index.html", "<p>grey</p>\n");
}

} // namespace

json good_answer() {
  return {{"summary", "painted"}};
}

json objectionable_answer() {
  return {{"summary", "see missing.png"}};
}

sample_call::sample_call() {
  call = {.role = role::builder,
          .task = "draft",
          .folder = calls.path() / "1-draft/call",
          .memory = calls.path() / "1-draft/memory"};
  call.objection = [](const json& answer) {
    return answer == objectionable_answer() ? "missing.png does not exist"
                                            : schema_violation(json::parse(sample_schema), answer);
  };
  call.start_over = [this] {
    ++starts_over;
    remove_tree(call.folder);
    lay_out_sample(call.folder);
  };
  call.waiting = [this](const std::string& cause) { waits.push_back(cause); };
  lay_out_sample(call.folder);
  fs::create_directories(call.memory);
}

agent_reply sample_call::answer_with(const agent_choice& choice) const {
  return make_agent(choice)->answer(call, stop.get_token());
}

std::vector<std::string> files_holding(const fs::path& folder, std::string_view text) {
  std::vector<std::string> found;
  for (const auto& entry : fs::recursive_directory_iterator{folder})
    if (!entry.is_symlink() && entry.is_regular_file() && mentions_any(read_file(entry), {text}))
      found.push_back(entry.path());
  return found;
}

fs::path write_script(const fs::path& path, const std::string& body) {
  write_file(path, "#!/bin/sh\n" + body);
  fs::permissions(path, fs::perms::owner_all);
  return path;
}

scoped_variable::scoped_variable(std::string name, const std::string& value)
    : name_(std::move(name)) {
  if (const char* before = std::getenv(name_.c_str()))
    before_ = before;
  ::setenv(name_.c_str(), value.c_str(), 1);
}

scoped_variable::~scoped_variable() {
  if (before_)
    ::setenv(name_.c_str(), before_->c_str(), 1);
  else
    ::unsetenv(name_.c_str());
}

} // namespace rgc::testing
