#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace swingmap {

/// A unit, such as ms or deg/s.
struct Unit {
  enum class Of { time, length, angle, mass, pixels };

  Of of;
  double size = 1;   ///< In seconds, metres, radians and kilograms.
  int per_time = 0;  ///< 1 for a speed, and 2 for an acceleration.

  bool operator==(const Unit&) const = default;
};

/// In any case, and perhaps in brackets. Empty if it is none that a pendulum is measured in.
std::optional<Unit> unit_named(std::string_view text);

/// What stands at the head of a table's column, such as "Run 2: Angle (deg)" or "t_ms".
struct Heading {
  Heading() = default;
  explicit Heading(std::string_view its_text);

  [[nodiscard]] bool is_of(Unit::Of what) const {
    return unit && unit->of == what && unit->per_time == 0;
  }
  /// What its numbers must be multiplied by to be in SI units.
  [[nodiscard]] double scale() const { return unit ? unit->size : 1; }

  std::string text;
  std::string name;  ///< The text without the run and the unit.
  std::string run;   ///< Loggers put several runs side by side.
  std::optional<Unit> unit;
  bool has_unit_in_name = false;  ///< A variable may really be called x_m.
};

}  // namespace swingmap
