#include "core/graph/glsl.hpp"

#include <fmt/format.h>

#include <map>

namespace swingmap {
namespace {

std::string glsl_literal(double value, Real real) {
  // Without the suffix, GLSL rounds a literal to float.
  return real == Real::float32 ? fmt::format("real({:.9e})", static_cast<float>(value))
                               : fmt::format("real({:.17e}LF)", value);
}

std::string glsl_operation(const Instruction& instruction) {
  static const std::map<Op, const char*> patterns{{Op::neg, "-v{}"},
                                                  {Op::abs, "abs(v{})"},
                                                  {Op::sqrt, "sqrt(v{})"},
                                                  {Op::round, "roundEven(v{})"},
                                                  {Op::floor, "floor(v{})"},
                                                  {Op::lookup, "look_up(v{})"},
                                                  {Op::two_to, "two_to(v{})"},
                                                  {Op::exponent, "exponent_of(v{})"},
                                                  {Op::add, "v{} + v{}"},
                                                  {Op::sub, "v{} - v{}"},
                                                  {Op::mul, "v{} * v{}"},
                                                  {Op::div, "v{} / v{}"},
                                                  {Op::min, "min(v{}, v{})"},
                                                  {Op::max, "max(v{}, v{})"},
                                                  {Op::if_positive, "if_positive(v{}, v{}, v{})"}};
  const auto& [a, b, c] = instruction.operands;
  return fmt::format(fmt::runtime(patterns.at(instruction.op)), a, b, c);
}

}  // namespace

std::string glsl_functions(const Program& program,
                           const std::function<std::string(const Instruction&)>& input) {
  std::string globals;
  std::string set_up;
  std::string step;
  for (std::size_t i = 0; i < program.instructions.size(); ++i) {
    const Instruction& instruction = program.instructions[i];
    const std::string code = instruction.op == Op::literal
                                 ? glsl_literal(instruction.detail, program.arithmetic.real)
                             : instruction.arity == 0 ? input(instruction)
                                                      : glsl_operation(instruction);
    if (instruction.cadence == Cadence::each_step) {
      step += fmt::format("real v{} = {};\n", i, code);
    } else {
      globals += fmt::format("real v{};\n", i);
      set_up += fmt::format("  v{} = {};\n", i, code);
    }
  }
  for (std::size_t i = 0; i < program.results.size(); ++i) {
    step += fmt::format("  record[{}] = v{};\n", i, program.results[i]);
  }
  return fmt::format("{}\nvoid set_up() {{\n{}}}\n\nvoid take_step() {{\n{}}}\n", globals, set_up,
                     step);
}

}  // namespace swingmap
