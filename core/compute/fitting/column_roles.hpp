#pragma once

#include "core/base/table.hpp"
#include "core/physics/models/columns.hpp"

namespace swingmap {

/// Which of a table's columns hold what, counting from 0.
struct ColumnRoles {
  std::optional<std::size_t> time;
  std::optional<std::size_t> trial;
  std::vector<VariableColumn> variables;
  /// Or else x and y of each joint, which may start with the pivot.
  std::vector<std::size_t> joints;
  bool is_guessed = false;  ///< No name said what the measured columns are.

  [[nodiscard]] std::string text(const Model& model) const;
};

/// From what the user says, or else the headings, or else the numbers. Throws InputError.
ColumnRoles roles_in(const NumberTable& table, const Model& model, const std::string& said);

}  // namespace swingmap
