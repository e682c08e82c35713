#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace swingmap {

inline constexpr int page_version = 1;

bool is_page_name(const std::filesystem::path& path);

/// A user's text, for an element's content or a quoted attribute.
std::string html_text(std::string_view text);

/// The element in which a page carries its scene.
std::string scene_element(std::string_view toml);
/// Whether these first bytes of a file are those of a page.
bool starts_as_html(std::string_view bytes);
/// The scene in a page, even one that a browser has saved again. Throws InputError.
std::string scene_in_html(std::string_view page);

}  // namespace swingmap
