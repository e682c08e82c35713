#pragma once

#include <map>
#include <optional>

#include "core/base/number.hpp"
#include "core/physics/systems/system_text.hpp"

namespace swingmap {

inline constexpr std::size_t most_state_variables = 64;
inline constexpr std::size_t most_parameters = 256;
inline constexpr std::size_t most_events = 16;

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
    /// Empty if that is its speed, or follows from a Lagrangian or the `relations`.
    std::optional<TypedFormula> slope = {};
  };
  struct Parameter {
    std::string name;
    Number value;
  };
  /// It names a formula, which may take values.
  struct Helper {
    TypedFormula formula;
    std::vector<std::string> arguments = {};
  };
  /// A line that begins with "when".
  struct Event {
    TypedFormula condition;
    std::vector<std::pair<std::size_t, TypedFormula>> resets = {};  ///< Of state variables.
  };
  struct Meaning {
    enum class Kind { state, parameter, helper } kind;
    std::size_t index;
    TextPlace place;
  };

  std::vector<StateVariable> state;
  std::vector<Parameter> parameters;
  std::vector<Helper> helpers;
  std::vector<TypedFormula>
      relations;  ///< Equations that are not solved for a rate: left less right.
  std::vector<Event> events;
  std::map<std::string, Meaning, std::less<>> names;
  std::map<std::string, std::array<Number, 2>, std::less<>> ranges;
  std::map<std::string, std::string, std::less<>> labels;
  std::map<std::string, std::string, std::less<>> units;
  bool has_lagrangian;

  [[nodiscard]] bool has_speed(std::size_t i) const {
    return i + 1 < state.size() && state[i + 1].is_speed;
  }

  /// A state variable's name with primes, such as x''.
  [[nodiscard]] std::string primed(std::size_t i) const {
    return state[i].is_speed ? primed(i - 1) + "'" : state[i].name;
  }

 private:
  void declare(const std::string& name, Meaning meaning);
  void add_variable(const std::string& name, TextPlace place, std::size_t order);
  void add_related_variables();
  void read_event(const Passage& line);
  [[nodiscard]] std::string plain_name(const Passage& name) const;
  void read_line(const Passage& line);
  void read_angles(const SystemText& text);
  void read_ranges(const SystemText& text);
};

}  // namespace swingmap
