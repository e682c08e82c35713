#pragma once

#include "core/base/toml_text.hpp"
#include "core/physics/systems/system_text.hpp"

namespace swingmap {

/// The [system] table of a scene file.
class SystemTable {
 public:
  /// The file must outlive it. Throws InputError for keys or values that don't belong.
  SystemTable(const TomlText& file, const toml::node& table);

  [[nodiscard]] const SystemText& text() const { return text_; }
  /// The error's message, with its place in the file.
  [[nodiscard]] std::string placed(const SystemError& error) const;

 private:
  void read_entries(SystemText::Part part, const toml::node& node);

  const TomlText& file_;
  const toml::node& table_;
  SystemText text_;
  /// For each part, the one value that holds it, or one for each of its lines.
  std::array<std::vector<const toml::node*>, SystemText::count> origins_;
};

std::string system_table_of(const SystemText& text);

}  // namespace swingmap
