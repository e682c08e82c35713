#pragma once

#include <cstdint>
#include <vector>

#include "core/physics/kernel.hpp"
#include "core/plan/domains/deep_plane.hpp"
#include "core/plan/domains/network.hpp"
#include "core/plan/stepping/stepping.hpp"

namespace swingmap {

/// A time as whole steps and what is left over.
struct Moment {
  double time = 0;
  std::int64_t steps = 0;
  double rest = 0;  ///< Seconds, less than a step.
};

/// Throws InputError past most_steps.
Moment moment_at(double time, double dt);

/// How a picture may spare its pendulums some of their steps. Arrays of numbers never do.
struct Shortcuts {
  bool patches = false;
  /// The logarithm of a nudge's growth at which a fully faded cell has gone dark for good.
  double dark_growth = never;
  /// Only the view's narrowness calls for doubles, so cells that have moved apart can do without.
  bool ends_in_floats = false;
  int samples = 1;  ///< Of its cells along each side of a pixel.

  [[nodiscard]] bool any() const { return patches || dark_growth < never; }
  bool operator==(const Shortcuts&) const = default;
};

/// A scene with every automatic choice made, once, so that a pixel depends on the scene alone.
struct Plan {
  /// Throws InputError if the scene can't be computed. With `starts`, its cells are a StartList.
  explicit Plan(Scene chosen, std::span<const double> starts = {});
  /// The plan to draw its scene from. For a volume, that gives the state and the Lyapunov exponent,
  /// and for a faded picture the state and its growth. See also maps::shore. Unless the scene is
  /// exact, it has Shortcuts.
  [[nodiscard]] Plan to_draw() const;

  Scene scene;
  View view;
  Kernel kernel;
  StepDemands demands;
  Number dt;  ///< See Stepping.
  Number tolerance;
  Shortcuts shortcuts;

  Constants constants;  ///< At the centre.
  std::shared_ptr<const Domain> domain;

  /// The directions in which the view is reflected to give its own mirror image, if it is that.
  bool mirror_x = false;
  bool mirror_y = false;
  /// Neighbouring cells are too close for the precision to tell apart well.
  bool blocky = false;
  /// The divergence map's twin starts too close for the precision to tell it apart.
  bool loses_nudge = false;
  /// Every pendulum starts hanging at rest.
  bool motionless = false;

  [[nodiscard]] Size size() const { return domain->size(); }
  /// Whether each cell's values begin with its state.
  [[nodiscard]] bool gives_state() const { return kernel.map->gives_state(); }
  [[nodiscard]] std::size_t channels() const { return kernel.map->channels(*kernel.model); }
  [[nodiscard]] Values values_at(Cell cell) const { return domain->values_at(cell); }
  [[nodiscard]] Constants constants_at(Cell cell) const { return domain->constants_at(cell); }
  [[nodiscard]] glm::dvec2 place_of(Cell cell) const {
    return {domain->places[0][cell.column], domain->places[1][cell.row]};
  }
  [[nodiscard]] bool is_deep() const { return domain->as<DeepPlane>() != nullptr; }
  /// Only for a deep plan.
  [[nodiscard]] const Tile& tile() const { return dynamic_cast<const DeepPlane&>(*domain).tile; }
  /// Only for a coupled plan.
  [[nodiscard]] const Coupling& coupling() const {
    return dynamic_cast<const CoupledDomain&>(*domain).coupling;
  }
  /// The cell that starts as this one's mirror image, or this one if there is none.
  [[nodiscard]] Cell mirror_of(Cell cell) const {
    return {mirror_x ? size().columns - 1 - cell.column : cell.column,
            mirror_y ? size().rows - 1 - cell.row : cell.row};
  }
  /// False for the half of a mirrored view that is copied from the other.
  [[nodiscard]] bool is_computed(Cell cell) const {
    return size().index_of(cell) <= size().index_of(mirror_of(cell));
  }
  /// The rows, or else the columns, that hold every computed cell.
  [[nodiscard]] Area computed_area() const {
    const auto [columns, rows] = size();
    if (mirror_y) return {{}, {columns, (rows + 1) / 2}};
    return {{}, {mirror_x ? (columns + 1) / 2 : columns, rows}};
  }
  /// The part of it whose mirror image lies outside it: all but a middle row or column.
  [[nodiscard]] Area area_with_images() const {
    const auto [columns, rows] = size();
    if (mirror_y) return Area::between({}, {columns, rows / 2});
    return mirror_x ? Area::between({}, {columns / 2, rows}) : Area();
  }
  [[nodiscard]] bool is_mirrored() const { return mirror_x || mirror_y; }
  [[nodiscard]] Area reflected(const Area& area) const {
    return {{mirror_x ? size().columns - area.end().column : area.corner.column,
             mirror_y ? size().rows - area.end().row : area.corner.row},
            area.size};
  }

  [[nodiscard]] Stepping stepping() const {
    return {kernel.integrator, dt, tolerance, kernel.single, kernel.units};
  }
  [[nodiscard]] Steps whole_steps(std::int64_t from, int count) const {
    return {from, dt.value(), dt.value(), count, tolerance.value()};
  }
  /// Whether pendulums at a moment's whole step still have to take last_step(), on a copy.
  [[nodiscard]] bool must_settle(const Moment& moment) const {
    return moment.rest > 0 || kernel.adapts() || kernel.map->has_labels();
  }
  [[nodiscard]] Steps last_step(const Moment& moment) const {
    return {moment.steps, dt.value(), moment.rest, 1, tolerance.value()};
  }
  /// Such as "rk4 at dt 0.005".
  [[nodiscard]] std::string method_text() const;

  /// Whether pendulums that start at the same place move the same under both.
  [[nodiscard]] bool same_motion(const Plan& other) const;
  [[nodiscard]] Precision precision() const {
    return is_deep() ? Precision::deep : (kernel.single ? Precision::single : Precision::full);
  }
  /// The scene with the integrator, step, tolerance and precision fixed at this plan's.
  [[nodiscard]] Scene settled_scene() const;
};

/// The same view and map with other numbers of cells, at the same step and precision.
Plan resampled(const Plan& plan, Size size);

/// The scene, made to step as the plan does, with as much left automatic as can be.
Scene stepped_like(Scene scene, const Stepping& stepping);

}  // namespace swingmap
