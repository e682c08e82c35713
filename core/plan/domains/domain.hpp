#pragma once

#include "core/plan/stepping/sample.hpp"
#include "core/scene/view.hpp"

namespace swingmap {

/// What may be done with a domain's cells.
struct Abilities {
  bool steps_apart = true;  ///< Any of them can be stepped without the rest.
  bool splits_rows = true;  ///< Part of a row can be computed and drawn by itself.
  bool pans = true;         ///< They lie in the view's plane, so they also show a nearby view.
  bool mirrors = true;      ///< One that starts as another's mirror image can be copied from it.
};

/// What a domain asks of the step.
struct StepDemands {
  double frequency = 0;  ///< The rate in 1/s that a step has to follow.
  double top_speed = 0;  ///< See Bounds.
  bool lossy = false;    ///< Whether anything in view is damped or driven.
  /// The pendulums to try a step on, if the scene's view does not say where they start.
  std::optional<Sample> sample = {};
  Units units = {};
};

/// Where a scene's pendulums stand: each cell's start and constants. This class is the plain plane
/// of independent pendulums; DeepPlane, Volume and Network say how they differ from it.
class Domain {
 public:
  explicit Domain(const View& view, Abilities abilities = {});
  Domain(const Domain&) = delete;
  Domain& operator=(const Domain&) = delete;
  virtual ~Domain() = default;

  Abilities can;
  /// Where each column and row lies along the view's own axes, rounded once from the exact value.
  std::vector<double> xs;
  std::vector<double> ys;
  /// What tells columns and rows apart: xs and ys again, unless doubles are too coarse for that.
  std::array<std::vector<double>, 2> places;
  /// Whether an axis changes the constants, or can make a pendulum impossible.
  bool own_constants = false;

  /// Null if it is of another kind.
  template <class Kind>
  [[nodiscard]] const Kind* as() const {
    return dynamic_cast<const Kind*>(this);
  }
  [[nodiscard]] Size size() const {
    return {static_cast<int>(xs.size()), static_cast<int>(ys.size())};
  }
  /// Every variable of a cell's pendulum, of which the first are its start.
  [[nodiscard]] virtual Values values_at(Cell cell) const {
    return view_.at_own({xs[cell.column], ys[cell.row]});
  }
  [[nodiscard]] virtual Constants constants_at(Cell cell) const {
    return own_constants ? view_.model->constants(values_at(cell)) : constants_;
  }

  [[nodiscard]] virtual StepDemands demands() const;
  /// Whether neighbouring cells are too close for floats, or else doubles, to tell apart well.
  [[nodiscard]] virtual bool is_blocky(bool single) const;

  /// Throws InputError for a step that can't work.
  virtual void check_step(const Number& /*dt*/) const {}
  /// The smallest nudge that still counts for a few hundred units of rounding.
  [[nodiscard]] virtual double least_nudge(bool single) const { return single ? 1e-6 : 1e-13; }
  /// Whether a pendulum at some place here is the one at that place there.
  [[nodiscard]] virtual bool same_pendulums(const Domain& other) const;

 protected:
  [[nodiscard]] const View& view() const { return view_; }

 private:
  View view_;
  Constants constants_;
};

}  // namespace swingmap
