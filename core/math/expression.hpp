#pragma once

#include <memory>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

namespace swingmap {

/// One operation in a traced computation.
struct Expression {
  using Pointer = std::shared_ptr<const Expression>;

  std::string pattern;  ///< GLSL, with {} for each operand.
  std::vector<Pointer> operands;
  bool per_step = false;  ///< False if it stays the same from step to step.

  static Pointer input(std::string name, bool per_step);
  static Pointer literal(double value, bool single);
  static Pointer apply(std::string pattern, std::vector<Pointer> operands);
};

/// Straight-line GLSL over a type `real`. Each value is computed once, unused ones not at all, and
/// those that don't change between steps go to `set_up`, to run before the loop.
class Listing {
 public:
  /// Adds what `expression` needs to the listing and returns the name that holds its value.
  const std::string& name_of(const Expression::Pointer& expression);

  std::string globals;
  std::string set_up;
  std::string step;

 private:
  std::unordered_map<Expression::Pointer, std::string> name_by_node_;
  std::unordered_map<std::string, std::string> name_by_code_;
};

}  // namespace swingmap
