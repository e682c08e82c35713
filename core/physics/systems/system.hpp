#pragma once

#include <memory>

#include "core/graph/routine.hpp"
#include "core/physics/models/model.hpp"
#include "core/physics/systems/lagrange.hpp"

namespace swingmap {

/// Of the rates, once all derivatives are taken. A sine counts as about 17.
inline constexpr std::size_t most_operations = 10'000;
inline constexpr std::size_t most_shapes = 256;

/// Part of a system's drawing, with y up.
struct Shape {
  enum class Kind { point, trail, rod, spring };
  Kind kind;
  glm::dvec2 from{0};
  glm::dvec2 to{0};  ///< The same as `from`, for a point or a trail.
  double size = 1;
};

/// A graph of a system's state, time and constants.
class SystemGraph {
 public:
  /// Its lane inputs are the state and then the time, and its shared inputs the constants.
  SystemGraph(Exprs results, std::size_t state_size, std::size_t constant_count);

  [[nodiscard]] const Exprs& results() const { return results_; }
  [[nodiscard]] Exprs operator()(const Exprs& constants, const Expr* state, const Expr& time) const;
  /// The same bits on every machine.
  [[nodiscard]] Values operator()(const Constants& constants, const double* state,
                                  double time) const;

 private:
  Exprs results_;
  std::size_t state_size_;
  std::size_t constant_count_;
  std::unique_ptr<Function> function_;
};

/// A typed system, as graphs.
class System {
 public:
  /// Throws SystemError.
  explicit System(SystemText its_text);

  SystemText text;
  Outline outline;

  // All but the first may be missing.
  std::optional<SystemGraph> rates;  ///< The slopes, and then the rate of change of the energy.
  std::optional<SystemGraph> energy;
  std::optional<SystemGraph> escape;  ///< What is positive while its condition holds, and its rate.
  std::optional<SystemGraph> formula;

  std::set<std::string> used_names;
  std::size_t constant_count = 0;
  std::size_t operations = 0;
  bool depends_on_time = false;

  bool energy_repeats = true;  ///< It is the same after a whole turn of any angle.
  bool is_symmetric = false;   ///< Negating the whole state negates the motion, bit for bit.
  /// Its energy follows from a Lagrangian and from the state alone, so a drift in it shows any
  /// error.
  bool energy_shows_errors = false;

  bool may_jump = false;  ///< Its rates hold a choice, such as sign().

  /// These take the parameters alone. Constants that overflow are left so.
  [[nodiscard]] Constants constants(const double* parameters) const;
  void constants(const Big* parameters, Big* found) const;
  [[nodiscard]] Exprs constants(const Expr* parameters) const;

  /// Empty if it says nothing of how it is drawn.
  [[nodiscard]] std::vector<Shape> figure(const Constants& constants, const double* state,
                                          double time) const;
  /// The same for a system that has one: `from`, `to` and `size` of each of shape_kinds().
  [[nodiscard]] const SystemGraph& figure_graph() const { return figure_.value(); }
  [[nodiscard]] const std::vector<Shape::Kind>& shape_kinds() const { return shapes_; }
  [[nodiscard]] bool has_drawing() const { return !shapes_.empty(); }

  /// Throws SystemError if with these parameters the motion is determined nowhere.
  void check_parameters(const double* parameters) const;
  /// Throws InputError if it is not determined at the start that they follow.
  void check_start(const Values& values) const;

  /// A state with nothing special about it, for tests that should hold anywhere.
  [[nodiscard]] State ordinary_state(int number) const;

 private:
  void read_formulas(Translator& translator);
  Exprs read_drawing(Translator& translator);
  void find_properties();
  void check_angles();
  [[nodiscard]] Constants ordinary_constants() const;

  [[nodiscard]] std::optional<std::size_t> massless_coordinate(const Constants& constants,
                                                               const double* state,
                                                               double time) const;
  [[noreturn]] void refuse_mass(std::size_t coordinate, std::string_view where,
                                std::string_view remedy) const;

  std::vector<Number> numbers_;
  Exprs constants_graph_;  ///< Its lane inputs are the parameters, and then those numbers.
  std::optional<Program> exact_constants_;
  std::unique_ptr<Function> constants_;
  std::optional<SystemGraph> pivots_;  ///< Each one's value, and then its entry.
  std::vector<std::size_t> pivot_coordinates_;
  std::optional<SystemGraph> figure_;
  std::vector<Shape::Kind> shapes_;
};

}  // namespace swingmap
