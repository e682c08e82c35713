#pragma once

#include <mpreal.h>

#include "core/base/number.hpp"

namespace swingmap {

/// Many-digit arithmetic, for places on the map. A result has its most precise operand's digits.
/// Copying into one that has been moved from crashes, as std::exchange() with an lvalue does.
using Big = mpfr::mpreal;
inline constexpr mpfr_prec_t big_bits = 1280;

inline Big big(double value) { return {value, big_bits}; }
/// The number as typed, evaluated to big_bits.
Big big(const Number& number);

/// A short spelling of `value`, decimal or as a fraction of π, that is right to within `tolerance`.
Number number_near(const Big& value, const Big& tolerance);

}  // namespace swingmap
