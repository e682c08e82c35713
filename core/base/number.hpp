#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace swingmap {

/// A finite number kept as typed, such as 9.81, 120deg or pi-0.1, so that it can be evaluated at
/// any precision.
class Number {
 public:
  static constexpr std::size_t most_characters = 1000;

  Number() = default;
  /// The shortest decimal that reads back as `value`.
  explicit Number(double value);
  /// Throws InputError for anything but a finite number.
  static Number parse(std::string_view text);

  [[nodiscard]] const std::string& text() const { return text_; }
  /// The nearest double.
  [[nodiscard]] double value() const { return value_; }
  bool operator==(const Number&) const = default;

 private:
  std::string text_ = "0";
  double value_ = 0;
};

}  // namespace swingmap
