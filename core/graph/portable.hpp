#pragma once

// For what the host adds to a map. The C library's last digit differs between systems, whereas
// these use IEEE operations alone.

#include <cmath>

namespace swingmap::portable {

/// Off by under 3.5 units in the last place of 1, and by 1.11 more for each turn in the angle.
double sin(double angle);
double cos(double angle);
/// Off by under 3 units in the last place.
double log(double x);
double exp(double x);

#ifdef __MINGW64__
template <class T>
[[gnu::target("fma")]] T processors_fma(T a, T b, T c) {
  return std::fma(a, b, c);
}
#endif

/// a·b + c, rounded once. MinGW's library rounds more often, so there the processor does it.
template <class T>
T fma(T a, T b, T c) {
#ifdef __MINGW64__
  if (__builtin_cpu_supports("fma")) return processors_fma(a, b, c);
#endif
  return std::fma(a, b, c);
}

}  // namespace swingmap::portable
