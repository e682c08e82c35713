#pragma once

#include <map>
#include <optional>

#include "core/base/number.hpp"
#include "core/physics/systems/system_text.hpp"

namespace swingmap {

inline constexpr std::size_t most_state_variables = 64;
inline constexpr std::size_t most_parameters = 256;

/// A formula, and where it stands.
struct TypedFormula {
  Passage passage;
  std::vector<Term> terms;
};

/// What a system's names stand for, before any formula is worked out.
struct Outline {
  /// Throws SystemError.
  explicit Outline(const SystemText& text);

  struct StateVariable {
    std::string name;
    TextPlace place;
    bool is_angle = false;
    bool is_speed = false;  ///< Of the variable before it.
    /// Empty if that is its speed, or follows from a Lagrangian.
    std::optional<TypedFormula> slope = {};
  };
  struct Parameter {
    std::string name;
    Number value;
  };
  struct Meaning {
    enum class Kind { state, parameter, helper } kind;
    std::size_t index;
    TextPlace place;
  };

  std::vector<StateVariable> state;
  std::vector<Parameter> parameters;
  std::vector<TypedFormula> helpers;
  std::map<std::string, Meaning, std::less<>> names;
  std::map<std::string, std::array<Number, 2>, std::less<>> ranges;
  bool has_lagrangian;

  [[nodiscard]] bool has_speed(std::size_t i) const {
    return i + 1 < state.size() && state[i + 1].is_speed;
  }

 private:
  void declare(const std::string& name, Meaning meaning);
  void add_variable(const std::string& name, TextPlace place, bool is_second_order);
  void read_line(const Passage& line);
  void read_angles(const SystemText& text);
  void read_ranges(const SystemText& text);
};

}  // namespace swingmap
