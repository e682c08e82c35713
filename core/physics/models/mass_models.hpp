#pragma once

#include "core/physics/models/definition.hpp"

namespace swingmap {

/// One mass of a chain or lattice, which moves along a line. Its springs to its neighbours are in
/// core/physics/coupled/site.cpp.
struct OneMass {
  static constexpr std::size_t coordinates = 1;

  enum Constant : std::size_t {
    inverse_mass,
    weight,
    onsite,
    onsite_cubic,
    drag,
    hardening,
    buffers,  ///< 1 if its springs only push.
    gap,
    drive_sin,  ///< The force on it, in step with sin Ωt and with cos Ωt.
    drive_cos,
    constant_count,
  };

  static Rates rates(const Instant& at) {
    const Exprs& k = at.constants;
    const Expr& x = at.position(0);
    Expr force = k[weight] - x * (k[onsite] + k[onsite_cubic] * (x * x)) - k[drag] * at.velocity(0);
    force = force + at.force(0);
    return accelerating(at, {k[inverse_mass] * force}, 0);
  }

  static bool is_lossy(const Constants& k) { return k[drag] != 0; }

  template <class K, class T>
  static T energy(const K& k, const T* state) {
    const T square = state[0] * state[0];
    return state[1] * state[1] / k[inverse_mass] / 2 - k[weight] * state[0] +
           square * (k[onsite] / 2 + k[onsite_cubic] * square / 4);
  }

  static Bounds bounds(const Constants& k, const double* state) {
    // The stiffness where all its energy would be potential.
    const double cubic = 2 * std::sqrt(k[onsite_cubic] * std::abs(energy(k, state)));
    return {.top_speed = std::numeric_limits<double>::infinity(),
            .frequency = std::sqrt((k[onsite] + 3 * cubic) * k[inverse_mass]),
            .decay_rate = k[drag] * k[inverse_mass],
            .looseness = k[inverse_mass]};
  }
};

/// What chains and lattices share. Their axes count sites from the middle.
struct MassDefaults : ModelDefaults {
  using Equations = OneMass;
  static constexpr ArmStyle arm_style = ArmStyle::spring;
  static constexpr bool symmetric = false;
  static constexpr std::array<std::string_view, 2> axes{"column", "row"};

  static constexpr Variable column = {
      "column", "column", "sites", Quantity::offset, "0", 1, "The place across", Bearing::nothing};
  static constexpr Variable row = {
      "row", "row", "sites", Quantity::offset, "0", 1, "The place upward", Bearing::nothing};
  static constexpr Variable drive_omega = {"drive_omega",
                                           "drive ω",
                                           "rad/s",
                                           Quantity::positive,
                                           "5",
                                           10,
                                           "The drive's angular frequency",
                                           Bearing::motion,
                                           "drive base"};

  /// Each site has its own, which core/plan/domains/network.cpp works out.
  template <class T>
  static std::optional<std::array<T, OneMass::constant_count>> constants(const T* /*values*/) {
    return {{1}};
  }

  static Arms arms(const Values& /*values*/, const double* state) {
    const glm::dvec2 place(std::clamp(state[0], -1.0, 1.0), 0);
    return {{place, place, 1}};
  }
  static double stretch(const Values& values) { return 1.5 - std::min(1.0, std::abs(values[0])); }
  static double natural_time(const Values& /*values*/) { return 1; }
};

struct Chain : MassDefaults {
  static constexpr std::string_view name = "chain";
  static constexpr std::string_view title = "Masses and springs in a row";
  static constexpr std::string_view summary = "masses and springs in a row";
  static constexpr Layout layout = Layout::chain;

