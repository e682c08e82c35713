#include "core/graph/javascript.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "core/graph/program.hpp"

namespace swingmap {
namespace {

std::string javascript_value(const Instruction& instruction) {
  static const std::map<Op, const char*> patterns{
      {Op::neg, "-v{}"},
      {Op::abs, "Math.abs(v{})"},
      {Op::sqrt, "Math.sqrt(v{})"},
      {Op::round, "Math.round(v{})"},
      {Op::floor, "Math.floor(v{})"},
      {Op::two_to, "2**v{}"},
      {Op::exponent, "Math.floor(Math.log2(Math.abs(v{})))"},
      {Op::sin, "Math.sin(v{})"},
      {Op::cos, "Math.cos(v{})"},
      {Op::angle_of, "Math.atan2(v{},v{})"},
      {Op::add, "v{}+v{}"},
      {Op::sub, "v{}-v{}"},
      {Op::mul, "v{}*v{}"},
      {Op::div, "v{}/v{}"},
      {Op::min, "v{0}<v{1}?v{0}:v{1}"},
      {Op::max, "v{0}>v{1}?v{0}:v{1}"},
      {Op::if_positive, "v{}>0?v{}:v{}"}};
  if (instruction.op == Op::literal) return javascript_number(instruction.detail);
  if (instruction.op == Op::lane) return fmt::format("x[{}]", instruction.input());
  const auto& [a, b, c] = instruction.operands;
  return fmt::format(fmt::runtime(patterns.at(instruction.op)), a, b, c);
}

}  // namespace

std::string javascript_number(double value) {
  if (std::isfinite(value)) return fmt::format("{}", value);
  return std::isnan(value) ? "NaN" : (value > 0 ? "Infinity" : "-Infinity");
}

std::string javascript_function(const Exprs& results) {
  const Program program({results}, {.library_sines = true});
  std::string code = "(x, y) => {\n";
  for (std::size_t i = 0; i < program.instructions.size(); ++i)
    code += fmt::format("let v{}={}\n", i, javascript_value(program.instructions[i]));
  for (std::size_t i = 0; i < program.results.size(); ++i)
    code += fmt::format("y[{}]=v{}\n", i, program.results[i]);
  return code + "}";
}

}  // namespace swingmap
