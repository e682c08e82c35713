#pragma once

#include <type_traits>
#include <utility>

#include "core/math/expression.hpp"

namespace swingmap {

/// A number that records what is done to it. Running the C++ maths on it yields the same maths as
/// GLSL, at the precision of S.
template <class S>
class Traced {
 public:
  using Scalar = S;

  Traced() = default;
  explicit Traced(double constant)
      : node_(Expression::literal(constant, std::is_same_v<S, float>)) {}
  explicit Traced(Expression::Pointer node) : node_(std::move(node)) {}

  [[nodiscard]] const Expression::Pointer& node() const { return node_; }

  friend Traced operator-(const Traced& a) { return apply("-{}", a); }
  friend Traced operator+(const Traced& a, const Traced& b) { return apply("{} + {}", a, b); }
  friend Traced operator-(const Traced& a, const Traced& b) { return apply("{} - {}", a, b); }
  friend Traced operator*(const Traced& a, const Traced& b) { return apply("{} * {}", a, b); }
  friend Traced operator/(const Traced& a, const Traced& b) { return apply("{} / {}", a, b); }
  friend Traced magnitude(const Traced& a) { return apply("abs({})", a); }
  friend Traced root(const Traced& a) { return apply("sqrt({})", a); }
  friend Traced rounded(const Traced& a) { return apply("roundEven({})", a); }
  friend Traced larger(const Traced& a, const Traced& b) { return apply("max({}, {})", a, b); }
  friend Traced smaller(const Traced& a, const Traced& b) { return apply("min({}, {})", a, b); }
  friend Traced if_positive(const Traced& test, const Traced& then, const Traced& otherwise) {
    return apply("if_positive({}, {}, {})", test, then, otherwise);
  }

 private:
  template <class... Operands>
  static Traced apply(const char* pattern, const Operands&... operands) {
    return Traced(Expression::apply(pattern, {operands.node_...}));
  }

  Expression::Pointer node_;
};

}  // namespace swingmap
