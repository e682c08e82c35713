#pragma once

#include <algorithm>
#include <array>
#include <boost/container/static_vector.hpp>
#include <cmath>
#include <cstddef>
#include <glm/vec2.hpp>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/models/variable.hpp"

namespace swingmap {

/// Bounds that let per-pendulum work stay on the stack.
inline constexpr std::size_t most_variables = 32;
inline constexpr std::size_t most_constants = 18;
inline constexpr std::size_t most_state = 8;

/// Every variable of a model, in the order of Model::variables: the start state, then parameters.
using Values = std::array<double, most_variables>;
using Constants = std::array<double, most_constants>;
using State = std::array<double, most_state>;

template <std::size_t Count>
Constants constants_in_doubles(const std::array<double, Count>& own) {
  Constants all{};
  std::copy(own.begin(), own.end(), all.begin());
  return all;
}

/// Whether these are the constants of a pendulum that can exist.
inline bool can_exist(const Constants& constants) { return !std::isnan(constants[0]); }

template <class Numbers>
bool all_finite(const Numbers& numbers) {
  return std::all_of(numbers.begin(), numbers.end(), [](double x) { return std::isfinite(x); });
}

/// What energy alone says about a pendulum's future.
struct Bounds {
  double top_speed = 0;  ///< rad/s that no arm can exceed, from any angles with these start speeds.
  double pace = 0;  ///< rad/s that a step has to follow. Unlike top_speed, it is always finite.
  double decay_rate = 0;     ///< 1/s, of the fastest damped motion.
  double lowest_energy = 0;  ///< J; no more than that of hanging at rest.
  double flip_energy = 0;    ///< J, below which no arm can reach the top.
  double energy_scale =
      0;                 ///< J, from hanging down to standing up, plus the start's kinetic energy.
  double looseness = 0;  ///< The most that a unit torque on an arm can accelerate it.
};

/// A body to draw: an arm from the last joint to `joint`, with its mass at `centre`. In metres from
/// the pivot, y up.
struct Arm {
  glm::dvec2 joint;
  glm::dvec2 centre;
  double mass;
};

using Arms = boost::container::static_vector<Arm, most_state / 2>;

enum class ArmStyle { string, rod, spring };
/// Whether a model is one pendulum, which a map repeats, or a whole system of masses.
enum class Layout { pendulum, chain, lattice };

/// A model as the rest of the program sees it, in plain doubles. model_list.hpp makes one from each
/// model's definition.
class Model {
 public:
  std::string_view name;
  std::string_view summary;
  std::span<const Variable> variables;
  std::span<const Variable> lists;  ///< Parameters that take several numbers.
  Layout layout = Layout::pendulum;
  std::size_t index = 0;  ///< Its place in the list of models.
  std::size_t state_size = 0;
  /// The first so many are the pendulum's own, which maps and tables give; the rest are its
  /// drive's.
  std::size_t shown_size = 0;
  std::size_t angles = 0;  ///< Angle i is state[2·i].
  std::size_t constant_count = 0;
  ArmStyle arm_style = ArmStyle::string;
  bool symmetric = true;  ///< Mirror-image starts move as mirror images.
  std::array<std::string_view, 2> default_axes;

  Model() = default;
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;
  virtual ~Model() = default;

  /// Throws InputError for an unknown name.
  [[nodiscard]] std::size_t index_of(std::string_view variable) const;
  /// How many coordinates, from the first, a coupled field joins to the neighbours'.
  [[nodiscard]] std::size_t joined() const { return std::max<std::size_t>(angles, 1); }
  [[nodiscard]] bool is_parameter(std::size_t variable) const { return variable >= state_size; }

  /// The default of a variable that follows others.
  [[nodiscard]] virtual double derived(std::size_t variable, const Values& values) const = 0;
  /// All NaN if no such pendulum can exist.
  [[nodiscard]] virtual Constants constants(const Values& values) const = 0;
  [[nodiscard]] virtual bool is_lossy(const Constants& constants) const = 0;
  /// In joules, with heights measured from the pivot.
  [[nodiscard]] virtual double energy(const Constants& constants, const double* state) const = 0;
  [[nodiscard]] virtual Bounds bounds(const Constants& constants, const double* state) const = 0;
  [[nodiscard]] virtual State derivative(const Constants& constants, const double* state) const = 0;
  /// A state in the coordinates that the equations are written in, and its derivative there.
  [[nodiscard]] virtual State inner_state(const State& state) const = 0;
  [[nodiscard]] virtual State inner_derivative(const Constants& constants,
                                               const State& inner) const = 0;
  /// Back again, for an inner state that is one step on from `before`.
  [[nodiscard]] virtual State outer_state(const State& inner, const State& before) const = 0;
  [[nodiscard]] virtual Arms arms(const Values& values, const double* state) const = 0;
  /// How far from the pivot any part of the arms can get, in metres.
  [[nodiscard]] virtual double reach(const Values& values) const = 0;
  /// What it is pulled toward, in metres from the pivot, if that is a point.
  [[nodiscard]] virtual std::optional<glm::dvec2> source(const Values& values) const = 0;
  /// √(l/g) in seconds, the unit of the classic flip map.
  [[nodiscard]] virtual double natural_time(const Values& values) const = 0;
};

/// The widest difference between two states' angles, each taken the short way round.
double angle_gap(const Model& model, const double* a, const double* b);

std::span<const Model* const> all_models();
/// Throws InputError for an unknown name.
const Model& find_model(std::string_view name);

}  // namespace swingmap
