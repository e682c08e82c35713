#include <cmath>
#include <stdexcept>

#include "core/base/per_thread.hpp"
#include "core/graph/lanes.hpp"
#include "core/graph/portable.hpp"

namespace swingmap {
namespace {

template <class T>
T apply_operation(Op op, T a, T b, T c) {
  switch (op) {
    case Op::neg:
      return -a;
    case Op::abs:
      return std::abs(a);
    case Op::sqrt:
      return std::sqrt(a);
    case Op::round:
      return std::nearbyint(a);
    case Op::floor:
      return std::floor(a);
    case Op::two_to:
      // NOLINTNEXTLINE(bugprone-swapped-arguments): a is whole
      return std::isnan(a) ? a : std::ldexp(T{1}, static_cast<int>(a));
    case Op::exponent:
      return std::logb(a);
    case Op::add:
      return a + b;
    case Op::sub:
      return a - b;
    case Op::mul:
      return a * b;
    case Op::div:
      return a / b;
    case Op::min:
      return a < b ? a : b;
    case Op::max:
      return a > b ? a : b;
    case Op::fma:
      return portable::fma(a, b, c);
    case Op::if_positive:
      return a > 0 ? b : c;
    case Op::sin:
      return std::sin(a);
    case Op::cos:
      return std::cos(a);
    case Op::angle_of:
      return std::atan2(a, b);
    default:
      throw std::logic_error("an operation was not lowered");
  }
}

template <class T>
void interpret_as(const Program& program, const Lanes& lanes) {
  static const PerThread<std::vector<T>> kept;
  auto& space = *kept;
  const std::size_t length = program.instructions.size();
  space.resize(length + program.carried);
  T* const values = space.data();
  T* const carried = values + length;
  for (std::int64_t lane = 0; lane < lanes.count; ++lane) {
    const T* const in = static_cast<const T*>(lanes.inputs) + lane;
    for (std::size_t i = 0; i < program.carried; ++i) carried[i] = in[lanes.input_offsets[i]];
    for (std::int64_t step = 0; step < lanes.steps; ++step) {
      for (std::size_t i = 0; i < length; ++i) {
        const Instruction& now = program.instructions[i];
        if (now.op == Op::lookup) {
          values[i] = lanes.table[static_cast<std::size_t>(values[now.operands[0]])];
        } else if (now.arity > 0) {
          const auto& [a, b, c] = now.operands;
          values[i] = apply_operation(now.op, values[a], values[b], values[c]);
        } else if (now.op == Op::lane) {
          const std::size_t input = now.input();
          values[i] = input < program.carried ? carried[input] : in[lanes.input_offsets[input]];
        } else if (now.op == Op::step) {
          values[i] = static_cast<T>(step);
        } else {
          values[i] = static_cast<T>(now.op == Op::shared ? lanes.shared[now.input()] : now.detail);
        }
      }
      for (std::size_t i = 0; i < program.carried; ++i) carried[i] = values[program.results[i]];
    }
    for (std::size_t i = 0; i < program.results.size(); ++i) {
      static_cast<T*>(lanes.results)[lanes.result_offsets[i] + lane] = values[program.results[i]];
    }
  }
}

}  // namespace

void interpret(const Program& program, const Lanes& lanes) {
  if (program.arithmetic.real == Real::float32) return interpret_as<float>(program, lanes);
  interpret_as<double>(program, lanes);
}

}  // namespace swingmap
