#pragma once

#include "core/base/angles.hpp"
#include "core/compute/studies/study.hpp"
#include "core/output/draw/canvas.hpp"
#include "core/physics/systems/system_text.hpp"

namespace swingmap {

/// What runs across and up a phase portrait. With one variable, time runs across.
std::array<std::string, 2> portrait_labels(const Model& model);

/// A state's place in it, of doubles or Expr.
template <class T>
std::array<T, 2> portrait_place(const Model& model, const T* state, const T& time) {
  const auto value = [&](std::size_t i) -> T {
    return model.variables[i].is_angle() ? wrapped(state[i]) : state[i];
  };
  if (model.state_size == 1) return {time, value(0)};
  return {value(model.index_of(model.default_axes[0])),
          value(model.index_of(model.default_axes[1]))};
}

/// How a model without arms looks: its own drawing, or else a point in its phase portrait.
class Sketch {
 public:
  /// The study must outlive it.
  explicit Sketch(const Study& study);

  [[nodiscard]] bool is_portrait() const { return model_.has.drawing.kinds.empty(); }

  [[nodiscard]] std::vector<Shape> shapes(const State& state, double time) const;
  /// The places that leave trails: those that it names, or else its last point.
  [[nodiscard]] std::vector<glm::dvec2> pens(const State& state, double time) const;
  /// The lowest and highest corners of all that it shows along a track, short of running away.
  [[nodiscard]] std::array<glm::dvec2, 2> bounds(const Track& track) const;

 private:
  const Model& model_;
  const Values& values_;
  Constants constants_;
};

}  // namespace swingmap
