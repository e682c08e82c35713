#include "core/graph/exact_machine.hpp"

#include <map>
#include <stdexcept>

#include "core/base/angles.hpp"

namespace swingmap {
namespace {

void wrap_into(Big& result, const Big& angle) {
  const double size = std::abs(angle.to_double());
  if (size > 1e15) {
    mpfr_set_nan(result.get());
  } else if (size < pi) {
    mpfr_set(result.get(), angle.get(), MPFR_RNDN);
  } else {
    const Big turn = 2 * Big::pi(result.precision());
    mpfr_remainder(result.get(), angle.get(), turn.get(), MPFR_RNDN);
  }
}

}  // namespace

Big wrapped(const Big& angle) {
  Big result = angle;
  wrap_into(result, angle);
  return result;
}

ExactMachine::ExactMachine(const Program& program, mpfr_prec_t bits, std::span<const Big> shared)
    : program_(program),
      values_(program.instructions.size(), Big(0, bits)),
      partners_(values_.size()) {
  std::map<std::uint32_t, std::uint32_t> first_by_angle;
  for (std::uint32_t i = 0; i < values_.size(); ++i) {
    const Instruction& now = program.instructions[i];
    if (now.op != Op::sin && now.op != Op::cos) continue;
    const auto [first, is_first] = first_by_angle.try_emplace(now.operands[0], i);
    if (!is_first) partners_[partners_[i] = first->second] = i;
  }
  for (std::size_t i = 0; i < values_.size(); ++i) {
    const Instruction& now = program.instructions[i];
    if (now.op == Op::shared) {
      mpfr_set(values_[i].get(), shared[now.input()].get(), MPFR_RNDN);
    } else if (now.cadence == Cadence::once) {
      execute(i);
    }
  }
}

void ExactMachine::step(std::span<Big> lane) {
  for (std::size_t i = 0; i < values_.size(); ++i) {
    const Instruction& now = program_.instructions[i];
    if (now.op == Op::lane) {
      values_[i] = lane[now.input()];  // With all its digits.
    } else if (now.cadence != Cadence::once) {
      execute(i);
    }
  }
  for (std::size_t i = 0; i < program_.carried; ++i) lane[i] = result(i);
  ++steps_;
}

void ExactMachine::execute(std::size_t place) {
  const Instruction& now = program_.instructions[place];
  const auto operand = [&](std::size_t i) { return values_[now.operands[i]].get(); };
  const auto set = [&](auto function, auto... arguments) {
    function(values_[place].get(), arguments..., MPFR_RNDN);
  };
  const auto choose = [&](bool test, std::size_t then, std::size_t otherwise) {
    set(mpfr_set, operand(test ? then : otherwise));
  };
  switch (now.op) {
    case Op::literal:
      return set(mpfr_set_d, now.detail);
    case Op::step:
      return set(mpfr_set_si, steps_);
    case Op::exact_pi:
      return set(mpfr_const_pi);
    case Op::tiny:
      return set(mpfr_set_si_2exp, 1, -2000);
    case Op::neg:
      return set(mpfr_neg, operand(0));
    case Op::abs:
      return set(mpfr_abs, operand(0));
    case Op::sqrt:
      return set(mpfr_sqrt, operand(0));
    case Op::round:
      return set(mpfr_rint, operand(0));
    case Op::floor:
      return set(mpfr_rint_floor, operand(0));
    case Op::add:
      return set(mpfr_add, operand(0), operand(1));
    case Op::sub:
      return set(mpfr_sub, operand(0), operand(1));
    case Op::mul:
      return set(mpfr_mul, operand(0), operand(1));
    case Op::div:
      return set(mpfr_div, operand(0), operand(1));
    case Op::angle_of:
      return set(mpfr_atan2, operand(0), operand(1));
    case Op::exp:
      return set(mpfr_exp, operand(0));
    case Op::expm1:
      return set(mpfr_expm1, operand(0));
    case Op::log:
      return set(mpfr_log, operand(0));
    case Op::pow:
      return set(mpfr_pow, operand(0), operand(1));
    case Op::min:
      return choose(mpfr_less_p(operand(0), operand(1)) != 0, 0, 1);
    case Op::max:
      return choose(mpfr_greater_p(operand(0), operand(1)) != 0, 0, 1);
    case Op::if_positive:
      return choose(values_[now.operands[0]] > 0, 1, 2);
    case Op::wrap:
      return wrap_into(values_[place], values_[now.operands[0]]);
    case Op::sin:
    case Op::cos:
      break;
    default:
      throw std::logic_error("an operation was not lowered");
  }
  const std::size_t partner = partners_[place];
  if (partner != 0 && partner < place) return;
  Big spare(0, partner == 0 ? values_[place].precision() : MPFR_PREC_MIN);
  mpfr_ptr own = values_[place].get();
  mpfr_ptr other = (partner == 0 ? spare : values_[partner]).get();
  if (std::abs(values_[now.operands[0]].to_double()) > 1e15) {
    mpfr_set_nan(own);  // See wrapped().
    mpfr_set_nan(other);
  } else {
    const bool is_sine = now.op == Op::sin;
    mpfr_sin_cos(is_sine ? own : other, is_sine ? other : own, operand(0), MPFR_RNDN);
  }
}

}  // namespace swingmap
