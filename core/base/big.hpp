#pragma once

#include <mpfr.h>

#include <compare>
#include <string>
#include <type_traits>

#include "core/base/number.hpp"

namespace swingmap {

/// Many-digit arithmetic, for places on the map: an MPFR number, rounded to nearest. A result has
/// its most precise operand's digits, and a copy its original's. `+=` and its kin keep their own.
class Big {
 public:
  Big() : Big(0) {}
  template <class Plain, class = std::enable_if_t<std::is_arithmetic_v<Plain>>>
  Big(Plain value, mpfr_prec_t bits = mpfr_get_default_prec()) {
    mpfr_init2(get(), bits);
    if constexpr (std::is_same_v<Plain, long double>) {
      mpfr_set_ld(get(), value, MPFR_RNDN);
    } else {
      mpfr_set_d(get(), static_cast<double>(value), MPFR_RNDN);
    }
  }
  Big(const std::string& decimal, mpfr_prec_t bits);
  Big(const Big& other);
  Big(Big&& other) noexcept;
  Big& operator=(const Big& other);
  Big& operator=(Big&& other) noexcept;
  /// Keeps the precision.
  Big& operator=(double value);
  ~Big() { mpfr_clear(get()); }

  static Big pi(mpfr_prec_t bits);

  [[nodiscard]] mpfr_ptr get() { return &value_; }
  [[nodiscard]] mpfr_srcptr get() const { return &value_; }
  [[nodiscard]] mpfr_prec_t precision() const { return mpfr_get_prec(get()); }
  void round_to(mpfr_prec_t bits) { mpfr_prec_round(get(), bits, MPFR_RNDN); }

  [[nodiscard]] double to_double() const { return mpfr_get_d(get(), MPFR_RNDN); }
  /// `format` is mpfr_printf's, such as "%.30RNg".
  [[nodiscard]] std::string text(const std::string& format) const;

  Big& operator+=(const Big& x) { return update(mpfr_add, x); }
  Big& operator-=(const Big& x) { return update(mpfr_sub, x); }
  Big& operator*=(const Big& x) { return update(mpfr_mul, x); }
  Big& operator/=(const Big& x) { return update(mpfr_div, x); }

  // As friends, these are found only for a Big, and never turn a double into one.
  friend bool operator==(const Big& x, const Big& y) { return mpfr_equal_p(x.get(), y.get()) != 0; }
  friend std::partial_ordering operator<=>(const Big& x, const Big& y) {
    if (mpfr_unordered_p(x.get(), y.get()) != 0) return std::partial_ordering::unordered;
    return mpfr_cmp(x.get(), y.get()) <=> 0;
  }
  friend bool isnan(const Big& x) { return mpfr_nan_p(x.get()) != 0; }
  friend bool isinf(const Big& x) { return mpfr_inf_p(x.get()) != 0; }
  friend bool isfinite(const Big& x) { return mpfr_number_p(x.get()) != 0; }

  friend Big operator-(const Big& x) { return of(mpfr_neg, x); }
  friend Big abs(const Big& x) { return of(mpfr_abs, x); }
  friend Big floor(const Big& x) { return of(mpfr_rint_floor, x); }
  friend Big ceil(const Big& x) { return of(mpfr_rint_ceil, x); }
  friend Big round(const Big& x) { return of(mpfr_rint_round, x); }
  friend Big sqrt(const Big& x) { return of(mpfr_sqrt, x); }
  friend Big exp(const Big& x) { return of(mpfr_exp, x); }
  friend Big log(const Big& x) { return of(mpfr_log, x); }
  friend Big log10(const Big& x) { return of(mpfr_log10, x); }
  friend Big sin(const Big& x) { return of(mpfr_sin, x); }
  friend Big cos(const Big& x) { return of(mpfr_cos, x); }
  friend Big tan(const Big& x) { return of(mpfr_tan, x); }
  friend Big asin(const Big& x) { return of(mpfr_asin, x); }
  friend Big acos(const Big& x) { return of(mpfr_acos, x); }
  friend Big atan(const Big& x) { return of(mpfr_atan, x); }
  friend Big sinh(const Big& x) { return of(mpfr_sinh, x); }
  friend Big cosh(const Big& x) { return of(mpfr_cosh, x); }
  friend Big tanh(const Big& x) { return of(mpfr_tanh, x); }

  friend Big operator+(const Big& x, const Big& y) { return of(mpfr_add, x, y); }
  friend Big operator-(const Big& x, const Big& y) { return of(mpfr_sub, x, y); }
  friend Big operator*(const Big& x, const Big& y) { return of(mpfr_mul, x, y); }
  friend Big operator/(const Big& x, const Big& y) { return of(mpfr_div, x, y); }
  friend Big pow(const Big& x, const Big& y) { return of(mpfr_pow, x, y); }
  friend Big atan2(const Big& y, const Big& x) { return of(mpfr_atan2, y, x); }
  friend Big hypot(const Big& x, const Big& y) { return of(mpfr_hypot, x, y); }
  friend Big remainder(const Big& x, const Big& y) { return of(mpfr_remainder, x, y); }
  friend Big min(const Big& x, const Big& y) { return of(mpfr_min, x, y); }
  friend Big max(const Big& x, const Big& y) { return of(mpfr_max, x, y); }

 private:
  using Unary = int (*)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
  using Binary = int (*)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);

  static Big of(Unary function, const Big& x);
  static Big of(Binary function, const Big& x, const Big& y);
  Big& update(Binary function, const Big& x);

  std::remove_pointer_t<mpfr_ptr> value_;
};

inline constexpr mpfr_prec_t big_bits = 1280;

inline Big big(double value) { return {value, big_bits}; }
/// The number as typed, evaluated to big_bits.
Big big(const Number& number);

/// A short spelling of `value`, decimal or as a fraction of π, that is right to within `tolerance`.
Number number_near(const Big& value, const Big& tolerance);

}  // namespace swingmap
