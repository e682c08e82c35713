#include "core/graph/glsl.hpp"

#include <fmt/format.h>

#include <map>

namespace swingmap {
namespace {

/// A value that is used only once is written where it is used, if it is no longer than this.
constexpr std::size_t longest_inline = 44;

std::string glsl_literal(double value, Real real) {
  // Without the suffix, GLSL rounds a literal to float.
  return real == Real::float32 ? fmt::format("real({:#})", static_cast<float>(value))
                               : fmt::format("real({:.17e}LF)", value);
}

std::string glsl_operation(const Instruction& instruction, const std::vector<std::string>& texts) {
  static const std::map<Op, const char*> patterns{{Op::neg, "(-{})"},
                                                  {Op::abs, "abs({})"},
                                                  {Op::sqrt, "root({})"},
                                                  {Op::round, "roundEven({})"},
                                                  {Op::floor, "floor({})"},
                                                  {Op::lookup, "look_up({})"},
                                                  {Op::two_to, "two_to({})"},
                                                  {Op::exponent, "exponent_of({})"},
                                                  {Op::add, "({} + {})"},
                                                  {Op::sub, "({} - {})"},
                                                  {Op::mul, "({} * {})"},
                                                  {Op::div, "quotient({}, {})"},
                                                  {Op::min, "least({}, {})"},
                                                  {Op::max, "greatest({}, {})"},
                                                  {Op::if_positive, "if_positive({}, {}, {})"}};
  const auto& [a, b, c] = instruction.operands;
  return fmt::format(fmt::runtime(patterns.at(instruction.op)), texts[a], texts[b], texts[c]);
}

/// How often each value is read. It counts for more if it must have a variable: as a result, or
/// because it is read more often than it is computed.
std::vector<int> uses_in(const Program& program) {
  std::vector<int> uses(program.instructions.size());
  for (const std::uint32_t result : program.results) uses[result] += 2;
  for (std::size_t i = uses.size(); i-- > 0;) {
    const Instruction& now = program.instructions[i];
    for (std::size_t k = 0; k < now.arity && uses[i] > 0; ++k)
      uses[now.operands.at(k)] +=
          program.instructions[now.operands.at(k)].cadence == now.cadence ? 1 : 2;
  }
  return uses;
}

}  // namespace

std::string glsl_functions(const Program& program,
                           const std::function<std::string(const Instruction&)>& input) {
  const std::vector<int> uses = uses_in(program);
  std::vector<std::string> texts(uses.size());
  std::string globals;
  std::string set_up;
  // Lines come as soon as their values are known. A tangent's then run beside the state's, and do
  // not keep every stage in registers until the end. Commented code keeps its order.
  std::multimap<int, std::string> lines;
  std::vector<int> depths(uses.size());
  for (std::size_t i = 0; i < uses.size(); ++i) {
    const Instruction& now = program.instructions[i];
    for (std::size_t k = 0; k < now.arity; ++k)
      depths[i] = std::max(depths[i], depths[now.operands.at(k)]);
    if (program.comments.contains(i))
      lines.emplace(0, fmt::format("\n  // {}\n", program.comments.at(i)));
    if (uses[i] == 0) continue;
    std::string code = now.op == Op::literal ? glsl_literal(now.detail, program.arithmetic.real)
                       : now.arity == 0      ? input(now)
                                             : glsl_operation(now, texts);
    const bool is_named = program.names.contains(i);
    if (now.op == Op::literal || (uses[i] == 1 && !is_named && code.size() <= longest_inline)) {
      texts[i] = code;
      continue;
    }
    texts[i] = is_named ? program.names.at(i) : fmt::format("v{}", i);
    if (code.starts_with('(')) code = code.substr(1, code.size() - 2);
    if (now.cadence == Cadence::each_step) {
      lines.emplace(program.comments.empty() ? ++depths[i] : 0,
                    fmt::format("  real {} = {};\n", texts[i], code));
    } else {
      globals += fmt::format("real {};\n", texts[i]);
      set_up += fmt::format("  {} = {};\n", texts[i], code);
    }
  }
  std::string step;
  for (const auto& line : lines) step += line.second;
  for (std::size_t i = 0; i < program.results.size(); ++i)
    step += fmt::format("  record[{}] = {};\n", i, texts[program.results[i]]);
  return fmt::format("{}\nvoid set_up() {{\n{}}}\n\nvoid take_step() {{\n{}}}\n", globals, set_up,
                     step);
}

}  // namespace swingmap
