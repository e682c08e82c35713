#include "core/graph/portable.hpp"

#include "core/graph/series.hpp"

namespace swingmap::portable {

double sin(double angle) { return by_half_angle(in_one_turn(angle), Sines::full).sin; }

double cos(double angle) { return by_half_angle(in_one_turn(angle), Sines::full).cos; }

double log(double x) {
  if (!(x > 0) || std::isinf(x)) return std::log(x);
  int doublings = 0;
  std::frexp(x * (1 / std::numbers::sqrt2), &doublings);
  return doublings * std::numbers::ln2 + log_near_one(std::ldexp(x, -doublings), 21);
}

double exp(double x) {
  if (!(std::abs(x) < 750)) return std::exp(x);
  const double doublings = std::nearbyint(x / std::numbers::ln2);
  // ln 2 in two parts, the first with so few digits that its multiples are exact (Cody and Waite).
  const double rest = x - doublings * 0x1.62e42feep-1 - doublings * 0x1.a39ef35793c76p-33;
  double sum = 1;
  for (int power = 14; power > 0; --power) sum = 1 + sum * rest / power;
  return std::ldexp(sum, static_cast<int>(doublings));
}

}  // namespace swingmap::portable
