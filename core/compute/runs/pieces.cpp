#include "core/compute/runs/pieces.hpp"

namespace swingmap {

Pieces::Pieces(const Sampling& sampling) {
  const Plan& plan = sampling.plan;
  const int samples = sampling.samples;
  const std::array<int, 2> cells{plan.size().columns, plan.size().rows};
  // Small maps get small pieces, so that they too can be shared out and resumed.
  const int longest = std::max(cells[0], cells[1]);
  const int side = (longest <= 512 ? 64 : longest <= 2048 ? 128 : 256) / samples * samples;
  const Abilities& can = plan.domain->can;
  const std::array<int, 2> steps{can.splits_rows ? side : cells[0],
                                 can.steps_apart ? side : cells[1]};
  folded_axis_ = plan.mirror_y ? 1 : 0;
  if (plan.mirror_x || plan.mirror_y) fold_ = cells[folded_axis_] / samples / 2 * samples;

  for (std::size_t axis = 0; axis < 2; ++axis) {
    const bool folds = axis == folded_axis_ && fold_ > 0;
    const int end = folds ? fold_ : cells[axis];
    for (int edge = 0; edge < end; edge += steps[axis]) edges_[axis].push_back(edge);
    edges_[axis].push_back(end);
    // An odd count leaves a middle strip that is its own mirror image.
    if (folds && cells[axis] > 2 * end) edges_[axis].push_back(cells[axis] - end);
  }
}

Piece Pieces::operator[](long index) const {
  const std::array<long, 2> place{index % across(), index / across()};
  const auto edge = [&](std::size_t axis, long next) {
    return edges_[axis].at(place[axis] + next);
  };
  return {Area::between({edge(0, 0), edge(1, 0)}, {edge(0, 1), edge(1, 1)}),
          edge(folded_axis_, 1) <= fold_};
}

}  // namespace swingmap
