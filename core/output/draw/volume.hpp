#pragma once

#include <glm/mat3x3.hpp>
#include <optional>

#include "core/base/progress.hpp"
#include "core/output/colour/colouring.hpp"
#include "core/output/draw/canvas.hpp"
#include "core/plan/plan.hpp"

namespace swingmap {

/// A volume's cells as colours, in the order of its plan's rows. Alpha is the share of light that
/// a cell stops: it falls as the cell's pendulum shows itself to be chaotic.
struct Voxels {
  int side = 0;
  std::vector<Rgba> cells;

  /// Takes some rows of the field of a Plan::to_draw(), at `time`.
  void paint(const Plan& plan, const Colouring& colouring, double time, int first_row,
             const Field& band);
};

/// Looks at a scene's volume, without perspective, through a frame of some size in pixels. The cube
/// runs from −½ to ½ along x, y and the layers' axis.
class VolumeCamera {
 public:
  VolumeCamera(const Scene& scene, glm::dvec2 frame);

  /// Fills `image`, which stands for the whole frame, with `samples`² rays to a pixel.
  void render(const Voxels& voxels, Image& image, int samples = 1,
              const Progress& progress = ignore_progress) const;
  /// The cell that gives a pixel of the frame most of its colour.
  [[nodiscard]] std::optional<Cell> pick(const Voxels& voxels, glm::dvec2 pixel) const;
  [[nodiscard]] Point project(glm::dvec3 point) const { return Point(to_frame(point)); }
  /// The same, and then how far the point lies toward the eye, in pixels.
  [[nodiscard]] glm::dvec3 to_frame(glm::dvec3 point) const;
  [[nodiscard]] glm::dvec3 from_frame(glm::dvec3 seen) const;
  /// The edges of the cube and of its cut, with the axes' names and ends. The frame is at `corner`.
  void draw_edges(Canvas& canvas, Point corner, const Scene& scene) const;

 private:
  /// Calls visit(index, colour, weight, face) for each cell that shows along a pixel's ray, and
  /// returns the share of light that gets through.
  template <class Visit>
  float cast(const Voxels& voxels, glm::dvec2 pixel, const Visit& visit) const;

  glm::dmat3 to_eye_;  ///< To right, up and toward the eye.
  glm::dvec2 frame_;
  double scale_;     ///< Pixels to the cube's edge.
  glm::dvec3 kept_;  ///< The scene's cut.
};

}  // namespace swingmap
