#include "core/output/formats/html.hpp"

#include <array>
#include <boost/range/adaptor/reversed.hpp>

#include "core/base/error.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"

namespace swingmap {
namespace {

constexpr std::string_view scene_opening = R"(<pre id="swingmap-scene" data-version=")";

/// All that we write, or that a browser does when it saves a page. The ampersand comes first.
constexpr std::array<std::pair<std::string_view, std::string_view>, 5> entities{
    {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}, {"\u00a0", "&nbsp;"}}};

}  // namespace

bool is_page_name(const std::filesystem::path& path) {
  return extension_of(path) == ".html" || extension_of(path) == ".htm";
}

std::string html_text(std::string_view text) {
  std::string html(text);
  for (const auto& [plain, entity] : entities) html = replaced(html, plain, entity);
  return html;
}

std::string scene_element(std::string_view toml) {
  return fmt::format("{}{}\">{}</pre>", scene_opening, page_version, html_text(toml));
}

bool starts_as_html(std::string_view bytes) {
  const std::size_t first = bytes.find_first_not_of("\xEF\xBB\xBF \t\r\n");
  return first != std::string_view::npos && bytes[first] == '<';
}

std::string scene_in_html(std::string_view page) {
  const std::size_t opening = page.find(scene_opening);
  if (opening == std::string_view::npos)
    throw InputError("this page carries no scene. Open one that swingmap wrote.");
  page.remove_prefix(opening + scene_opening.size());
  const std::size_t first = page.find('>');
  const std::size_t end = page.find("</pre>");
  if (end == std::string_view::npos || first > end)
    throw InputError("the page is cut short. Copy or export it again.");
  if (parse_whole(page.substr(0, page.find('"')), 1, 1'000'000) > page_version)
    throw InputError("this page is from a newer swingmap. Update swingmap to open it.");
  std::string toml(page.substr(first + 1, end - first - 1));
  for (const auto& [plain, entity] : boost::adaptors::reverse(entities))
    toml = replaced(toml, entity, plain);
  return toml;
}

}  // namespace swingmap
