#pragma once

#include <string>
#include <vector>

#include "core/base/big.hpp"
#include "core/scene/scene.hpp"

namespace swingmap {

struct Tick {
  float share;  ///< 0 at the low end of the axis, 1 at the high end.
  std::string label;
};

inline bool is_in_degrees(const Variable& variable, AngleUnit unit) {
  return unit == AngleUnit::degrees &&
         (variable.is_angle() ||
          (variable.quantity == Quantity::speed && variable.unit == "rad/s"));
}
/// The unit that its values are shown in.
std::string_view shown_unit(const Variable& variable, AngleUnit unit);
/// What a variable's values are multiplied by when they are shown.
double shown_per_unit(const Variable& variable, AngleUnit unit);

/// The least of 1, 2 or 5 times a power of ten that reaches `least`.
double round_spacing(double least);

/// About `wanted` round numbers, or powers of ten on a log scale.
std::vector<Tick> plain_ticks(double low, double high, double wanted, bool log = false);

struct AxisTicks {
  std::vector<Tick> ticks;
  /// Such as "θ₁ (rad)". In a narrow view the ticks are offsets, and it is "θ₁ − 2.20001 (rad)".
  std::string title;
};

AxisTicks axis_ticks(const Variable& variable, AngleUnit unit, const Big& centre, double span,
                     double wanted);

/// A value with its unit, to about `resolution` (in the variable's own unit).
std::string with_unit(const Variable& variable, AngleUnit unit, const Big& value,
                      double resolution);
/// For a field that can be edited, with no needless digits. An angle in degrees has its sign.
std::string as_editable(const Variable& variable, AngleUnit unit, const Number& value,
                        double resolution);
/// Reads such a field. An angle that names no unit and no π is in `unit`. Throws InputError.
Number as_entered(const Variable& variable, AngleUnit unit, const std::string& text);
/// The same as with_unit() for an offset, to a few digits and with its sign.
std::string offset_with_unit(const Variable& variable, AngleUnit unit, double offset);
/// A long number with an ellipsis for its middle, and `kept` characters on each side.
std::string abridged(const std::string& number, std::size_t kept = 8);
/// To `digits` significant digits, with a true minus sign and a short exponent.
std::string short_number(double value, int digits = 4);

/// Such as "θ₁ (rad)"; with no unit, just the label.
std::string titled(std::string_view label, std::string_view unit);

}  // namespace swingmap
