#include "core/base/big.hpp"

#include <algorithm>
#include <clocale>

#include "core/base/text.hpp"

namespace swingmap {

Big::Big(const std::string& decimal, mpfr_prec_t bits) : Big(0, bits) {
  mpfr_set_str(get(), decimal.c_str(), 10, MPFR_RNDN);
}

Big::Big(const Big& other) {
  mpfr_init2(get(), other.precision());
  mpfr_set(get(), other.get(), MPFR_RNDN);
}

Big::Big(Big&& other) noexcept {
  mpfr_init2(get(), MPFR_PREC_MIN);
  mpfr_swap(get(), other.get());
}

Big& Big::operator=(const Big& other) {
  if (precision() != other.precision()) mpfr_set_prec(get(), other.precision());
  mpfr_set(get(), other.get(), MPFR_RNDN);
  return *this;
}

Big& Big::operator=(Big&& other) noexcept {
  mpfr_swap(get(), other.get());
  return *this;
}

Big& Big::operator=(double value) {
  mpfr_set_d(get(), value, MPFR_RNDN);
  return *this;
}

Big Big::pi(mpfr_prec_t bits) {
  Big result(0, bits);
  mpfr_const_pi(result.get(), MPFR_RNDN);
  return result;
}

std::string Big::text(const std::string& format) const {
  std::string text(mpfr_snprintf(nullptr, 0, format.c_str(), get()), '\0');
  mpfr_snprintf(text.data(), text.size() + 1, format.c_str(), get());
  // MPFR follows the locale, which a Python program may have set.
  return replaced(text, std::localeconv()->decimal_point, ".");
}

Big Big::of(Unary function, const Big& x) {
  Big result(0, x.precision());
  function(result.get(), x.get(), MPFR_RNDN);
  return result;
}

Big Big::of(Binary function, const Big& x, const Big& y) {
  Big result(0, std::max(x.precision(), y.precision()));
  function(result.get(), x.get(), y.get(), MPFR_RNDN);
  return result;
}

Big& Big::update(Binary function, const Big& x) {
  function(get(), get(), x.get(), MPFR_RNDN);
  return *this;
}

}  // namespace swingmap
