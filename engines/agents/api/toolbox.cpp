#include "engines/agents/api/toolbox.hpp"

#include "engines/agents/call_sandbox.hpp"
#include "engines/agents/proxy.hpp"
#include "engines/assets/image_format.hpp"
#include "engines/assets/shrink_png.hpp"
#include "messages/embedded.hpp"
#include "messages/errors.hpp"
#include "messages/schema.hpp"
#include "messages/text.hpp"

namespace rgc {
namespace {

constexpr std::size_t largest_read_file = std::size_t{16} << 20;
/// Its base64 stays below 5 MB, the lowest limit among providers.
constexpr std::size_t largest_image_file = 3'700'000;
/// Providers scale a larger image down, or refuse it.
constexpr unsigned longest_image_side = 1568;
constexpr std::size_t most_image_bytes_at_once = std::size_t{6} << 20;
constexpr std::int64_t usual_command_seconds = 300;

/// Throws `input_error` if the file is not an image that providers accept.
shown_image image_to_show(const std::string& path, std::string bytes) {
  const auto format = image_format_of(bytes);
  if (format.empty())
    throw input_error("{} is not a PNG, JPEG, GIF or WebP image", path);
  bytes = shrink_png(std::move(bytes), longest_image_side);
  if (bytes.size() > largest_image_file)
    throw input_error("{} is larger than {} bytes", path, largest_image_file);
  return {fmt::format("image/{}", format), to_base64(bytes)};
}

/// One use of a tool. Each method throws `input_error` with what the model should hear.
struct tool_use {
  const sandbox_options& sandbox;
  const std::set<std::string>& allowed;
  const json& arguments;
  std::size_t result_bytes;
  deadline until;
  const std::stop_token& stop;

  std::string path() const { return text_at(arguments, "path"); }

  /// Runs a fixed script, to which `file` is only ever the value of $0.
  std::string on_file(const std::string& script, const std::string& file,
                      std::string_view input = {}) const {
    const auto source = input_holding(input);
    auto options =
        sandboxed(sandbox, {"sh", "-c", script, file.starts_with('/') ? file : "./" + file});
    options.descriptors[0] = source.number();
    auto [status, output] =
        run_program(options, deadline_in(std::chrono::minutes{1}), stop, largest_read_file + 1);
    if (status != 0)
      throw input_error("{}", status ? abridged(output, result_bytes) : file + " does not respond");
    return std::move(output);
  }

  std::string content_of(const std::string& file, std::size_t limit) const {
    auto content = on_file(fmt::format(R"(head -c {} "$0")", limit + 1), file);
    if (content.size() > limit)
      throw input_error("{} is larger than {} bytes", file, limit);
    return content;
  }

  tool_result store(std::string_view content) const {
    on_file(R"sh(mkdir -p "$(dirname "$0")" && cat > "$0")sh", path(), content);
    return {fmt::format("Wrote {} bytes.", content.size())};
  }

  tool_result list() const {
    const auto* script = R"(cd "$0" && find . -type f -printf '%P\t%s\n' | sort)";
    return {abridged(on_file(script, path()), result_bytes)};
  }

  tool_result read() const {
    const auto content = content_of(path(), largest_read_file);
    if (content.find('\0') != content.npos)
      throw input_error("{} is not text", path());
    const auto lines = split_lines(content);
    const auto first = amount_at<std::size_t>(arguments, "first_line").value_or(1) - 1;
    const auto end = std::min(
        first + amount_at<std::size_t>(arguments, "lines").value_or(lines.size()), lines.size());
    std::string text;
    auto next = first;
    for (; next < end && (text.empty() || text.size() + lines[next].size() < result_bytes); ++next)
      text += abridged(lines[next], result_bytes) + '\n';
    if (next != lines.size())
      text += fmt::format("[The file has {} lines; the next is {}.]", lines.size(), next + 1);
    return {text};
  }

