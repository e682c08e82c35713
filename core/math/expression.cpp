#include "core/math/expression.hpp"

#include <fmt/args.h>
#include <fmt/format.h>

#include <algorithm>

namespace swingmap {

Expression::Pointer Expression::input(std::string name, bool per_step) {
  return std::make_shared<Expression>(Expression{std::move(name), {}, per_step});
}

Expression::Pointer Expression::literal(double value, bool single) {
  // Without the suffix, GLSL rounds a literal to float.
  return input(single ? fmt::format("real({:.9e})", static_cast<float>(value))
                      : fmt::format("real({:.17e}LF)", value),
               false);
}

Expression::Pointer Expression::apply(std::string pattern, std::vector<Pointer> operands) {
  const bool per_step = std::any_of(operands.begin(), operands.end(),
                                    [](const Pointer& operand) { return operand->per_step; });
  return std::make_shared<Expression>(
      Expression{std::move(pattern), std::move(operands), per_step});
}

const std::string& Listing::name_of(const Expression::Pointer& expression) {
  if (const auto known = name_by_node_.find(expression); known != name_by_node_.end()) {
    return known->second;
  }
  fmt::dynamic_format_arg_store<fmt::format_context> operands;
  for (const Expression::Pointer& operand : expression->operands) {
    operands.push_back(name_of(operand));
  }
  const std::string code = fmt::vformat(expression->pattern, operands);
  const auto [entry, is_new] =
      name_by_code_.try_emplace(code, fmt::format("v{}", name_by_code_.size()));
  const std::string& name = entry->second;
  if (is_new && expression->per_step) {
    step += fmt::format("  real {} = {};\n", name, code);
  } else if (is_new) {
    globals += fmt::format("real {};\n", name);
    set_up += fmt::format("  {} = {};\n", name, code);
  }
  return name_by_node_[expression] = name;
}

}  // namespace swingmap
