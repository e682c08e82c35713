#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/physics/models/model.hpp"

namespace swingmap {

/// The names of a model's state, joined by commas.
std::string state_columns(const Model& model);

/// Numbers joined by commas, each with every digit that a double needs.
std::string csv_numbers(std::span<const double> numbers);

/// A user's text as one field, which a spreadsheet will not take for a formula.
std::string csv_text(std::string_view text);

}  // namespace swingmap
