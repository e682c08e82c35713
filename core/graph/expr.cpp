#include "core/graph/expr.hpp"

#include <atomic>
#include <cmath>
#include <numbers>

#include "core/graph/series.hpp"

namespace swingmap {

struct Expr::Node {
  Op op;
  std::vector<Expr> operands;
  double detail;
};

Expr::Expr(double literal) : Expr(make(Op::literal, {}, literal)) {}

Expr Expr::make(Op op, std::vector<Expr> operands, double detail) {
  return Expr(std::make_shared<const Node>(Node{op, std::move(operands), detail}));
}

Op Expr::op() const { return node_->op; }
const std::vector<Expr>& Expr::operands() const { return node_->operands; }
double Expr::detail() const { return node_->detail; }

// Negations move outward through products until a sum absorbs them, so that few are ever computed.

Expr Expr::negated(const Expr& a) {
  if (a.op() == Op::literal) return 0 - a.detail();
  return a.op() == Op::neg ? a.operands()[0] : make(Op::neg, {a});
}

Expr Expr::sum(const Expr& a, const Expr& b) {
  if (a.is(0)) return b;
  if (b.is(0)) return a;
  if (a.op() == Op::neg && b.op() == Op::neg) return -(-a + -b);
  if (a.op() == Op::neg) return make(Op::sub, {b, -a});
  return b.op() == Op::neg ? make(Op::sub, {a, -b}) : make(Op::add, {a, b});
}

Expr Expr::product(Op op, const Expr& a, const Expr& b) {
  if (a.is(0) || b.is(1)) return a;
  if (op == Op::mul && (b.is(0) || a.is(1))) return b;
  if (a.op() == Op::neg) return -product(op, -a, b);
  return b.op() == Op::neg ? -product(op, a, -b) : make(op, {a, b});
}

Exprs inputs(Op kind, std::size_t first, std::size_t count) {
  Exprs all;
  for (std::size_t i = first; i < first + count; ++i) {
    all.push_back(Expr::make(kind, {}, static_cast<double>(i)));
  }
  return all;
}

Exprs slice(const Exprs& all, std::size_t first, std::size_t count) {
  const auto from = all.begin() + static_cast<std::ptrdiff_t>(first);
  return {from, from + static_cast<std::ptrdiff_t>(count)};
}

Exprs as_subroutine(const Exprs& arguments, const std::function<Exprs(const Exprs&)>& body) {
  static std::atomic<std::uint32_t> calls = 0;
  const auto marked = [call = ++calls](Op bound, Exprs all) {
    for (Expr& x : all) {
      if (x.op() == Op::literal) continue;
      x = x.op() == Op::neg ? -Expr::make(bound, {-x}, call) : Expr::make(bound, {x}, call);
    }
    return all;
  };
  return marked(Op::result, body(marked(Op::argument, arguments)));
}

Expr logarithm(const Expr& x) {
  // The graph can't see a number's bits, so its exponent is found by halving.
  Expr near_one = x;
  Expr doublings;
  for (int power = 64; power > 0; power /= 2) {
    const double factor = std::ldexp(1.0, power);
    const double limit = std::ldexp(std::numbers::sqrt2, power - 1);
    const auto by_size = [&](double if_over, double if_under, double otherwise) {
      return if_positive(near_one - limit, if_over,
                         if_positive(1 / limit - near_one, if_under, otherwise));
    };
    doublings = doublings + by_size(power, -power, 0);
    near_one = near_one * by_size(1 / factor, factor, 1);
  }
  return doublings * std::numbers::ln2 + log_near_one(near_one, 7);
}

Exprs joined(Exprs first, const Exprs& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace swingmap
