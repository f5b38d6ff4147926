#include "runtime/export/single_page.hpp"

#include "engines/games/game_build.hpp"
#include "messages/errors.hpp"
#include "messages/saved_text.hpp"
#include "messages/text.hpp"
#include "runtime/export/file_pack.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/ranges.h>
#include <gumbo.h>

#include <cstring>
#include <span>

namespace rgc {
namespace {

std::string_view view_of(const GumboStringPiece& piece) {
  return {piece.data, piece.length};
}

template <class T>
std::span<const T* const> items_of(const GumboVector& list) {
  return {reinterpret_cast<const T* const*>(list.data), list.length};
}

std::optional<std::string> attribute_of(const GumboElement& element, const char* name) {
  const auto* found = gumbo_get_attribute(&element.attributes, name);
  return found != nullptr ? std::optional<std::string>{found->value} : std::nullopt;
}

std::string keyword_in(const GumboElement& element, const char* attribute) {
  return lower_case(std::string{trimmed(attribute_of(element, attribute).value_or(""))});
}

std::string attribute_text(std::string_view name, std::string value) {
  boost::replace_all(value, "&", "&amp;");
  boost::replace_all(value, "\"", "&quot;");
  return fmt::format(" {}=\"{}\"", name, value);
}

/// Without those that say where an element's file is, or how to fetch it.
std::string other_attributes(const GumboElement& element) {
  static const std::set<std::string_view> of_fetching{"src", "href", "rel", "integrity",
                                                      "crossorigin"};
  std::string text;
  for (const auto* each : items_of<GumboAttribute>(element.attributes))
    if (!of_fetching.contains(each->name))
      text += attribute_text(each->name, each->value);
  return text;
}

/// In the order of the document.
std::vector<const GumboElement*> elements_below(const GumboNode* root) {
  std::vector<const GumboElement*> elements;
  for (std::vector waiting{root}; !waiting.empty();) {
    const auto* node = waiting.back();
    waiting.pop_back();
    if (node->type != GUMBO_NODE_ELEMENT && node->type != GUMBO_NODE_TEMPLATE)
      continue;
    // An element that the parser implied has no text to change.
    if (node->v.element.original_tag.length > 0)
      elements.push_back(&node->v.element);
    const auto children = items_of<GumboNode>(node->v.element.children);
    waiting.insert(waiting.end(), children.rbegin(), children.rend());
  }
  return elements;
}

/// Changes the entry page's text where it names a file, and nowhere else.
class page_packer {
public:
  page_packer(file_pack& pack, std::string entry) : pack_(pack), entry_(std::move(entry)) {
    source_ = pack.content_of(entry_);
    refuse_utf16(source_, entry_);
    source_.remove_prefix(source_.starts_with("\xEF\xBB\xBF") ? 3 : 0);
  }

  single_page packed() {
    auto options = kGumboDefaultOptions;
    options.max_errors = 0;
    const auto destroy = [&](GumboOutput* output) { gumbo_destroy_output(&options, output); };
    const std::unique_ptr<GumboOutput, decltype(destroy)> parsed{
        gumbo_parse_with_options(&options, source_.data(), source_.size()), destroy};
    const auto elements = elements_below(parsed->root);
    for (const auto* element : elements)
      if (element->tag == GUMBO_TAG_SCRIPT && keyword_in(*element, "type") == "importmap")
        pack_.add_aliases(value_at(parse_untrusted(text_in(*element)), "imports"));
    for (const auto* element : elements)
      visit(*element);
    single_page page{changed_source(opening_place(elements))};
    if (lower_case(page.html.substr(page.html.size() - std::min(page.html.size(), ending_bytes)))
            .find("</html>") == std::string::npos)
      page.html += "</html>\n";
    if (!absent_.empty())
      page.warnings.push_back(fmt::format(
          "the page still loads what is not in the game's folder: {}", fmt::join(absent_, ", ")));
    if (const auto others = pack_.other_pages(); !others.empty())
      page.warnings.push_back(
          fmt::format("only {} is a page now; a link or a frame cannot open {}", entry_,
                      abridged(fmt::format("{}", fmt::join(others, ", ")), 200)));
    return page;
  }

private:
  static constexpr std::size_t ending_bytes = 4096;

  std::size_t offset_of(std::string_view part) const {
    return static_cast<std::size_t>(part.data() - source_.data());
  }

  std::string_view text_in(const GumboElement& element) const {
    const auto open = view_of(element.original_tag);
    const auto start = offset_of(open) + open.size();
    const auto close = view_of(element.original_end_tag);
    return source_.substr(start, close.empty() ? source_.npos : offset_of(close) - start);
  }

  std::string_view whole_script(const GumboElement& element) const {
    return source_.substr(offset_of(view_of(element.original_tag)),
                          element.original_tag.length + text_in(element).size() +
                              element.original_end_tag.length);
  }

  void replace(std::string_view part, std::string text) {
    changes_[offset_of(part)] = {part.size(), std::move(text)};
  }

  std::optional<std::string> file_named(const std::string& address) {
    auto file = pack_.locate(address, entry_);
    if (!file && !address.empty() && !address.starts_with("data:") && !address.starts_with('#'))
      absent_.insert(abridged(address, 200));
    return file;
  }

