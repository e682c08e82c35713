#include "app/live/dive.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

namespace swingmap {
namespace {

constexpr int anchors_across = 9;
/// Each failure costs a long run inside an island.
constexpr std::size_t most_tries = 3;

/// The contrast between neighbours, summed about `middle`, a share of the map.
double richness(const Plan& plan, const Field& field, glm::dvec2 middle) {
  constexpr double radius = 0.16;
  const glm::dvec2 cells = as_vector(field.size);
  double sum = 0;
  for (Cell cell; cell.row + 1 < field.size.rows; ++cell.row) {
    for (cell.column = 0; cell.column + 1 < field.size.columns; ++cell.column) {
      const glm::dvec2 off = ((glm::dvec2(cell.column, cell.row) + 1.0) / cells - middle) / radius;
      const double edge = contrast(plan, field.at(cell), field.at({cell.column + 1, cell.row})) +
                          contrast(plan, field.at(cell), field.at({cell.column, cell.row + 1}));
      sum += edge * std::exp(-glm::dot(off, off));
    }
  }
  return sum;
}

}  // namespace

Hop next_hop(const Navigator& navigator, const Detail& here, const Progress& progress) {
  const Plan plan(navigator.filled());
  std::vector<std::pair<double, glm::dvec2>> anchors;
  for (int i = 0; i < anchors_across * anchors_across; ++i) {
    const glm::dvec2 anchor =
        glm::dvec2(i % anchors_across, i / anchors_across) / (anchors_across - 1.0);
    const glm::dvec2 middle = anchor + (0.5 - anchor) / Hop::zoom;
    // Along a stripe all places are alike, and the dive should not wander.
    const double steadiness = 1 - 0.3 * glm::distance(anchor, glm::dvec2(0.5));
    anchors.emplace_back(steadiness * richness(plan, here.coarse, middle), anchor);
  }
  std::ranges::stable_sort(anchors, std::greater(), &std::pair<double, glm::dvec2>::first);

  Hop hop;
  for (std::size_t i = 0; i < most_tries; ++i) {
    hop.anchor = anchors[i].second;
    Navigator ahead = navigator;
    hop.detail.why_none = ahead.zoom(Hop::zoom, hop.anchor);
    if (!hop.detail.appears()) break;
    hop.detail = find_detail(Plan(ahead.filled()), progress);
    if (hop.detail.appears()) break;
  }
  return hop;
}

}  // namespace swingmap
