#pragma once

#include <toml++/toml.h>

#include <string>
#include <string_view>
#include <vector>

namespace swingmap {

/// A parsed TOML file that still knows how each value was typed, and on which line.
class TomlText {
 public:
  static constexpr std::size_t most_bytes = 1 << 20;

  /// `source` names the text in messages. Throws InputError if it is not TOML, or if its `version`
  /// is past `newest_version`.
  TomlText(std::string_view text, std::string source, int newest_version);

  [[nodiscard]] const toml::table& root() const { return root_; }
  /// Such as "scene.toml, line 3".
  [[nodiscard]] std::string where(const toml::node& node) const;
  /// The same, with the column, for a place in a string's content that is counted from 1.
  [[nodiscard]] std::string where(const toml::node& node, std::size_t line,
                                  std::size_t column) const;
  /// A string's content, a bare number with all its digits, or a list joined by commas.
  [[nodiscard]] std::string text_of(const toml::node& node) const;
  [[nodiscard]] std::vector<std::string> texts_of(const toml::node& node) const;
  /// Throws InputError, with `example`, for anything else.
  [[nodiscard]] const toml::table& table_of(const toml::node& node, std::string_view example) const;

 private:
  /// Its line, from where it begins.
  [[nodiscard]] std::string_view rest_of_line(const toml::node& node) const;

  std::string source_;
  std::vector<std::string> lines_;
  toml::table root_;
};

/// `text` as a TOML string on one line, which also serves as a key.
std::string toml_string(std::string_view text);

/// The same with its lines kept as lines, if it has several.
std::string toml_lines_string(std::string_view text);
/// `text` as a key, in quotes only if it needs them.
std::string toml_key(std::string_view text);

/// Bare if it is a number of which any TOML reader would keep all the digits, or else a string.
std::string toml_number(const std::string& text);
/// An array of those.
std::string toml_list(std::vector<std::string> items);

}  // namespace swingmap
