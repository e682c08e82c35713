#pragma once

#include <array>
#include <utility>

#include "core/math/big.hpp"
#include "core/math/trig.hpp"

namespace swingmap {

/// The number type of full-precision runs: MPFR at the calling thread's working precision. Unlike
/// Big it never allocates, which a step's hundreds of temporaries would spend half their time on.
class Wide {
 public:
  /// Sets the working precision, up to big_bits, for as long as it lives.
  class Precision {
   public:
    explicit Precision(mpfr_prec_t bits)
        : before_(std::exchange(working_bits, std::min(bits, big_bits))) {}
    ~Precision() { working_bits = before_; }
    Precision(const Precision&) = delete;
    Precision& operator=(const Precision&) = delete;

   private:
    mpfr_prec_t before_;
  };

  Wide() { reset(working_bits); }
  explicit Wide(double value) : Wide() { mpfr_set_d(&number_, value, MPFR_RNDN); }
  explicit Wide(const Big& value) : Wide() { mpfr_set(&number_, value.mpfr_srcptr(), MPFR_RNDN); }
  Wide(const Wide& other) { *this = other; }
  Wide& operator=(const Wide& other) {
    if (this == &other) return *this;
    reset(mpfr_get_prec(&other.number_));
    mpfr_set(&number_, &other.number_, MPFR_RNDN);
    return *this;
  }
  ~Wide() = default;

  static Wide speck() { return Wide(1e-300) * Wide(1e-300); }
  static Wide half_turn() { return made_by(mpfr_const_pi); }
  [[nodiscard]] double to_double() const { return mpfr_get_d(&number_, MPFR_RNDN); }
  [[nodiscard]] Big to_big() const { return {&number_}; }

  friend Wide operator-(const Wide& a) { return made_by(mpfr_neg, a); }
  friend Wide operator+(const Wide& a, const Wide& b) { return made_by(mpfr_add, a, b); }
  friend Wide operator-(const Wide& a, const Wide& b) { return made_by(mpfr_sub, a, b); }
  friend Wide operator*(const Wide& a, const Wide& b) { return made_by(mpfr_mul, a, b); }
  friend Wide operator/(const Wide& a, const Wide& b) { return made_by(mpfr_div, a, b); }
  friend Wide magnitude(const Wide& a) { return made_by(mpfr_abs, a); }
  friend Wide root(const Wide& a) { return made_by(mpfr_sqrt, a); }
  friend Wide angle_of(const Wide& sin, const Wide& cos, const Wide& /*length*/) {
    return made_by(mpfr_atan2, sin, cos);
  }
  friend Wide rounded(const Wide& a) { return made_by(mpfr_rint, a); }
  friend Wide larger(const Wide& a, const Wide& b) { return made_by(mpfr_max, a, b); }
  friend Wide smaller(const Wide& a, const Wide& b) { return made_by(mpfr_min, a, b); }
  friend Wide if_positive(const Wide& test, const Wide& then, const Wide& otherwise) {
    return mpfr_nan_p(&test.number_) == 0 && mpfr_sgn(&test.number_) > 0 ? then : otherwise;
  }

  /// NaN for a run that has blown up, whose sines would take MPFR for ever.
  friend Wide wrapped(const Wide& angle) {
    const double size = std::abs(angle.to_double());
    if (size < pi) return angle;
    if (size > 1e15) return Wide(std::nan(""));
    const Wide turn = half_turn() + half_turn();
    return angle - rounded(angle / turn) * turn;
  }

  friend SinCos<Wide> sin_cos(const Wide& angle);

 private:
  template <class Operation, class... Operands>
  static Wide made_by(Operation operation, const Operands&... operands) {
    Wide result;
    operation(&result.number_, &operands.number_..., MPFR_RNDN);
    return result;
  }

  void reset(mpfr_prec_t bits) {
    mpfr_custom_init_set(&number_, MPFR_ZERO_KIND, 0, bits, limbs_.data());
  }

  static inline thread_local mpfr_prec_t working_bits = big_bits;
  __mpfr_struct number_;
  std::array<mp_limb_t, big_bits / GMP_NUMB_BITS> limbs_;
};

inline SinCos<Wide> sin_cos(const Wide& angle) {
  SinCos<Wide> both;
  mpfr_sin_cos(&both.sin.number_, &both.cos.number_, &angle.number_, MPFR_RNDN);
  return both;
}

}  // namespace swingmap
