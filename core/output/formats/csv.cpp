#include "core/output/formats/csv.hpp"

#include <fmt/ranges.h>

namespace swingmap {

std::string state_columns(const Model& model) {
  std::vector<std::string_view> names;
  for (const Variable& variable : model.variables.first(model.shown_size)) {
    names.push_back(variable.name);
  }
  return fmt::format("{}", fmt::join(names, ","));
}

std::string csv_numbers(std::span<const double> numbers) {
  return fmt::format("{}", fmt::join(numbers, ","));
}

std::string csv_text(std::string_view text) {
  std::string field = text.find_first_of("=+-@\t\r") == 0 ? "\"'" : "\"";
  for (const char c : text) field.append(c == '"' ? 2 : 1, c);
  return field + '"';
}

}  // namespace swingmap
