#include "core/output/draw/miniatures.hpp"

#include <glm/glm.hpp>

#include "core/base/parallel.hpp"
#include "core/output/draw/zigzag.hpp"

namespace swingmap {
namespace {

Rgba tinted(Rgba from, Rgba to, float share) {
  const auto mix = [&](float a, float b) { return static_cast<std::uint8_t>(a + (b - a) * share); };
  return {mix(from.r, to.r), mix(from.g, to.g), mix(from.b, to.b)};
}

/// The same hue, light enough to stand out on a dark ground.
Rgba brightened(Rgba colour) {
  const float peak = std::max({colour.r, colour.g, colour.b, std::uint8_t{1}});
  const auto lift = [&](float part) {
    return static_cast<std::uint8_t>(part * (170 / peak + 1.0F / 3));
  };
  return tinted({lift(colour.r), lift(colour.g), lift(colour.b)}, ink::text, 0.12F);
}

/// One cell's pixels. A general canvas is too slow for thousands of pendulums a frame.
struct CellPatch {
  Image& image;
  glm::ivec2 min;
  glm::ivec2 max;
  /// Strokes are measured from this pixel, so that they round the same wherever the cell lies.
  glm::ivec2 anchor;

  void fill(Rgba colour) const {
    for (int y = min.y; y < max.y; ++y) std::fill_n(&image.at(min.x, y), max.x - min.x, colour);
  }

  /// Everything within `radius` of a segment, with a soft edge.
  void stroke(Point from, Point to, float radius, Rgba colour) const {
    const Point along = to - from;
    const Point gradient = along / std::max(glm::dot(along, along), 1e-6F);
    const float reach = radius + 0.5F;
    const glm::ivec2 first =
        glm::max(min, anchor + glm::ivec2(glm::floor(glm::min(from, to) - reach)));
    const glm::ivec2 last =
        glm::min(max, anchor + glm::ivec2(glm::ceil(glm::max(from, to) + reach)));
    for (int y = first.y; y < last.y; ++y) {
      for (int x = first.x; x < last.x; ++x) {
        const Point offset = Point(glm::ivec2(x, y) - anchor) + 0.5F - from;
        const Point gap = offset - along * std::clamp(glm::dot(offset, gradient), 0.0F, 1.0F);
        const float square = glm::dot(gap, gap);
        if (square >= reach * reach) continue;
        Rgba& pixel = image.at(x, y);
        pixel = tinted(pixel, colour, std::min(reach - std::sqrt(square), 1.0F));
      }
    }
  }
};

void paint_pendulum(const CellPatch& patch, const Plan& plan, Cell cell, const double* state,
                    Point pivot, float side, Rgba colour) {
  const Model& model = *plan.kernel.model;
  const Values values = plan.values_at(cell);
  const Arms arms = model.arms(values, state);
  // Springs seldom stretch as far as they could.
  const double fill = model.arm_style == ArmStyle::spring ? 0.62 : 0.43;
  const auto scale = static_cast<float>(fill * side / model.reach(values));
  const bool rod = model.arm_style == ArmStyle::rod;
  const auto place = [&](glm::dvec2 metres) { return pivot + scale * Point(metres.x, -metres.y); };
  Point joint = pivot;
  for (const Arm& arm : arms) {
    const Point end = place(arm.joint);
    if (model.arm_style == ArmStyle::spring) {
      const auto corners = zigzag(joint, end, side < 48 ? 3 : 6, 0.04F * side);
      for (std::size_t i = 1; i < corners.size(); ++i) {
        patch.stroke(corners[i - 1], corners[i], std::max(0.35F, side * 0.008F), colour);
      }
    } else {
      patch.stroke(joint, end, std::max(0.55F, side * (rod ? 0.035F : 0.02F)), colour);
    }
    if (!rod)
      patch.stroke(end, end,
                   std::max(1.1F, side * (model.arm_style == ArmStyle::spring ? 0.04F : 0.065F)),
                   colour);
    joint = end;
  }
}

}  // namespace

void paint_miniatures(const Plan& plan, const Field& field, const Colouring& colouring,
                      glm::dvec2 origin, glm::dvec2 cell, Image& image, Cell corner) {
  const glm::dvec2 pixels(image.width, image.height);
  const glm::dvec2 cells(field.size.columns, field.size.rows);
  const glm::ivec2 first(glm::clamp(glm::floor(-origin / cell), glm::dvec2(0), cells));
  const glm::ivec2 last(glm::clamp(glm::ceil((pixels - origin) / cell), glm::dvec2(0), cells));
  const auto edge = [&](int column, int row) {
    const glm::dvec2 exact = origin + glm::dvec2(column, row) * cell;
    return glm::ivec2(glm::clamp(glm::floor(exact + 0.5), glm::dvec2(0), pixels));
  };
  for_each_index(static_cast<std::size_t>(last.y - first.y), 4, [&](std::size_t index) {
    const int row = first.y + static_cast<int>(index);
    for (int column = first.x; column < last.x; ++column) {
      const glm::dvec2 centre = origin + (glm::dvec2(column, row) + 0.5) * cell;
      const CellPatch patch{image, edge(column, row), edge(column + 1, row + 1),
                            glm::floor(centre)};
      if (patch.min.x == patch.max.x) continue;
      const double* const state = field.at({column, row});
      const Rgba colour = colouring.colour(state);
      const bool swings = std::isfinite(*state);
      patch.fill(swings ? tinted(pending_colour, colour, 0.2F) : colour);
      if (!swings) continue;
      const Point middle = glm::fract(centre);
      const auto side = static_cast<float>(std::min(cell.x, cell.y));
      if (plan.kernel.model->layout == Layout::pendulum) {
        paint_pendulum(patch, plan, {corner.column + column, corner.row + row}, state, middle, side,
                       brightened(colour));
        continue;
      }
      // A lattice's mass, displaced on the scale of the colours.
      const Point mass =
          middle +
          Point(0.56 * side * std::clamp(colouring.scale().share_of(*state) - 0.5, -0.5, 0.5), 0);
      patch.stroke(mass, mass, 0.18F * side, brightened(colour));
    }
  });
}

}  // namespace swingmap
