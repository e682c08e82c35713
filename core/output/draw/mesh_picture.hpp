#pragma once

#include "core/output/draw/volume.hpp"
#include "core/plan/domains/mesh_domain.hpp"

namespace swingmap {

/// A mesh with its floor and sphere, lit from above and seen by the volume's camera. The camera's
/// cube holds all of the start.
class MeshPicture {
 public:
  /// The plan must outlive it. `look` gives the direction, the zoom and the palette.
  MeshPicture(const Plan& plan, const Scene& look, glm::dvec2 frame, std::span<const double> state);

  /// Fills `image`, which stands for the whole frame, with `samples`² samples to a pixel.
  void render(Image& image, int samples = 1, const Progress& progress = ignore_progress) const;
  /// The pins, and the lines that have no face. The frame is at `corner`.
  void draw_marks(Canvas& canvas, Point corner) const;

  /// The point that is nearest the eye, among those within `reach` of a pixel.
  [[nodiscard]] std::optional<std::size_t> pick(glm::dvec2 pixel, double reach) const;
  /// The move in metres that looks like one of so many pixels.
  [[nodiscard]] glm::dvec3 metres_in(glm::dvec2 pixels) const {
    return metres_at({pixels, 0}) - metres_at({0, 0, 0});
  }
  /// The edge of the camera's cube, in metres.
  [[nodiscard]] double extent() const { return extent_; }

 private:
  struct Hit;

  void frame_the_start(std::span<const double> start);
  void cast_shadows();
  [[nodiscard]] glm::dvec3 metres_at(glm::dvec3 seen) const {
    return middle_ + extent_ * camera_.from_frame(seen);
  }
  /// The share of the lamp's light that reaches a place.
  [[nodiscard]] float daylight_at(glm::vec3 place) const;
  [[nodiscard]] glm::vec3 lit(glm::vec3 colour, glm::vec3 place, glm::vec3 normal,
                              float gloss) const;
  /// `from` is where the ray crosses the frame, in metres.
  [[nodiscard]] glm::vec3 light_along(glm::vec3 from, const Hit& hit) const;

  const Mesh& mesh_;
  VolumeCamera camera_;
  glm::dvec2 frame_;
  glm::dvec3 middle_{0};
  double extent_ = 1;
  glm::vec3 to_eye_{};
  Mesh::Points places_;
  std::vector<glm::vec3> seen_;
  std::vector<glm::vec3> normals_;
  std::vector<glm::vec3> colours_;
  std::vector<float> heights_;  ///< Of the highest face over each square of the floor.
};

}  // namespace swingmap