  void visit(const GumboElement& element) {
    static const std::set<GumboTag> media{GUMBO_TAG_AUDIO,  GUMBO_TAG_EMBED, GUMBO_TAG_IMAGE,
                                          GUMBO_TAG_IMG,    GUMBO_TAG_INPUT, GUMBO_TAG_OBJECT,
                                          GUMBO_TAG_SOURCE, GUMBO_TAG_TRACK, GUMBO_TAG_VIDEO};
    const auto tag = view_of(element.original_tag);
    if (element.tag == GUMBO_TAG_SCRIPT)
      visit_script(element);
    else if (element.tag == GUMBO_TAG_LINK)
      visit_link(element);
    else if (media.contains(element.tag))
      hold_back(element, {"src", "srcset", "poster", "data", "href"});
    else if (element.tag == GUMBO_TAG_META &&
             keyword_in(element, "http-equiv") == "content-security-policy")
      replace(tag, "");
    else if (element.tag == GUMBO_TAG_META && keyword_in(element, "charset") == "utf-8")
      states_encoding_ = true;
  }

  /// Renames attributes, so that the browser asks for nothing before packed_files.js can answer.
  void hold_back(const GumboElement& element, std::initializer_list<const char*> names) {
    for (const auto* name : names)
      if (const auto* found = gumbo_get_attribute(&element.attributes, name);
          found != nullptr &&
          file_named(std::string_view{name} == "srcset"
                         ? std::string{found->value, strcspn(found->value, " ,")}
                         : found->value))
        replace(view_of(found->original_name).substr(0, 0), "data-packed-");
  }

  void visit_script(const GumboElement& element) {
    const auto type = keyword_in(element, "type");
    const auto address = attribute_of(element, "src");
    if (type == "importmap")
      return replace(whole_script(element), "");
    if (!type.empty() && type != "module" && !mentions_any(type, {"javascript", "ecmascript"}))
      return;
    if (!address) {
      const auto code = pack_.linked(text_in(element), entry_);
      page_code_ += code;
      return replace(text_in(element), code);
    }
    if (const auto file = file_named(*address))
      replace(whole_script(element),
              type == "module" ? module_element(element, *file) : classic_element(element, *file));
  }

  std::string module_element(const GumboElement& element, const std::string& file) {
    return fmt::format("<script{}>import {};</script>", other_attributes(element),
                       json_text(pack_.specifier_of(file)));
  }

  /// A script stays in the pack if it would mean something else as part of the page.
  std::string classic_element(const GumboElement& element, const std::string& file) {
    const auto& code = pack_.content_of(file);
    if (attribute_of(element, "defer") || attribute_of(element, "async") ||
        attribute_of(element, "onload") || !is_plain_text(code) ||
        mentions_any(lower_case(code), {"</script", "<!--", "currentscript"})) {
      page_code_ += file;
      return fmt::format("<script>packedFiles.loadScript({}, {})</script>", script_literal(file),
                         script_literal(other_attributes(element)));
    }
    pack_.note_inlined(file);
    const auto changed = pack_.linked(code, file);
    page_code_ += changed;
    return fmt::format("<script{}>{}</script>", other_attributes(element), changed);
  }

  void visit_link(const GumboElement& element) {
    const auto relation = keyword_in(element, "rel");
    const auto address = attribute_of(element, "href").value_or("");
    const auto tag = view_of(element.original_tag);
    if (mentions_any(relation, {"icon"}))
      return hold_back(element, {"href"});
    if (relation != "stylesheet") {
      if (pack_.locate(address, entry_))
        replace(tag, "");
      return;
    }
    const auto file = file_named(address);
    if (!file)
      return;
    const auto& rules = pack_.content_of(*file);
    if (!is_plain_text(rules) ||
        mentions_any(lower_case(rules), {"url(", "@import", "</style", "\xEF\xBB\xBF"})) {
      page_code_ += *file;
      return replace(tag, fmt::format("<style{}{}></style>", other_attributes(element),
                                      attribute_text("data-packed-file", *file)));
    }
    pack_.note_inlined(*file);
    replace(tag, fmt::format("<style{}>{}</style>", other_attributes(element), rules));
  }

  /// Before the first element that could load anything, and after the doctype.
  std::size_t opening_place(const std::vector<const GumboElement*>& elements) const {
    auto place = source_.size();
    for (const auto* element : elements)
      if (element->tag != GUMBO_TAG_HTML && element->tag != GUMBO_TAG_HEAD)
        place = std::min(place, offset_of(view_of(element->original_tag)));
    return place;
  }

  std::string changed_source(std::size_t opening) {
    auto script = pack_.script(page_code_);
    // A file comes with no header to give its encoding, which must be said in its first kilobyte.
    std::string html{source_.substr(0, opening)};
    if (script || !states_encoding_)
      html += "<meta charset=\"utf-8\">\n";
    if (script)
      html = std::move(script->insert(0, html + "<script>\n").append("</script>\n"));
    std::size_t copied = opening;
    for (const auto& [start, change] : changes_) {
      if (start < copied)
        continue;
      html.append(source_.substr(copied, start - copied)).append(change.second);
      copied = start + change.first;
    }
    html.append(source_.substr(copied));
    return html;
  }

  file_pack& pack_;
  std::string entry_;
  std::string_view source_;
  /// By their offsets in the source: how many bytes go, and what takes their place.
  std::map<std::size_t, std::pair<std::size_t, std::string>> changes_;
  std::string page_code_;
  std::set<std::string> absent_;
  bool states_encoding_ = false;
};

} // namespace

single_page single_page_of(const game_setup& game) {
  if (game.engine != engine_kind::html)
    throw input_error("only a browser game can be one page; export this one with --format game");
  std::optional<game_build> built;
  if (!game.build.empty() && built.emplace(game, std::stop_token{}).problem())
    throw input_error("{}", *built->problem());
  std::set<std::string> left_out{"rgc.toml", "package-lock.json", "README.md"};
  for (const auto& companion : {game.policy, game.probe, game.preload})
    if (companion)
      left_out.insert(companion->name);
  file_pack pack{built ? built->output() : fs::path{game.folder}, game.entry, left_out};
  return page_packer{pack, game.entry}.packed();
}

} // namespace rgc
