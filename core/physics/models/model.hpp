#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <functional>
#include <glm/vec2.hpp>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/base/memo.hpp"
#include "core/physics/models/dynamics.hpp"
#include "core/physics/models/state_graph.hpp"
#include "core/physics/models/units.hpp"
#include "core/physics/models/variable.hpp"

namespace swingmap {

class Big;
class Jumps;
class Pulses;
class Resets;
struct SystemText;

/// Whether these are the constants of a pendulum that can exist.
inline bool can_exist(const Constants& constants) { return !std::isnan(constants[0]); }

template <class Numbers>
bool all_finite(const Numbers& numbers) {
  return std::all_of(numbers.begin(), numbers.end(), [](double x) { return std::isfinite(x); });
}

/// What energy alone says about a pendulum's future.
struct Bounds {
  double top_speed = 0;  ///< rad/s that no arm can exceed, from any angles with these start speeds.
  double frequency = 0;  ///< rad/s that a step has to follow. This one is always finite.
  double decay_rate = 0;     ///< 1/s, of the fastest damped motion.
  double lowest_energy = 0;  ///< J; no more than that of hanging at rest.
  double flip_energy = 0;    ///< J, below which no arm can reach the top.
  double energy_scale = 0;   ///< J, from hanging to standing up, plus the start's kinetic energy.
  double looseness = 0;      ///< The most that a unit torque on an arm can accelerate it.

  /// They rule nothing out.
  static Bounds unknown();
};

/// A body to draw: an arm from the last joint to `joint`, with its mass at `centre`. In metres from
/// the pivot, y up.
struct Arm {
  glm::dvec2 joint;
  glm::dvec2 centre;
  double mass;
};

using Arms = boost::container::small_vector<Arm, 4>;

/// Part of a model's drawing, with y up.
struct Shape {
  enum class Kind { point, trail, rod, spring };
  Kind kind;
  glm::dvec2 from{0};
  glm::dvec2 to{0};  ///< The same as `from`, for a point or a trail.
  double size = 1;

  static constexpr std::size_t numbers = 5;
};

struct Drawing {
  std::vector<Shape::Kind> kinds;
  /// `from`, `to` and `size` of each shape. The values begin with the state to draw.
  std::function<Exprs(const Expr* values, const Exprs& constants, const Expr& time)> graph;
};

enum class ArmStyle { string, rod, spring };
/// Whether a model is one pendulum, which a map repeats, or a whole system of masses.
enum class Layout { pendulum, chain, lattice, mesh };

/// A number type's view of a model's parameters.
template <class T>
struct ParameterRules {
  /// The default of a variable that follows others.
  std::function<T(std::size_t variable, const T* values)> derived;
  /// Writes the constants, or returns false if no such pendulum can exist.
  std::function<bool(const T* values, T* constants)> constants;
};

/// What a model may have besides its equations. Any of these may be left empty. Code asks for the
/// one that it needs, and never where the model came from.
struct ModelAbilities {
  template <class Result>
  using OfState = std::function<Result(const Constants&, const double* state)>;
  template <class Result>
  using OfValues = std::function<Result(const Values&)>;

  std::function<bool(const Constants&)> is_lossy;
  /// Whether negating the speeds makes it retrace its path.
  std::function<bool(const Constants&)> reverses;
  std::function<double(const Constants&, const double* state, double time)> energy;
  std::function<Expr(const Exprs& constants, const Expr* state, const Expr& time)> energy_graph;

  /// Quick and certain. A model without them may run away, and has the next three in their place.
  OfState<Bounds> bounds;
  OfState<Bounds> sampled_bounds;  ///< Slow, and only estimates.
  OfState<double> energy_scale;
  OfState<double> frequency;  ///< By a trial run; 0 if nothing sets one.
  /// For a model whose values may be of any size: those of the motion from these starts. If nothing
  /// else sets a unit of time, a run of so many seconds does.
  std::function<Units(std::span<const Values> starts, double seconds)> units;

  Drawing drawing;
  /// For bodies that are joined end to end, with angles that are 0 when they hang.
  std::function<Arms(const Values&, const double* state)> arms;
  OfValues<double> stretch;  ///< How much further than at the start those may reach, in metres.
  OfValues<std::optional<glm::dvec2>> source;

