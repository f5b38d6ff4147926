#pragma once

#include "actors/roles/agents_files.hpp"
#include "actors/roles/workshop.hpp"

namespace rgc {

/// The open call, from its folder to its receipt. A role adds files and says what it will accept.
class call {
public:
  using acceptance = std::function<call_product(const json&)>;

  /// Starts with the brief, and with the schema `schemas/<schema_name>.json`.
  call(const step_context& context, std::string_view schema_name);

  void add_text(const std::string& path, std::string_view text);
  void add_json(const std::string& path, const json& value) {
    add_text(path, json_text(value, 1) + "\n");
  }
  /// Unlike other inputs, these are brought up to date when a call is taken up again.
  void add_preferences(const json& preferences);
  /// `folder` ends with a slash.
  void add_tree(const std::string& folder, const file_tree& files);

  /// Gives the agent a workspace with these files, or with what its failed first try left.
  void add_workspace(const file_tree& files);
  /// The workspace as the agent has left it.
  agents_files workspace() const;

  const fs::path& folder() const { return folder_; }

  json schema;
  /// The prompts, by name, that follow the one which all roles share.
  std::vector<std::string> prompts;
  /// What the host adds to them.
  std::string further_prompt;
  /// What the schema is asked about, for an answer that may name a field in another way.
  std::function<json(json)> in_schema_terms = [](json answer) { return answer; };

  /// Has the role's agent answer. `accept` turns an answer that fits the schema into a product, or
  /// throws an `input_error` that tells the agent what is wrong; it may be asked more than once.
  call_received make(const acceptance& accept);

private:
  std::optional<std::string> objection_to(const json& answer, const acceptance& accept) const;
  agent_reply ask_agent(const acceptance& accept);
  void add_instructions();
  void lay_out() const;
  std::optional<tree_id> unfinished_work() const;

  const step_context& context_;
  const open_call& open_;
  fs::path folder_;
  file_tree files_;
  std::optional<file_tree> workspace_;
};

} // namespace rgc
