#include "core/base/toml_text.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace swingmap {
namespace {

/// toml++ limits how deep brackets nest, but it recurses without limit on dotted keys.
constexpr long most_dots_in_a_line = 2000;

}  // namespace

TomlText::TomlText(std::string_view text, std::string source, int newest_version)
    : source_(std::move(source)) {
  if (text.size() > most_bytes) {
    throw InputError("{} is over {} KiB, far more than any scene. Check the name.", source_,
                     most_bytes / 1024);
  }
  std::istringstream stream{std::string(text)};
  for (std::string line; std::getline(stream, line);) {
    if (std::count(line.begin(), line.end(), '.') > most_dots_in_a_line) {
      throw InputError("{}, line {}: more than {} dots. Split the line.", source_,
                       lines_.size() + 1, most_dots_in_a_line);
    }
    lines_.push_back(line);
  }
  try {
    root_ = toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw InputError(
        "{}, line {}: {}. The file must be TOML, saved as UTF-8, with names and values such as "
        "\"120deg\" in straight quotes and decimals written with a point.",
        source_, error.source().begin.line, error.description());
  }
  if (const toml::node* version = root_.get("version")) {
    const std::string number = text_of(*version);
    blaming(where(*version), [&] {
      if (parse_whole(number, 1, 1'000'000) <= newest_version) return;
      throw InputError("this is format version {}, and this swingmap reads up to {}. Update it.",
                       number, newest_version);
    });
  }
}

std::string TomlText::where(const toml::node& node) const {
  return fmt::format("{}, line {}", source_, node.source().begin.line);
}

std::string TomlText::as_typed(const toml::node& node) const {
  std::string_view line = lines_.at(node.source().begin.line - 1);
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
  // Columns count characters, so step over UTF-8's continuation bytes.
  for (std::size_t column = 1; column < node.source().begin.column; ++column) {
    do {
      line.remove_prefix(1);
    } while (!line.empty() && (line.front() & 0xC0) == 0x80);
  }
  std::string typed(line.substr(0, line.find_first_of(" \t\r,]}#")));
  std::erase(typed, '_');
  return typed;
}

std::string TomlText::text_of(const toml::node& node) const {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* whole = node.as_integer()) return std::to_string(whole->get());
  if (node.is_array()) return fmt::format("{}", fmt::join(texts_of(node), ","));
  if (node.is_table()) {
    throw InputError("{}: a single value belongs here, not a table.", where(node));
  }
  return as_typed(node);
}

std::vector<std::string> TomlText::texts_of(const toml::node& node) const {
  if (!node.is_array()) return {text_of(node)};
  std::vector<std::string> texts;
  for (const toml::node& item : *node.as_array()) texts.push_back(text_of(item));
  return texts;
}

const toml::table& TomlText::table_of(const toml::node& node, std::string_view example) const {
  if (!node.is_table()) throw InputError("{}: a table belongs here: {}.", where(node), example);
  return *node.as_table();
}

std::string toml_string(std::string_view text) {
  std::ostringstream stream;
  stream << toml::toml_formatter(toml::value<std::string>(text),
                                 toml::format_flags::allow_unicode_strings);
  return stream.str();
}

}  // namespace swingmap
