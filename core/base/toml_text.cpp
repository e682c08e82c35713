#include "core/base/toml_text.hpp"

#include <fmt/ranges.h>
#include <boost/locale/encoding_utf.hpp>

#include <algorithm>
#include <cctype>
#include <sstream>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace swingmap {

TomlText::TomlText(std::string_view text, std::string source, int newest_version)
    : source_(std::move(source)) {
  if (text.size() > most_bytes) {
    throw InputError("{} is over {} KiB, far more than any scene. Check the name.", source_,
                     most_bytes / 1024);
  }
  // toml++ limits how deep brackets nest, but it recurses without limit on dotted keys.
  constexpr long most_dots_in_a_line = 2000;
  std::istringstream stream{std::string(text)};
  for (std::string line; std::getline(stream, line);) {
    if (std::ranges::count(line, '.') > most_dots_in_a_line) {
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

std::string TomlText::where(const toml::node& node, std::size_t line, std::size_t column) const {
  const std::string rest = trimmed(rest_of_line(node));
  const bool has_lines =
      rest.starts_with(std::string(3, '"')) || rest.starts_with(std::string(3, '\''));
  if (!node.is_string() || (line > 1 && !has_lines)) return where(node);
  // A line break straight after the quotes is not part of the string.
  const std::size_t below = line - 1 + (has_lines && rest.size() == 3 ? 1 : 0);
  const toml::source_position begin = node.source().begin;
  return fmt::format("{}, line {}, column {}", source_, begin.line + below,
                     below > 0 ? column : begin.column + column + (has_lines ? 2 : 0));
}

std::string_view TomlText::rest_of_line(const toml::node& node) const {
  std::string_view line = lines_.at(node.source().begin.line - 1);
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
  // Columns count characters, so step over UTF-8's continuation bytes.
  for (std::size_t column = 1; column < node.source().begin.column; ++column) {
    do {
      line.remove_prefix(1);
    } while (!line.empty() && (line.front() & 0xC0) == 0x80);
  }
  return line;
}

std::string TomlText::text_of(const toml::node& node) const {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* whole = node.as_integer()) return std::to_string(whole->get());
  if (node.is_array()) return fmt::format("{}", fmt::join(texts_of(node), ","));
  if (node.is_table()) {
    throw InputError("{}: a single value belongs here, not a table.", where(node));
  }
  const std::string_view line = rest_of_line(node);
  std::string typed(line.substr(0, line.find_first_of(" \t\r,]}#")));
  std::erase(typed, '_');
  return typed;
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
  // TOML is UTF-8, and a name from a file need not be.
  const std::string valid = boost::locale::conv::utf_to_utf<char>(std::string(text));
  std::ostringstream stream;
  stream << toml::toml_formatter(toml::value<std::string>(valid),
                                 toml::format_flags::allow_unicode_strings);
  return stream.str();
}

std::string toml_lines_string(std::string_view text) {
  if (text.find('\n') == std::string_view::npos) return toml_string(text);
  std::string lines;
  for (std::size_t from = 0, to = 0; to != std::string_view::npos; from = to + 1) {
    to = text.find('\n', from);
    const std::string quoted = toml_string(text.substr(from, to - from));
    lines += '\n' + quoted.substr(1, quoted.size() - 2);
  }
  return fmt::format("{0}{1}{0}", std::string(3, '"'), lines);
}

std::string toml_key(std::string_view text) {
  const bool is_bare = std::ranges::all_of(
      text, [](unsigned char c) { return c < 0x80 && (std::isalnum(c) != 0 || c == '_'); });
  return is_bare && !text.empty() ? std::string(text) : toml_string(text);
}

std::string toml_number(const std::string& text) {
  std::string_view rest = text;
  const auto take = [&](std::string_view letters, std::size_t most) {
    const std::size_t count = std::min({rest.find_first_not_of(letters), rest.size(), most});
    rest.remove_prefix(count);
    return count > 0;
  };
  // TOML's form of a number, and short enough for a double to keep it.
  constexpr std::string_view figures = "0123456789";
  take("-", 1);
  bool is_plain = (take("0", 1) || take(figures, 16)) && (!take(".", 1) || take(figures, 16));
  if (take("e", 1)) {
    take("-+", 1);
    is_plain = is_plain && take(figures, 2);
  }
  return is_plain && rest.empty() && text.size() <= 16 ? text : toml_string(text);
}

std::string toml_list(std::vector<std::string> items) {
  for (std::string& item : items) item = toml_number(item);
  return fmt::format("[{}]", fmt::join(items, ", "));
}

}  // namespace swingmap
