#include "core/physics/mesh/surface.hpp"

#include <algorithm>
#include <map>
#include <numbers>

namespace swingmap {

Surface Surface::sheet(std::uint32_t columns, std::uint32_t rows, double width) {
  Surface made;
  const double spacing = width / (columns - 1);
  for (std::uint32_t at = 0; at < columns * rows; ++at) {
    const std::uint32_t row = at / columns;
    const std::uint32_t column = at % columns;
    made.points.push_back(spacing *
                          glm::dvec3(column - (columns - 1) / 2.0, 0, row - (rows - 1) / 2.0));
    if (row == 0 || column == 0) continue;
    const std::array round{at - columns - 1, at - 1, at, at - columns};
    const std::size_t first = (row + column) % 2;
    made.faces.push_back({round[first], round[first + 1], round[first + 2]});
    made.faces.push_back({round[first], round[first + 2], round[(first + 3) % 4]});
  }
  return made;
}

// By clipping ears: corners whose triangles lie inside the polygon.
void Surface::add_face(std::vector<std::uint32_t> corners) {
  corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
  if (corners.size() > 1 && corners.back() == corners.front()) corners.pop_back();
  const auto twice_area = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    return glm::cross(points[b] - points[a], points[c] - points[a]);
  };
  glm::dvec3 normal(0);
  for (std::size_t i = 2; i < corners.size(); ++i)
    normal += twice_area(corners[0], corners[i - 1], corners[i]);
  // Files hold about seven digits, so corners on one line may seem to turn by this much.
  const double straight = 1e-6 * glm::dot(normal, normal);
  const auto triangle_at = [&](std::size_t i) {
    return std::array{corners[i - 1], corners[i % corners.size()],
                      corners[(i + 1) % corners.size()]};
  };
  const auto is_ear = [&](const std::array<std::uint32_t, 3>& tip) {
    const auto turn = [&](std::size_t side, std::uint32_t to) {
      return glm::dot(twice_area(tip.at(side), tip.at((side + 1) % 3), to), normal);
    };
    return turn(0, tip[2]) > straight && std::ranges::none_of(corners, [&](std::uint32_t other) {
             return std::ranges::count(tip, other) == 0 &&
                    std::min({turn(0, other), turn(1, other), turn(2, other) + straight}) >= 0;
           });
  };
  while (corners.size() >= 3) {
    std::size_t ear = 1;
    while (ear <= corners.size() && !is_ear(triangle_at(ear))) ++ear;
    // One that crosses itself may have none.
    if (ear > corners.size()) ear = 1;
    const std::array face = triangle_at(ear);
    if (face[0] != face[1] && face[1] != face[2] && face[2] != face[0]) faces.push_back(face);
    corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(ear % corners.size()));
  }
}

namespace {

/// Each has its corners anticlockwise, as seen from outside.
std::vector<std::array<glm::dvec3, 3>> icosahedron() {
  std::vector<glm::dvec3> corners;
  for (int i = 0; i < 12; ++i) {
    glm::dvec3& corner = corners.emplace_back(0);
    corner[(i / 4 + 1) % 3] = i % 2 == 0 ? 1 : -1;
    corner[(i / 4 + 2) % 3] = i % 4 < 2 ? std::numbers::phi : -std::numbers::phi;
  }
  std::vector<std::array<glm::dvec3, 3>> faces;
  const auto meet = [&](std::size_t i, std::size_t j) {
    return glm::distance(corners[i], corners[j]) < 2.1;
  };
  for (std::size_t i = 0; i < corners.size(); ++i) {
    for (std::size_t j = i + 1; j < corners.size(); ++j) {
      for (std::size_t k = i + 1; k < corners.size() && meet(i, j); ++k) {
        if (meet(j, k) && meet(k, i) &&
            glm::dot(corners[i], glm::cross(corners[j], corners[k])) > 1)
          faces.push_back({corners[i], corners[j], corners[k]});
      }
    }
  }
  return faces;
}

}  // namespace

Surface Surface::ball(int parts, double diameter) {
  Surface made;
  std::map<std::array<std::int64_t, 3>, std::uint32_t> numbers;
  for (const std::array<glm::dvec3, 3>& corners : icosahedron()) {
    const auto point = [&](int i, int j) {
      const glm::dvec3 place = corners[0] * static_cast<double>(parts - i - j) +
                               corners[1] * static_cast<double>(i) +
                               corners[2] * static_cast<double>(j);
      const auto [entry, is_new] = numbers.try_emplace(
          {std::llround(100 * place.x), std::llround(100 * place.y), std::llround(100 * place.z)},
          made.points.size());
      if (is_new) made.points.push_back(diameter / 2 * glm::normalize(place));
      return entry->second;
    };
    for (int i = 0; i < parts; ++i) {
      for (int j = 0; i + j < parts; ++j) {
        made.faces.push_back({point(i, j), point(i + 1, j), point(i, j + 1)});
        if (i + j + 1 < parts)
          made.faces.push_back({point(i + 1, j), point(i + 1, j + 1), point(i, j + 1)});
      }
    }
  }
  return made;
}

}  // namespace swingmap
