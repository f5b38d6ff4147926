#include "runtime/web/carried_page.hpp"

#include "messages/text.hpp"
#include "runtime/web/chance.hpp"
#include "runtime/web/page_text.hpp"

#include <boost/algorithm/string/replace.hpp>

namespace rgc {

carried_page::carried_page() : html(page_text(random_token(), true)) {}

std::size_t carried_page::add(const std::string& path, const json& content) {
  const auto before = html.size();
  // With no "<" left, no text can end the element.
  if (paths.insert(path).second)
    html +=
        fmt::format("<script type=\"application/json\" id=\"{}\">{}</script>\n", to_base64(path),
                    boost::replace_all_copy(json_text(content), "<", "\\u003c"));
  return html.size() - before;
}

std::size_t carried_page::add_file(const std::string& path, const std::string& content) {
  return add(path,
             path.ends_with(".png") ? "data:image/png;base64," + to_base64(content) : content);
}

} // namespace rgc
