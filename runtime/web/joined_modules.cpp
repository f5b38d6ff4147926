#include "runtime/web/joined_modules.hpp"

#include "messages/embedded.hpp"
#include "messages/text.hpp"

#include <filesystem>
#include <set>

namespace rgc {
namespace {

/// The name in a line such as "export async function name(".
std::string_view exported_name(std::string_view line) {
  line = line.substr(0, line.find_first_of("(={"));
  line = trimmed(line.substr(0, line.find(" extends ")));
  return line.substr(line.rfind(' ') + 1);
}

void add_module(const std::string& name, std::set<std::string>& added, std::string& script) {
  if (!added.insert(name).second)
    return;
  std::string body;
  std::string exports;
  for (auto line : split_lines(embedded_file(name))) {
    if (line.starts_with("import {")) {
      const auto quote = line.find('"') + 1;
      const auto source =
          (std::filesystem::path{name}.parent_path() / line.substr(quote, line.rfind('"') - quote))
              .lexically_normal()
              .string();
      add_module(source, added, script);
      body += fmt::format("const {} = modules[\"{}\"];\n",
                          line.substr(line.find('{'), line.find('}') - line.find('{') + 1), source);
      continue;
    }
    if (constexpr std::string_view mark = "export "; line.starts_with(mark)) {
      exports += fmt::format("{}, ", exported_name(line));
      line.remove_prefix(mark.size());
    }
    (body += line) += '\n';
  }
  script +=
      fmt::format("modules[\"{}\"] = (() => {{\n{}return {{ {}}};\n}})();\n", name, body, exports);
}

} // namespace

std::string joined_modules(const std::string& entry) {
  std::set<std::string> added;
  std::string script;
  add_module(entry, added, script);
  return fmt::format("(() => {{\n\"use strict\";\nconst modules = {{}};\n{}}})();\n", script);
}

} // namespace rgc
