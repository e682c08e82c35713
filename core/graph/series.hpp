#pragma once

#include <cstddef>
#include <vector>

namespace swingmap {

// Coefficients in powers of x², with nearly the least error that so many terms allow. They are
// worked out in MPFR, so every machine gets the same ones.

/// Of cos(x/2), for |x| up to just past π.
std::vector<double> half_cosine_series(std::size_t terms);
/// Of 2·sin(x/2)/x, likewise.
std::vector<double> chord_series(std::size_t terms);
/// Of 2·atan(x)/x, for x up to tan(π/8).
std::vector<double> double_arc_series(std::size_t terms);

}  // namespace swingmap
