#pragma once

#include "core/physics/integrators/jumps.hpp"
#include "core/physics/models/model.hpp"
#include "core/physics/systems/lagrange.hpp"

namespace swingmap {

/// Of the rates, once all derivatives are taken. A sine counts as about 17.
inline constexpr std::size_t most_operations = 10'000;
inline constexpr std::size_t most_shapes = 256;

/// A typed system, as graphs, with the sizes and properties of its model. typed_model() fills in
/// the other parts.
class System : public ModelParts {
 public:
  /// Throws SystemError.
  explicit System(SystemText its_text);

  SystemText text;
  Outline outline;

  // All but the first may be missing.
  std::optional<StateGraph> rates;  ///< The slopes, and then the rate of change of the energy.
  std::optional<StateGraph> energy;
  std::optional<StateGraph> escape;  ///< What is positive while its condition holds, and its rate.
  std::optional<StateGraph> exit;
  std::optional<StateGraph> events;  ///< See Resets.
  std::optional<StateGraph> formula;
  std::optional<StateGraph> figure;  ///< See Drawing.

  std::optional<Jumps> jumps;
  std::set<std::string> used_names;

  /// These take the parameters alone. Constants that overflow are left so.
  [[nodiscard]] Constants constants(const double* parameters) const;
  [[nodiscard]] std::vector<Big> constants(const Big* parameters) const;
  [[nodiscard]] Exprs constants(const Expr* parameters) const;

  /// Throws SystemError if with these parameters the motion is determined nowhere.
  void check_parameters(const double* parameters) const;
  /// Throws InputError if it is not determined at the start that they follow.
  void check_start(const Values& values) const;

  /// Its slopes, and then its events.
  [[nodiscard]] Exprs motion() const {
    return joined(slice(rates->results(), 0, state_size), events ? events->results() : Exprs());
  }

  /// A state with nothing special about it, for tests that should hold anywhere.
  [[nodiscard]] State ordinary_state(int number, const Units& units = {}) const;

 private:
  void read_formulas(Translator& translator);
  Exprs read_events(Translator& translator);
  std::pair<Exprs, Exprs> read_escape(Translator& translator);
  Exprs read_formula(Translator& translator);
  Exprs read_drawing(Translator& translator);
  void check_angles();

  [[nodiscard]] std::optional<std::size_t> massless_coordinate(const Constants& constants,
                                                               const double* state,
                                                               double time) const;
  [[noreturn]] void refuse_mass(std::size_t coordinate, std::string_view where,
                                std::string_view remedy) const;

  std::vector<Number> numbers_;
  Exprs constants_graph_;  ///< Its lane inputs are the parameters, and then those numbers.
  std::optional<Program> exact_constants_;
  std::optional<Function> constants_;
  std::optional<StateGraph> pivots_;  ///< Each one's value, and then its entry.
  std::vector<std::size_t> pivot_coordinates_;
};

}  // namespace swingmap
