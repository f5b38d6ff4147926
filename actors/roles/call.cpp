#include "actors/roles/call.hpp"

#include "engines/agents/call_files.hpp"
#include "messages/embedded.hpp"
#include "messages/errors.hpp"
#include "messages/schema.hpp"

namespace rgc {
namespace {

constexpr auto preferences_file = "inputs/preferences.json";

/// The user's prompt of this name, or else the built-in one.
std::string prompt_text(const step_context& context, const std::string& name) {
  const auto file = name + ".md";
  if (const auto& own = context.state.start.prompts) {
    const auto files = get_tree(context.shop.blobs, *own);
    if (const auto found = files.find(file); found != files.end())
      return context.shop.blobs.get(found->second.blob);
  }
  return std::string{embedded_file("config/prompts/" + file)};
}

/// Those that a GameCraft task's agents may browse, as in the benchmark's own container.
std::vector<fs::path> art_pools(const run_state& state) {
  if (!state.start.task || state.start.task->benchmark != benchmark::gamecraft)
    return {};
  auto pools = art_pools_in(state.settings.assets);
  std::erase_if(pools, [](const fs::path& pool) { return !fs::is_directory(pool); });
  return pools;
}

} // namespace

call::call(const step_context& context, std::string_view schema_name)
    : schema(schema_named(schema_name)), context_(context), open_(context.round().call.value()),
      folder_(context.answered_in.value_or(context.shop.home_of(open_.key) / "call")) {
  const auto& brief = context.state.settings.brief;
  add_text("inputs/brief.md", brief.empty() ? prompt_text(context, "no-brief") : brief + "\n");
}

void call::add_text(const std::string& path, std::string_view text) {
  files_[path] = {context_.shop.blobs.put(text)};
}

void call::add_preferences(const json& preferences) {
  add_json(preferences_file, preferences);
}

void call::add_tree(const std::string& folder, const file_tree& files) {
  for (const auto& [name, entry] : files)
    files_[folder + name] = entry;
}

void call::add_workspace(const file_tree& files) {
  const auto& failed = context_.round().failed_try;
  workspace_ =
      failed && failed->workspace ? get_tree(context_.shop.blobs, *failed->workspace) : files;
}

agents_files call::workspace() const {
  if (!fs::is_directory(fs::symlink_status(folder_ / "workspace")))
    throw input_error("the folder workspace/ is gone");
  return store_workspace(context_, folder_ / "workspace", workspace_.value());
}

void call::add_instructions() {
  prompts.insert(prompts.begin(), "all-roles");
  if (const auto& task = context_.state.start.task) {
    prompts.push_back("task-" + name_of(task->benchmark));
    add_tree("inputs/task/", get_tree(context_.shop.blobs, task->documents));
  }
  if (const auto pools = art_pools(context_.state); !pools.empty() && workspace_)
    add_json("inputs/art-folders.json", std::vector<std::string>(pools.begin(), pools.end()));
  if (const auto& failed = context_.round().failed_try) {
    add_text("inputs/last-try.txt", failed->problem + "\n");
    prompts.emplace_back("second-try");
  }
  std::string prompt;
  for (const auto& name : prompts)
    prompt += prompt_text(context_, name) + "\n";
  add_text("prompt.md", prompt + further_prompt);
  add_json("schema.json", schema);
  add_json(
      "request.json",
      {{"role", role_of(open_.task)}, {"task", open_.task}, {"round", context_.round().number}});
}

void call::lay_out() const {
  auto& copies = context_.shop.copies;
  copies.clear(folder_);
  auto files = files_;
  std::map<std::string, file_tree> lent;
  for (const std::string game : {"inputs/game", "inputs/previous-game"})
    for (auto file = files.lower_bound(game + "/");
         file != files.end() && file->first.starts_with(game + "/"); file = files.erase(file))
      lent[game][file->first.substr(game.size() + 1)] = file->second;
  if (workspace_)
    lent["workspace"] = *workspace_;
  check_out(context_.shop.blobs, files, folder_);
  // File times must not tell a Reviewer anything.
  for (const auto& entry : fs::recursive_directory_iterator(folder_))
    set_neutral_time(entry);
  for (const auto& [place, tree] : lent)
    copies.lend(tree, folder_ / place);
}

std::optional<tree_id> call::unfinished_work() const {
  try {
    return workspace_ ? std::optional{put_tree(context_.shop.blobs, workspace().files)}
                      : std::nullopt;
  } catch (const input_error&) {
    return std::nullopt;
  }
}

std::optional<std::string> call::objection_to(const json& answer, const acceptance& accept) const {
  if (auto violation = schema_violation(schema, in_schema_terms(answer)))
    return "the answer does not fit schema.json:\n" + *violation;
  try {
    accept(answer);
    return std::nullopt;
  } catch (const input_error& error) {
    return error.what();
  }
}

agent_reply call::ask_agent(const acceptance& accept) {
  const auto& state = context_.state;
  const auto home = folder_.parent_path();
  add_instructions();
  // A step that wakes late must not clear away its replacement's call.
  if (context_.stop.stop_requested())
    throw interrupted{};
  context_.shop.keep_only_call(open_.key);
  // While this mark is missing, no agent has seen the folder.
  const auto ready = home / "ready";
  const auto prepare = [&] {
    fs::remove(ready);
    lay_out();
    fs::create_directories(home / "memory");
    write_file(ready, "");
  };
  if (!fs::exists(ready))
    prepare();
  else if (files_.contains(preferences_file))
    write_file(folder_ / preferences_file, context_.shop.blobs.get(files_[preferences_file].blob));

  const auto left = budget_left(state);
  const auto& choice = state.settings.agents.of(role_of(open_.task));
  return context_.shop.make_agent(choice)->answer(
      {.role = role_of(open_.task),
       .task = name_of(open_.task),
       .folder = folder_,
       .memory = home / "memory",
       .objection = [&](const json& answer) { return objection_to(answer, accept); },
       .start_over =
           [&] {
             context_.record(call_repeated{open_.key});
             prepare();
           },
       .waiting = [&](const std::string& cause) { context_.record(call_waiting{cause}); },
       .cost_usd_left = left.cost_usd,
       .tokens_left = left.tokens,
       .engine = state.settings.game.engine,
       .engines = context_.shop.engines,
       .shown_folders = art_pools(state)},
      context_.stop);
}

call_received call::make(const acceptance& accept) {
  const auto reply =
      context_.answered_in
          ? judge_answer_file(
                {.folder = folder_,
                 .objection = [&](const json& answer) { return objection_to(answer, accept); }})
          : ask_agent(accept);
  const auto& choice = context_.state.settings.agents.of(role_of(open_.task));
  call_received receipt{.key = open_.key, .agent = choice.agent, .usage = reply.usage};
  if (reply.answer)
    add_json("answer.json", *reply.answer);
  try {
    if (!reply.answer)
      throw input_error("{}", reply.problem);
    receipt.product = accept(*reply.answer);
  } catch (const input_error& error) {
    receipt.product = failure{error.what(), unfinished_work()};
  }
  receipt.files = put_tree(context_.shop.blobs, files_);
  return receipt;
}

} // namespace rgc
