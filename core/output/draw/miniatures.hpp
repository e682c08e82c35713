#pragma once

#include <glm/vec2.hpp>

#include "core/output/colour/painting.hpp"

namespace swingmap {

/// Paints each cell of a state map as a small pendulum in its colour, on the engine that has it.
class Miniatures {
 public:
  /// The plan's top left corner is at the pixel `origin`, and `cell` is a cell's size in pixels.
  /// Only the `settled` part of the ensemble is shown, with its mirror image if `unfolds`.
  void paint(const Ensemble& ensemble, const Area& settled, bool unfolds,
             const Colouring& colouring, glm::dvec2 origin, glm::dvec2 cell, Planes& picture);

 private:
  void measure(const Ensemble& ensemble, const Area& cells);

  std::shared_ptr<const Domain> measured_;
  std::unique_ptr<Planes> sizes_;    ///< Of the cells in view.
  std::unique_ptr<Planes> figures_;  ///< Their colours and joints.
};

/// The same from values, on the pixels of `image` that they cover. Here `origin` is the pixel of
/// the field's own corner, which is the plan's cell `corner`.
void paint_miniatures(const Plan& plan, const Field& field, const Colouring& colouring,
                      glm::ivec2 origin, int cell, Image& image, Cell corner = {});

}  // namespace swingmap