  std::function<double(const Values&, const Units&)> natural_time;
  OfValues<std::optional<double>> drive_period;
  const Jumps* jumps = nullptr;
  const Resets* resets = nullptr;
  const Pulses* pulses = nullptr;      ///< In its rates.
  const StateGraph* escape = nullptr;  ///< What is positive while a condition holds, and its rate.
  const Pulses* escape_pulses = nullptr;
  /// If the condition's parts have names: those, and the number of the one that is nearest to
  /// holding.
  std::vector<std::string> exit_names;
  const StateGraph* exit = nullptr;
  const StateGraph* formula = nullptr;  ///< Its value, and its rate if it is gathered.
  enum class Gathering { none, mean, least, greatest };
  Gathering gathering = Gathering::none;  ///< Of the formula, over time.

  /// These throw InputError if the motion is determined nowhere, or not at that start.
  OfValues<void> check_parameters;
  OfValues<void> check_start;
  /// The text that defines it, which a scene stores and a user may edit.
  const SystemText* text = nullptr;
};

/// A system to map: its variables, the graph of its rates, and whatever else is known of it.
struct ModelParts {
  std::string_view name;
  std::string_view title;
  std::string_view summary;
  std::span<const Variable> variables;
  std::span<const Variable> lists;  ///< Parameters that take several numbers.
  Layout layout = Layout::pendulum;
  std::size_t state_size = 0;
  /// The first so many are the pendulum's own, which maps and tables give; the rest are its
  /// drive's.
  std::size_t shown_size = 0;
  /// For each state variable, the one that is its speed. It may be left empty.
  std::vector<std::optional<std::size_t>> speeds;
  std::size_t constant_count = 0;
  ArmStyle arm_style = ArmStyle::string;
  bool symmetric = false;  ///< Mirror-image starts move as mirror images.
  bool depends_on_time = false;
  bool is_linear = false;            ///< A nudge grows alike from every start, however large.
  bool energy_repeats = true;        ///< Any energy is the same after a whole turn of any angle.
  bool energy_shows_errors = false;  ///< Every error in a run makes its energy drift.
  bool is_in_si_units = false;       ///< Otherwise its values may be of any size.
  bool keeps_case = false;           ///< Capitals matter in its names, and x' means x_dot.
  std::size_t operations = 0;        ///< About how many its rates take.
  std::array<std::string_view, 2> default_axes;
  Dynamics dynamics;
  ParameterRules<double> in_doubles;
  ParameterRules<Big> exactly;
  ModelAbilities has;
  /// The places that twins and tangents are nudged along and compared by. If it is left empty, they
  /// are the angles, or without any, the whole state.
  std::vector<std::size_t> watched = {};
  /// Only for a pendulum. A graph can't tell whether it can exist.
  ParameterRules<Expr> as_graphs = {};
};

/// Those parts, with what follows from them. Whatever keeps a model holds a ModelRef.
struct Model : ModelParts {
  explicit Model(ModelParts parts);
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;

  std::vector<std::size_t> angles;  ///< Their places in the state.
  Memo memo;  ///< The graphs and machine code that are made from it, and die with it.
  std::weak_ptr<const void> owner;  ///< Empty for one that lives as long as the program.

  /// The name that is meant by a name in any case, or by a label such as θ₁ or ω2, unless it
  /// keeps_case.
  [[nodiscard]] std::string name_for(std::string_view typed) const;
  /// Takes what name_for() does. Throws InputError for an unknown name.
  [[nodiscard]] std::size_t index_of(std::string_view variable) const;
  /// How many angles come before this place, which for an angle is its arm's number.
  [[nodiscard]] std::size_t arm_at(std::size_t place) const {
    return std::lower_bound(angles.begin(), angles.end(), place) - angles.begin();
  }
  [[nodiscard]] bool is_watched(std::size_t place) const {
    return std::binary_search(watched.begin(), watched.end(), place);
  }
  /// How many (position, speed) pairs, from the first, a coupled field joins to the neighbours'.
  [[nodiscard]] std::size_t joined() const { return std::max<std::size_t>(angles.size(), 1); }
  /// Whether its equations are so long that a step should hold one copy of them, and call that.
  [[nodiscard]] bool is_large() const { return operations > 300; }

