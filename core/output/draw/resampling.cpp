#include "core/output/draw/resampling.hpp"

#include <algorithm>
#include <cmath>
#include <glm/glm.hpp>

#include "core/base/parallel.hpp"

namespace swingmap {
namespace {

/// What one column, or row, of a picture covers of a finer one.
struct Footprint {
  int first = 0;
  std::vector<float> weights;
  float opacity = 0;
};

/// The picture's `count` pixels run from `from` to `to`, in shares of the finer one's `fine`.
std::vector<Footprint> footprints(int count, double from, double to, int fine, double soft_edge) {
  std::vector<Footprint> all(count);
  for (int i = 0; i < count; ++i) {
    const auto edge = [&](int k) {
      return std::clamp(std::lerp(from, to, static_cast<double>(k) / count), 0.0, 1.0) * fine;
    };
    const double low = edge(i);
    const double high = edge(i + 1);
    if (!(high > low)) continue;
    all[i].first = static_cast<int>(low);
    for (int k = all[i].first; k < high; ++k)
      all[i].weights.push_back(
          static_cast<float>((std::min(high, k + 1.0) - std::max<double>(low, k)) / (high - low)));
    const double inside = std::min(low, fine - high) / fine;
    all[i].opacity =
        soft_edge > 0 ? static_cast<float>(glm::smoothstep(0.0, soft_edge, inside)) : 1;
  }
  return all;
}

/// Squares stand in for light.
glm::vec3 squared(Rgba colour) {
  const glm::vec3 roots(colour.r, colour.g, colour.b);
  return roots * roots;
}

}  // namespace

void lay_over(Image& picture, const Region& view, const Image& finer, const Region& region,
              double opacity) {
  const glm::dvec2 from = region.share_of(view.at({0, 0}));
  const glm::dvec2 to = region.share_of(view.at({1, 1}));
  const double soft_edge = (1 - opacity) / 3;
  const auto columns = footprints(picture.width, from.x, to.x, finer.width, soft_edge);
  const auto rows = footprints(picture.height, from.y, to.y, finer.height, soft_edge);
  for_each_index(rows.size(), 8, [&](std::size_t y) {
    const Footprint& row = rows[y];
    for (int x = 0; x < picture.width; ++x) {
      const Footprint& column = columns[x];
      const float cover = static_cast<float>(opacity) * row.opacity * column.opacity;
      if (cover == 0) continue;
      glm::vec3 light(0);
      for (int down = row.first; const float height : row.weights) {
        const Rgba* sample = &finer.at(column.first, down++);
        for (const float width : column.weights) light += width * height * squared(*sample++);
      }
      Rgba& pixel = picture.at(x, static_cast<int>(y));
      const glm::vec<3, std::uint8_t> rounded(glm::sqrt(glm::mix(squared(pixel), light, cover)) +
                                              0.5F);
      pixel = {rounded.x, rounded.y, rounded.z};
    }
  });
}

}  // namespace swingmap
