#include "runtime/web/page_text.hpp"

#include "messages/embedded.hpp"
#include "runtime/web/joined_modules.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

namespace rgc {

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

} // namespace rgc
