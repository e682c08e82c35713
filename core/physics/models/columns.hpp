#pragma once

#include "core/base/heading.hpp"
#include "core/physics/models/model.hpp"

namespace swingmap {

/// A table's column that holds one of a model's variables.
struct VariableColumn {
  std::size_t variable;
  std::size_t column;
  /// What turns its numbers into SI units; empty if it names no unit.
  std::optional<double> scale = {};
};

/// "Theta_{1}" and "theta 1" are both "theta1".
std::string bare_name(std::string_view name);

/// The variables that the headings name, in the model's order. Throws InputError if two name the
/// same.
std::vector<VariableColumn> variables_in(std::span<const Heading> headings, const Model& model);

/// Throws the InputError for two columns that hold the same thing.
[[noreturn]] void refuse_twins(std::size_t first, std::size_t second, std::string_view name);

}  // namespace swingmap
