#include "core/physics/models/columns.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace swingmap {
namespace {

std::optional<std::size_t> variable_named(const Model& model, const std::string& name) {
  const auto found = std::ranges::find(model.variables, model.name_for(name), &Variable::name);
  if (found == model.variables.end()) return std::nullopt;
  return found - model.variables.begin();
}

std::optional<std::size_t> angle_named(const Model& model, const std::string& bare) {
  for (std::size_t arm = 0; arm < model.angles.size(); ++arm) {
    if (bare == fmt::format("angle{}", arm + 1) ||
        (model.angles.size() == 1 && (bare == "angle" || bare == "theta" || bare == "θ")))
      return model.angles[arm];
  }
  return std::nullopt;
}

std::optional<VariableColumn> variable_in(const Heading& heading, std::size_t column,
                                          const Model& model) {
  if (const auto whole = variable_named(model, heading.text); whole && heading.has_unit_in_name)
    return VariableColumn{*whole, column};
  const std::string bare = bare_name(heading.name);
  std::optional<std::size_t> found = variable_named(model, heading.name);
  if (!found) found = variable_named(model, bare);
  if (!found) found = angle_named(model, bare);
  if (!found || heading.name.empty()) return std::nullopt;
  if (!heading.unit) return VariableColumn{*found, column};
  if (model.variables[*found].is_angle() && !heading.is_of(Unit::Of::angle)) return std::nullopt;
  return VariableColumn{*found, column, heading.scale()};
}

}  // namespace

std::string bare_name(std::string_view name) {
  std::string bare = lower_case(name);
  std::erase_if(bare, [](char c) { return c == '_' || c == '{' || c == '}' || c == ' '; });
  return bare;
}

std::vector<VariableColumn> variables_in(std::span<const Heading> headings, const Model& model) {
  std::vector<VariableColumn> all;
  for (std::size_t i = 0; i < headings.size(); ++i) {
    const std::optional<VariableColumn> one = variable_in(headings[i], i, model);
    if (!one) continue;
    const auto twin = std::ranges::find(all, one->variable, &VariableColumn::variable);
    if (twin != all.end()) refuse_twins(twin->column, i, model.variables[one->variable].name);
    all.push_back(*one);
  }
  std::ranges::sort(all, {}, &VariableColumn::variable);
  return all;
}

void refuse_twins(std::size_t first, std::size_t second, std::string_view name) {
  throw InputError("two columns, {} and {}, are both {}. Remove or rename one.", first + 1,
                   second + 1, in_quotes(name));
}

}  // namespace swingmap