  enum Index : std::size_t {
    g = 4,
    drive,
    drive_mass,
    base,
    omega,
    pulley_inertia,
    pulley_radius,
    buffers,
    gap,
    b
  };
  static constexpr std::array<Variable, 14> variables{{
      {"x", "x", "m", Quantity::offset, "0", 2,
       "Start displacement of each mass that has no x1, x2, … of its own"},
      {"v", "v", "m/s", Quantity::offset, "0", 10,
       "Start speed of each mass that has no v1, v2, … of its own"},
      column,
      row,
      {"g", "g", "m/s²", Quantity::any, "0", 20, "Gravity along the chain, which then hangs",
       Bearing::motion},
      {"drive", "force", "N", Quantity::offset, "0", 40, "The size of a force that goes as sin Ωt",
       Bearing::response},
      {"drive_mass", "on mass", "number", Quantity::positive, "1", 2,
       "Which mass that force acts on, from 1", Bearing::response, "drive"},
      {"base", "base", "m", Quantity::offset, "0", 1, "How far the first wall moves, as sin Ωt",
       Bearing::response},
      drive_omega,
      {"pulley_inertia", "pulley I", "kg·m²", Quantity::non_negative, "0", 0.1,
       "Rotary inertia of a pulley that the first mass hangs over", Bearing::ends},
      {"pulley_radius", "pulley r", "m", Quantity::positive, "0.1", 0.2, "That pulley's radius",
       Bearing::ends, "pulley_inertia"},
      {"buffers", "buffers", "0 or 1", Quantity::non_negative, "0", 1,
       "With 1, the springs and dampers push but never pull", Bearing::motion},
      {"gap", "gap", "m", Quantity::non_negative, "0", 2, "The slack before buffers touch",
       Bearing::motion, "buffers"},
      common::b,
  }};
  static constexpr std::array<Variable, 3> lists{{
      {"masses", "masses", "kg", Quantity::positive, "1,1", 0, "The masses, in order"},
      {"springs", "springs", "N/m", Quantity::non_negative, "100", 0,
       "One more spring than masses, from wall to wall; 0 leaves an end free"},
      {"dampers", "dampers", "kg/s", Quantity::non_negative, "0", 0, "A damper beside each spring",
       Bearing::decay},
  }};
};

struct Lattice : MassDefaults {
  static constexpr std::string_view name = "lattice";
  static constexpr std::string_view title = "A sheet of masses and springs";
  static constexpr std::string_view summary = "a sheet of masses and springs";
  static constexpr Layout layout = Layout::lattice;

  enum Index : std::size_t {
    spread = 4,
    cell_rows,
    hardening,
    onsite,
    onsite_cubic,
    b,
    drive,
    omega,
    ramp
  };
  static constexpr std::array<Variable, 13> variables{{
      {"x", "x", "m", Quantity::offset, "0", 2, "Start displacement of the middle mass"},
      {"v", "v", "m/s", Quantity::offset, "0", 10, "Start speed of the middle mass"},
      column,
      row,
      {"spread", "spread", "sites", Quantity::non_negative, "0", 20,
       "The width of a bell of masses that start with the middle one", Bearing::motion, "x v"},
      {"cell_rows", "cell rows", "number", Quantity::positive, "1", 2,
       "How many rows the repeating cell's lists make"},
      {"hardening", "hardening", "1/m²", Quantity::non_negative, "0", 4,
       "Each spring's force is k·d·(1 + hardening·d²)", Bearing::motion},
      {"onsite", "on-site", "N/m", Quantity::non_negative, "0", 200,
       "A spring from each mass to its own place"},
      {"onsite_cubic", "cubic", "N/m³", Quantity::non_negative, "0", 400,
       "A force −cubic·x³ toward that place", Bearing::motion},
      common::b,
      {"drive", "force", "N", Quantity::offset, "0", 200,
       "The size of a force on the left column, which goes as sin Ωt", Bearing::response},
      drive_omega,
      {"drive_ramp", "ramp", "s", Quantity::non_negative, "0", 10,
       "The time over which that force comes on", Bearing::motion, "drive"},
  }};
  static constexpr std::array<Variable, 3> lists{{
      {"masses", "masses", "kg", Quantity::positive, "1", 0,
       "The repeating cell's masses, row by row"},
      {"springs", "springs", "N/m", Quantity::non_negative, "100", 0,
       "The spring from each of those to the mass on its right"},
      following({"springs_down", "downward", "N/m", Quantity::non_negative, "springs", 0,
                 "The spring from each to the mass below"}),
  }};
};

}  // namespace swingmap