  tool_result edit() const {
    auto content = content_of(path(), largest_read_file);
    const auto old_text = text_at(arguments, "old_text");
    const auto at = content.find(old_text);
    if (at == content.npos)
      throw input_error("old_text is not in {}; it must match exactly", path());
    if (content.find(old_text, at + 1) != content.npos)
      throw input_error("old_text is in {} more than once; include more around it", path());
    return store(content.replace(at, old_text.size(), text_at(arguments, "new_text")));
  }

  tool_result run() const {
    const std::chrono::seconds time{
        amount_at(arguments, "seconds").value_or(usual_command_seconds)};
    // As a file, a script may be longer than one argument can be.
    const auto script = input_holding(text_at(arguments, "command"));
    const std::vector<std::string> argv{"bash", "/dev/fd/4"};
    const sandbox_proxy proxy{allowed};
    auto options = proxy.wrap(sandbox, argv);
    options.descriptors[4] = script.number();
    const auto [status, output] =
        run_program(options, std::min(until, deadline_in(time)), stop, largest_read_file);
    return {abridged(output, result_bytes) +
            (status ? fmt::format("\n[Exit status {}]", *status) : "\n[Killed: out of time]")};
  }

  tool_result view() const {
    tool_result result;
    std::size_t total = 0;
    for (const auto& named : list_at(arguments, "paths")) {
      const auto file = named.get<std::string>();
      try {
        auto image = image_to_show(file, content_of(file, largest_read_file));
        total += image.base64.size();
        if (total > most_image_bytes_at_once)
          throw input_error("{} does not fit in this turn; ask for it again", file);
        result.images.push_back(std::move(image));
        result.text += fmt::format("Image {}: {}\n", result.images.size(), file);
      } catch (const input_error& error) {
        result.text += fmt::format("Not shown: {}\n", error.what());
      }
    }
    return result;
  }

  tool_result by_name(const std::string& name) const {
    if (name == "list_files")
      return list();
    if (name == "read_file")
      return read();
    if (name == "write_file")
      return store(text_at(arguments, "content"));
    if (name == "edit_file")
      return edit();
    return name == "run_command" ? run() : view();
  }
};

} // namespace

toolbox::toolbox(const agent_call& call, const agent_choice& choice)
    : sandbox_(call_sandbox(call)), allowed_(allowed_authorities(choice.allowed_hosts)),
      vision_(choice.vision) {
  // Each use has a sandbox of its own, but what one leaves in /tmp the next must find.
  const auto scratch = fs::absolute(call.memory / "tmp");
  fs::create_directories(scratch);
  sandbox_.mounts.push_back({scratch, "/tmp", true});
}

std::vector<tool_description> toolbox::descriptions() const {
  auto tools =
      json::parse(embedded_file("schemas/tools.json")).get<std::vector<tool_description>>();
  std::erase_if(tools, [&](const auto& tool) { return tool.name == "view_images" && !vision_; });
  return tools;
}

tool_result toolbox::use(const tool_call& call, std::size_t result_bytes, deadline until,
                         const std::stop_token& stop) const {
  const auto tools = descriptions();
  const auto tool = std::ranges::find(tools, call.name, &tool_description::name);
  if (tool == tools.end())
    return tool_failure("there is no tool " + call.name);
  auto arguments = call.arguments;
  for (const auto& [name, value] : call.arguments.items())
    if (value.is_null())
      arguments.erase(name);
  if (const auto violation = schema_violation(tool->parameters, arguments))
    return tool_failure(*violation);
  try {
    auto result =
        tool_use{sandbox_, allowed_, arguments, result_bytes, until, stop}.by_name(call.name);
    return trimmed(result.text).empty() ? tool_result{"[Empty]"} : result;
  } catch (const input_error& error) {
    return tool_failure(error.what());
  }
}

bool toolbox::is_unrepeatable(const tool_call& call) {
  return call.name == "run_command" || call.name == "edit_file";
}

} // namespace rgc
