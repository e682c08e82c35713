#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace swingmap {

enum class Quantity {
  angle,
  speed,         ///< Changes sign in a mirror, as angles do.
  offset,        ///< Ranges about zero, but keeps its sign in a mirror.
  positive,      ///< Zero or less is impossible.
  non_negative,  ///< Less than zero is impossible.
  any,
};

/// What a parameter has a bearing on. Each kind counts wherever those after it do.
enum class Bearing {
  body,      ///< Small vibrations, even of a cell that repeats without end.
  ends,      ///< Those of a system with ends.
  decay,     ///< How those die away.
  response,  ///< The steady response to a drive.
  motion,    ///< The motion in time.
  nothing,
};

/// A start value or parameter. One table of these feeds the command line, scene files, the panel
/// and validation.
struct Variable {
  std::string_view name;
  std::string_view label;  ///< For axes and plots.
  std::string_view unit;
  Quantity quantity;
  /// A number as it would be typed or, if `derived`, the formula that the default follows.
  std::string_view default_text;
  double span;  ///< The natural range, where the variable's own value does not suggest one.
  std::string_view help;
  Bearing bearing = Bearing::body;
  /// It has no effect while all of these are 0. Spaces lie between them.
  std::string_view needs = {};
  bool derived = false;

  std::optional<double> middle = {};  ///< Of its range, if that is not about 0.
  std::string_view title = {};  ///< In words, for a panel; empty if the label is all there is.
  std::optional<std::array<double, 2>> slider = {};  ///< If its quantity does not suggest a range.
  bool is_used = true;                               ///< By any formula.

  [[nodiscard]] bool is_angle() const { return quantity == Quantity::angle; }
  [[nodiscard]] bool is_odd() const { return is_angle() || quantity == Quantity::speed; }
  [[nodiscard]] bool is_signed() const { return is_odd() || quantity == Quantity::offset; }
  [[nodiscard]] bool allows(double value) const {
    if (quantity == Quantity::positive) return value > 0;
    return quantity != Quantity::non_negative || value >= 0;
  }
};

}  // namespace swingmap
