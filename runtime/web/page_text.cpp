#include "runtime/web/page_text.hpp"

#include "messages/embedded.hpp"
#include "messages/text.hpp"

#include <boost/algorithm/string/replace.hpp>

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

std::string page_policy(const std::string& nonce) {
  return fmt::format("default-src 'none'; script-src 'nonce-{0}'; style-src 'nonce-{0}'; "
                     "img-src 'self' data:; base-uri 'none'; form-action 'none'",
                     nonce);
}

std::string page_text(const std::string& nonce, bool is_file) {
  std::string styles;
  for (const auto& [name, content] : embedded_files())
    if (name.starts_with("runtime/web/page/") && name.ends_with(".css"))
      styles += content;
  const auto scripts =
      fmt::format("{}\n{}\n{}", embedded_file("packaged/chart.js"),
                  embedded_file("packaged/diff.js"), joined_modules("runtime/web/page/main.js"));
  return fmt::format(
      fmt::runtime(embedded_file("runtime/web/page/page.html")), fmt::arg("nonce", nonce),
      fmt::arg("source", is_file ? "file" : "server"),
      fmt::arg("policy",
               is_file ? fmt::format(R"(<meta http-equiv="Content-Security-Policy" content="{}">)",
                                     page_policy(nonce))
                       : ""),
      fmt::arg("styles", styles),
      fmt::arg("scripts", boost::replace_all_copy(scripts, "</script", "<\\/script")),
      fmt::arg("licences", fmt::format("{}\n{}", embedded_file("packaged/chart.js.licence"),
                                       embedded_file("packaged/diff.js.licence"))));
}

std::string resource_element(const std::string& path, const json& content) {
  // With no "<" left, no text can end the element.
  return fmt::format("<script type=\"application/json\" id=\"{}\">{}</script>\n", to_base64(path),
                     boost::replace_all_copy(json_text(content), "<", "\\u003c"));
}

} // namespace rgc
