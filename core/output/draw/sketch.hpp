#pragma once

#include "core/compute/studies/study.hpp"
#include "core/output/draw/canvas.hpp"
#include "core/physics/systems/system.hpp"

namespace swingmap {

/// How a typed system looks: its own drawing, or else a point in its phase portrait.
class Sketch {
 public:
  /// The study must outlive it.
  explicit Sketch(const Study& study);

  [[nodiscard]] bool is_portrait() const { return !model_.system->has_drawing(); }
  /// What runs across and up a portrait. With one variable, time runs across.
  [[nodiscard]] std::array<std::string, 2> labels() const;

  [[nodiscard]] std::vector<Shape> shapes(const State& state, double time) const;
  /// The places that leave trails: those that it names, or else its last point.
  [[nodiscard]] std::vector<glm::dvec2> pens(const State& state, double time) const;
  /// The lowest and highest corners of all that it shows along a track, short of running away.
  [[nodiscard]] std::array<glm::dvec2, 2> bounds(const Track& track) const;

 private:
  const Model& model_;
  Constants constants_;
  std::array<std::size_t, 2> shown_{};
};

}  // namespace swingmap