  [[nodiscard]] bool has_variable(std::string_view variable) const {
    return std::ranges::count(variables, variable, &Variable::name) > 0;
  }

  /// Whether its rates or its state can change all at once.
  [[nodiscard]] bool is_abrupt() const { return has.jumps != nullptr || has.resets != nullptr; }

  /// Why an accurate run may be left with no value, and what to do.
  [[nodiscard]] std::string_view why_lost() const {
    return has.resets != nullptr
               ? "An event repeated without end, or a value became infinite: check the when lines."
               : "A force or a value became infinite: check the parameters.";
  }

  /// Whether blowing up may be the equations' own doing, and not the step's.
  [[nodiscard]] bool may_run_away() const { return layout == Layout::pendulum && !has.bounds; }

  [[nodiscard]] std::string_view energy_unit() const { return is_in_si_units ? "J" : ""; }
  /// Whether its state is shown as the thing itself, and not as a map of cells.
  [[nodiscard]] bool is_drawn() const { return layout == Layout::chain || layout == Layout::mesh; }
  [[nodiscard]] bool is_parameter(std::size_t variable) const { return variable >= state_size; }

  /// The default of a variable that follows others.
  [[nodiscard]] double derived(std::size_t variable, const Values& values) const;
  /// All NaN if no such pendulum can exist.
  [[nodiscard]] Constants constants(const Values& values) const;
  [[nodiscard]] bool is_lossy(const Constants& constants) const;
  /// In joules, with heights measured from the pivot; NaN for a model that has none.
  [[nodiscard]] double energy(const Constants& constants, const double* state,
                              double time = 0) const;
  [[nodiscard]] Expr energy(const Exprs& constants, const Expr* state, const Expr& time = 0) const {
    return has.energy_graph(constants, state, time);
  }
  /// For a model that knows none, they rule nothing out.
  [[nodiscard]] Bounds bounds(const Constants& constants, const double* state) const;
  /// The rate in 1/s that a step from this start has to follow.
  [[nodiscard]] double frequency(const Values& values) const;
  [[nodiscard]] Arms arms(const Values& values, const double* state) const;

  /// Only for a model that has a drawing.
  [[nodiscard]] std::vector<Shape> shapes(Values values, const Constants& constants,
                                          const State& state, double time) const;
  /// How far from the pivot any part of the arms can get, in metres.
  [[nodiscard]] double reach(const Values& values) const;
  /// What it is pulled toward, in metres from the pivot, if that is a point.
  [[nodiscard]] std::optional<glm::dvec2> source(const Values& values) const;
  /// √(l/g) in seconds, the unit of the classic flip map.
  [[nodiscard]] double natural_time(const Values& values, const Units& units = {}) const;
  /// See ModelAbilities::units. A model that lacks those may still be far faster or slower than
  /// usual.
  [[nodiscard]] Units units(std::span<const Values> starts, double seconds = 10) const;
  /// A nudge's part along a variable, in its unit. Their squares add up to the number of watched
  /// variables.
  [[nodiscard]] double nudge_along(std::size_t place, const Units& units) const;
  /// In seconds; empty if it has no drive, or none that repeats.
  [[nodiscard]] std::optional<double> drive_period(const Values& values) const {
    return has.drive_period ? has.drive_period(values) : std::nullopt;
  }
};

/// A pointer to a model, which keeps it alive.
class ModelRef {
 public:
  // NOLINTBEGIN(google-explicit-constructor): it stands in for a plain pointer
  ModelRef(const Model* model = nullptr)
      : model_(model), owner_(model != nullptr ? model->owner.lock() : nullptr) {}
  operator const Model*() const { return model_; }
  // NOLINTEND(google-explicit-constructor)
  const Model* operator->() const { return model_; }

 private:
  const Model* model_;
  std::shared_ptr<const void> owner_;
};

/// The widest difference between two states' watched variables, with angles taken the short way
/// round, and the others in their units. NaN if any of them is lost.
double angle_gap(const Model& model, const double* a, const double* b, const Units& units = {});

std::span<const Model* const> all_models();
/// Throws InputError for an unknown name.
const Model& find_model(std::string_view name);

}  // namespace swingmap
