#pragma once

#include <functional>
#include <vector>

#include "core/plan/plan.hpp"

namespace swingmap {

/// The pendulums behind an output: `samples` × `samples` of the plan's cells go to each of its own.
struct Sampling {
  Plan plan;
  int samples = plan.shortcuts.samples;
  View view = plan.view;  ///< The output's own.
};

/// A rectangle of cells that is computed, and kept, as one.
struct Piece : Area {
  bool has_twin = false;  ///< Its mirror image is not a piece, but is copied from it.
};

/// Takes the values of a rectangle of cells whose top left one is `corner`.
using PieceSink = std::function<void(Cell corner, const Field&)>;

/// A map cut into pieces, row by row, never through an output's cell. Work folders number their
/// files by this, so it follows from the sampling alone and must not change between releases.
class Pieces {
 public:
  explicit Pieces(const Sampling& sampling);

  [[nodiscard]] long count() const { return across() * (std::ssize(edges_[1]) - 1); }
  [[nodiscard]] Piece operator[](long index) const;

 private:
  [[nodiscard]] long across() const { return std::ssize(edges_[0]) - 1; }

  std::array<std::vector<int>, 2> edges_;
  std::size_t folded_axis_ = 0;
  int fold_ = 0;  ///< Pieces that end by here, along that axis, have twins.
};

}  // namespace swingmap
