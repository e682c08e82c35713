#include "core/output/export/straightening.hpp"

#include <glm/geometric.hpp>
#include <glm/mat2x2.hpp>
#include <glm/matrix.hpp>

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include "core/base/angles.hpp"
#include "core/output/colour/painting.hpp"
#include "core/output/export/thumbnail.hpp"
#include "core/scene/view.hpp"

namespace swingmap {
namespace {

constexpr int straightened_side = 144;
/// Averaging quiets the chaos, whose specks have no direction.
constexpr int straightening_blur = 3;

/// The structure tensor of a square picture: the sum of its gradients' outer products, with y up.
glm::dmat2 structure_of(const Image& picture) {
  const auto at = [&](int x, int y) {
    const Rgba colour = average_colour(picture, {x, y}, straightening_blur);
    return glm::dvec3(colour.r, colour.g, colour.b);
  };
  glm::dmat2 sum(0);
  const int inner = picture.width - straightening_blur - 1;
  for (const auto [x, y] : cells_of({inner, inner})) {
    const glm::dvec3 across = at(x + 2, y + 1) - at(x, y + 1);
    const glm::dvec3 up = at(x + 1, y) - at(x + 1, y + 2);
    for (int i = 0; i < 3; ++i)
      sum += glm::outerProduct(glm::dvec2(across[i], up[i]), glm::dvec2(across[i], up[i]));
  }
  return sum;
}

/// The logarithm, to base 2, of the root of the ratio of a symmetric matrix's eigenvalues.
double doublings_of(const glm::dmat2& tensor) {
  const double larger = (tensor[0][0] + tensor[1][1]) / 2 +
                        std::hypot((tensor[0][0] - tensor[1][1]) / 2, tensor[0][1]);
  return std::log2(larger * larger / glm::determinant(tensor)) / 2;
}

}  // namespace

Scene straightened(Scene scene, const Progress& progress) {
  for (const double done : {0.0, 0.5}) {
    glm::dmat2 tensor = structure_of(
        thumbnail_of(scene, glm::ivec2(straightened_side), stage_of(progress, done, done + 0.5)));
    tensor += glm::dmat2((tensor[0][0] + tensor[1][1]) / 64);
    if (!(doublings_of(tensor) > 0.15)) break;

    // From the picture's pixels to the view's own axes, in units of a pixel's width.
    const View view(scene);
    const double height = view.cell.y / view.cell.x;
    const glm::dmat2 scale(1, 0, 0, 1 / height);
    tensor = scale * tensor * scale;
    const double level = std::atan2(-2 * tensor[0][1], tensor[1][1] - tensor[0][0]) / 2;
    const double skew = doublings_of(tensor) + std::log2(height * stretch_of(scene));
    scene.rotate = Number::parse(
        fmt::format("{:.{}f}deg", std::remainder(scene.rotate.value() + level, pi) * 180 / pi,
                    1 + static_cast<int>(std::abs(skew) / 3)));
    scene.skew = Number::parse(fmt::format("{:.2f}", std::clamp(skew, -most_skew, most_skew)));
  }
  return scene;
}

}  // namespace swingmap
