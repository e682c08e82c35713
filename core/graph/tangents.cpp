#include "core/graph/walk.hpp"

namespace swingmap {
namespace {

/// The slope of `x`, given those of its operands.
Expr chain_rule(const Expr& x, const Exprs& d) {
  const Exprs& a = x.operands();
  switch (x.op()) {
    case Op::literal:
    case Op::shared:
    case Op::lane:
    case Op::step:
    case Op::exact_pi:
    case Op::tiny:
    case Op::round:
    case Op::floor:
    case Op::lookup:
    case Op::two_to:
    case Op::exponent:
      break;
    case Op::wrap:
    case Op::within_turn:
      return d[0];
    case Op::argument:
    case Op::result:
      return d[0].is(0) ? d[0] : Expr::make(x.op(), d, x.detail());
    case Op::neg:
      return -d[0];
    case Op::abs:
      return if_positive(a[0], d[0], if_positive(-a[0], -d[0], 0));
    case Op::sqrt:
      return d[0] * (0.5 / x);
    case Op::add:
      return d[0] + d[1];
    case Op::sub:
      return d[0] - d[1];
    case Op::mul:
      if (a[0].identity() == a[1].identity()) return (a[0] + a[0]) * d[0];
      return a[0] * d[1] + d[0] * a[1];
    case Op::fma:
      return a[0] * d[1] + (d[0] * a[1] + d[2]);
    case Op::div:
      return (d[0] - x * d[1]) * (1 / a[1]);
    case Op::min:
      return if_positive(a[1] - a[0], d[0], d[1]);
    case Op::max:
      return if_positive(a[0] - a[1], d[0], d[1]);
    case Op::if_positive:
      return if_positive(a[0], d[1], d[2]);
    case Op::sin:
      return cos(a[0]) * d[0];
    case Op::cos:
      return -(sin(a[0]) * d[0]);
    case Op::angle_of:
      return (a[1] * d[0] - a[0] * d[1]) / (a[2] * a[2]);
    case Op::exp:
      return x * d[0];
    case Op::expm1:
      return exp(a[0]) * d[0];
    case Op::log:
      return d[0] / a[0];
    case Op::pow: {
      const Expr lower = a[1].op() == Op::literal ? Expr(a[1].detail() - 1) : a[1] - 1;
      return a[1] * pow(a[0], lower) * d[0] + x * log(abs(a[0]) + tiny()) * d[1];
    }
    case Op::small_turn:
      return d[0] + a[1] * d[2] + d[1] * a[2];
  }
  return 0;
}

}  // namespace

Exprs tangents(const Exprs& results, const Exprs& variables, const Exprs& slopes) {
  std::unordered_map<const void*, Expr> known;
  for (std::size_t i = 0; i < variables.size(); ++i) {
    // Formulas hold what a negation negates, not the negation itself.
    const bool is_negated = variables[i].op() == Op::neg;
    known[(is_negated ? -variables[i] : variables[i]).identity()] =
        is_negated ? -slopes[i] : slopes[i];
  }
  return folded<Expr>(results, chain_rule, std::move(known));
}

}  // namespace swingmap
