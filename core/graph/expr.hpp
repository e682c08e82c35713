#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

namespace swingmap {

enum class Op : std::uint8_t {
  // Leaves.
  literal,
  shared,  ///< An input that is the same in every lane.
  lane,    ///< An input of which each lane has its own.
  step,    ///< How many steps this call has taken.
  // IEEE operations, which give the same bits everywhere.
  neg,
  abs,
  sqrt,
  round,
  floor,
  add,
  sub,
  mul,
  div,
  min,
  max,
  fma,
  if_positive,
  lookup,
  two_to,    ///< 2 to a whole power, which must give a normal number.
  exponent,  ///< The floor of the binary logarithm of a normal number's size.

  // What lowering.hpp spells out for each kind of arithmetic.
  exact_pi,
  tiny,
  sin,
  cos,
  wrap,
  within_turn,
  angle_of,
  exp,
  expm1,
  log,
  pow,
  small_turn,
  // The bounds of a subroutine. They change no value, and no program holds them.
  argument,
  result,
};

/// A number that records what is done to it: one node of the graph from which all stepping code
/// comes. It has no comparisons, so nothing branches. Adding 0 and multiplying by 0 or 1 record
/// nothing, which keeps derivatives and unused terms free.
class Expr {
 public:
  static constexpr std::size_t most_operands = 3;

  Expr(double literal = 0);  // NOLINT(google-explicit-constructor): formulas mix in plain numbers
  // Inlined, counting the owners would be most of the code that builds graphs.
  Expr(const Expr& other);
  Expr(Expr&& other) noexcept = default;
  Expr& operator=(Expr other) noexcept;
  ~Expr();

  /// Applies `op` just as given. `detail` is an input's index, a turn's bound or a call's number.
  static Expr make(Op op, std::vector<Expr> operands = {}, double detail = 0);

  [[nodiscard]] Op op() const;
  [[nodiscard]] const std::vector<Expr>& operands() const;
  /// A literal's value, or the `detail` that it was made with.
  [[nodiscard]] double detail() const;
  /// About how many IEEE operations lie on the longest path to it.
  [[nodiscard]] std::size_t depth() const;
  [[nodiscard]] bool is(double literal) const { return op() == Op::literal && detail() == literal; }
  /// The same for copies of one node, and for nothing else.
  [[nodiscard]] const void* identity() const { return node_.get(); }

  friend Expr operator-(const Expr& a) { return negated(a); }
  friend Expr operator+(const Expr& a, const Expr& b) { return sum(a, b); }
  friend Expr operator-(const Expr& a, const Expr& b) { return sum(a, negated(b)); }
  friend Expr operator*(const Expr& a, const Expr& b) { return product(Op::mul, a, b); }
  friend Expr operator/(const Expr& a, const Expr& b) { return product(Op::div, a, b); }
  friend Expr abs(const Expr& a) { return make(Op::abs, {a}); }
  friend Expr sqrt(const Expr& a) { return make(Op::sqrt, {a}); }
  /// To the nearest whole number, ties to even.
  friend Expr round(const Expr& a) { return make(Op::round, {a}); }
  friend Expr floor(const Expr& a) { return make(Op::floor, {a}); }
  /// These give `b` if either is NaN.
  friend Expr min(const Expr& a, const Expr& b) { return make(Op::min, {a, b}); }
  friend Expr max(const Expr& a, const Expr& b) { return make(Op::max, {a, b}); }
  /// `otherwise` is also the answer when `test` is NaN.
  friend Expr if_positive(const Expr& test, const Expr& then, const Expr& otherwise) {
    return then.is(0) && otherwise.is(0) ? then : make(Op::if_positive, {test, then, otherwise});
  }
  friend Expr sin(const Expr& angle) { return make(Op::sin, {angle}); }
  friend Expr cos(const Expr& angle) { return make(Op::cos, {angle}); }
  /// The same direction as an angle in [−π, π], give or take rounding.
  friend Expr wrapped(const Expr& angle) { return make(Op::wrap, {angle}); }
  /// The angle in [−π, π] whose sine and cosine are in this ratio; `length` is their hypotenuse.
  friend Expr angle_of(const Expr& rise, const Expr& run, const Expr& length) {
    return make(Op::angle_of, {rise, run, length});
  }

  friend Expr exp(const Expr& x) { return make(Op::exp, {x}); }
  /// exp(x) − 1, with all its digits near 0.
  friend Expr expm1(const Expr& x) { return make(Op::expm1, {x}); }
  friend Expr log(const Expr& x) { return make(Op::log, {x}); }
  /// NaN for a negative base, unless the power is whole.
  friend Expr pow(const Expr& base, const Expr& power) { return make(Op::pow, {base, power}); }

 private:
  struct Node;
  explicit Expr(std::shared_ptr<const Node> node) : node_(std::move(node)) {}
  static Expr negated(const Expr& a);
  static Expr sum(const Expr& a, const Expr& b);
  static Expr product(Op op, const Expr& a, const Expr& b);

  std::shared_ptr<const Node> node_;
};

using Exprs = std::vector<Expr>;

/// Inputs `first` to `first + count − 1` of one kind, Op::shared or Op::lane.
Exprs inputs(Op kind, std::size_t first, std::size_t count);
Exprs slice(const Exprs& all, std::size_t first, std::size_t count);
Exprs joined(Exprs first, const Exprs& second);

/// An entry of the one table of floats that a call is given, which has at least `size` of them.
/// The index is a whole number; one outside the table gives the nearest end, and NaN the first.
inline Expr look_up(const Expr& index, std::size_t size) {
  return Expr::make(Op::lookup, {min(max(index, 0), static_cast<double>(size - 1))});
}

/// By repeated squaring.
Expr whole_power(const Expr& base, int power);
/// 1, −1, or 0 for 0.
inline Expr sign(const Expr& x) { return if_positive(x, 1, if_positive(-x, -1, 0)); }

/// π to the precision of whatever runs the graph.
inline Expr exact_pi() { return Expr::make(Op::exact_pi); }
/// A positive number whose reciprocal is finite, but that is lost beside any ordinary one.
inline Expr tiny() { return Expr::make(Op::tiny); }
/// The angle itself, with a promise that it lies in [−π, π], which makes its sine cheaper.
inline Expr within_turn(const Expr& angle) { return Expr::make(Op::within_turn, {angle}); }

/// The largest turn, in radians, at which turned() changes a step by no more than its rounding.
inline constexpr double small_turn = 0.125;
/// angle + h·ω, with a promise that |h·ω| ≤ `bound` ≤ small_turn. Its sine and cosine then come
/// from those of `angle`, which is far cheaper than starting again.
inline Expr turned(const Expr& angle, const Expr& h, const Expr& omega, double bound) {
  return Expr::make(Op::small_turn, {angle, h, omega}, bound);
}

/// `body(arguments)`, with a hint that the graph holds many copies of it. Machine code then has one
/// copy and calls it, so that a long step still fits the processor's cache of instructions.
Exprs as_subroutine(const Exprs& arguments, const std::function<Exprs(const Exprs&)>& body);

/// The derivative of each result along the direction in which `variables` change at `slopes`.
Exprs tangents(const Exprs& results, const Exprs& variables, const Exprs& slopes);

}  // namespace swingmap
