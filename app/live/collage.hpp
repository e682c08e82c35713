#pragma once

#include "app/live/grid.hpp"
#include "app/live/moving_field.hpp"
#include "core/output/colour/colouring.hpp"

namespace swingmap {

/// Pieces a picture together while a map catches up. Each pixel goes to the first source that
/// covers it, so they are added best first.
class Collage {
 public:
  /// `picture` has a pixel for each cell of `plan`. All of these must outlive it.
  Collage(Engine& engine, const Plan& plan, const Colouring& colouring, Planes& picture)
      : engine_(engine),
        plan_(plan),
        colouring_(colouring),
        picture_(picture),
        blank_{picture.area} {}

  /// The cells that are ready, of this plan or of a coarser one of about the same view.
  void add(const Grid& grid);
  /// An earlier picture, which is as good as one of every `coarseness` pixels.
  void add(const Picture& earlier, double coarseness);
  /// Fills in what nothing has covered.
  void finish();

  /// A mean over the pixels.
  [[nodiscard]] double coarseness() const;
  /// The share of the pixels that came from grids.
  [[nodiscard]] double fresh_share() const {
    return fresh_ / static_cast<double>(picture_.area.count());
  }

 private:
  /// The parts of `area` that were blank, which no longer count as that.
  std::vector<Area> claim(const Area& area, double coarseness);
  /// Of planes that span a region.
  [[nodiscard]] Source source_of(const Planes& planes, Size whole, const Region& region) const;
  /// The pixels that point into a source's cells, or up to `slack` cells past `whole`'s edges.
  [[nodiscard]] Area pixels_of(const Source& source, Size whole, double slack) const;

  Engine& engine_;
  const Plan& plan_;
  const Colouring& colouring_;
  Planes& picture_;
  std::vector<Area> blank_;
  double log_coarseness_ = 0;  ///< Summed over the pixels.
  double fresh_ = 0;
};

}  // namespace swingmap
