#include "core/graph/expr.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <numbers>

namespace swingmap {

struct Expr::Node {
  Node(Op its_op, Exprs its_operands, double its_detail, std::size_t its_depth)
      : op(its_op), operands(std::move(its_operands)), detail(its_detail), depth(its_depth) {}
  Node(const Node&) = delete;
  Node& operator=(const Node&) = delete;

  /// The first node to die lets go of all the others, since a deep graph would overflow the stack
  /// if each let go of the next.
  ~Node() {
    thread_local Exprs* orphans = nullptr;
    if (orphans != nullptr) {
      std::ranges::move(operands, std::back_inserter(*orphans));
      return;
    }
    orphans = &operands;
    while (!operands.empty()) {
      const Expr last = std::move(operands.back());
      operands.pop_back();
    }
    orphans = nullptr;
  }

  Op op;
  std::vector<Expr> operands;
  double detail;
  std::size_t depth;
};

Expr::Expr(double literal) : Expr(make(Op::literal, {}, literal)) {}

Expr::Expr(const Expr& other) = default;
Expr::~Expr() = default;

Expr& Expr::operator=(Expr other) noexcept {
  node_.swap(other.node_);
  return *this;
}

Expr Expr::make(Op op, std::vector<Expr> operands, double detail) {
  constexpr std::size_t depth_of_a_series = 16;
  std::size_t depth = 0;
  for (const Expr& operand : operands) depth = std::max(depth, operand.depth());
  depth += op >= Op::sin && op <= Op::pow ? depth_of_a_series : 1;
  return Expr(std::make_shared<const Node>(op, std::move(operands), detail, depth));
}

Op Expr::op() const { return node_->op; }
const std::vector<Expr>& Expr::operands() const { return node_->operands; }
double Expr::detail() const { return node_->detail; }
std::size_t Expr::depth() const { return node_->depth; }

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

Expr whole_power(const Expr& base, int power) {
  if (power < 0) return 1 / whole_power(base, -power);
  if (power < 2) return power == 0 ? 1 : base;
  const Expr root = whole_power(base, power / 2);
  return power % 2 == 0 ? root * root : root * root * base;
}

Exprs joined(Exprs first, const Exprs& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace swingmap
