#include "app/live/collage.hpp"

#include <glm/common.hpp>
#include <utility>

#include "core/output/colour/painting.hpp"

namespace swingmap {

std::vector<Area> Collage::claim(const Area& area, double coarseness) {
  std::vector<Area> claimed;
  for (const Area& blank : std::exchange(blank_, {})) {
    const Area taken = blank.overlap(area);
    if (taken.is_empty()) {
      blank_.push_back(blank);
      continue;
    }
    claimed.push_back(taken);
    log_coarseness_ += std::log(coarseness) * static_cast<double>(taken.count());
    const auto [left, top] = blank.corner;
    const auto [right, bottom] = blank.end();
    for (const Area& rest :
         {Area::between({left, top}, {right, taken.corner.row}),
          Area::between({left, taken.end().row}, {right, bottom}),
          Area::between({left, taken.corner.row}, {taken.corner.column, taken.end().row}),
          Area::between({taken.end().column, taken.corner.row}, {right, taken.end().row})}) {
      if (!rest.is_empty()) blank_.push_back(rest);
    }
  }
  return claimed;
}

Source Collage::source_of(const Planes& planes, Size whole, const Region& region) const {
  const Region view = plan_.view.region;
  return {&planes, view.span / region.span * as_vector(whole) / as_vector(plan_.size()),
          region.share_of(view.at({0, 0})) * as_vector(whole)};
}

Area Collage::pixels_of(const Source& source, Size whole, double slack) const {
  const auto pixel_at = [&](Cell cell, double outward) {
    glm::dvec2 place = as_vector(cell);
    for (int axis = 0; axis < 2; ++axis) {
      if (place[axis] == (outward < 0 ? 0 : as_vector(whole)[axis])) place[axis] += outward * slack;
    }
    const glm::ivec2 pixel(glm::clamp(glm::round((place - source.offset) / source.scale),
                                      glm::dvec2(0), as_vector(plan_.size())));
    return Cell{pixel.x, pixel.y};
  };
  return Area::between(pixel_at(source.cells.corner, -1), pixel_at(source.cells.end(), 1));
}

void Collage::add(const Grid& grid) {
  const Plan& own = *grid.plan();
  const Area& ready = grid.ready();
  if (ready.is_empty() || blank_.empty()) return;
  const std::vector<bool> sides = own.is_mirrored() ? std::vector{false, true} : std::vector{false};
  const auto cells_on = [&](bool mirrored) { return mirrored ? own.reflected(ready) : ready; };
  if (&own == &plan_) {
    for (const bool mirrored : sides) {
      paint_cells(grid.ensemble(), ready, mirrored, colouring_, picture_);
      for (const Area& part : claim(cells_on(mirrored), 1))
        fresh_ += static_cast<double>(part.count());
    }
    return;
  }
  const auto tones =
      engine_.make_planes(ready.hull(own.reflected(ready)), tone_depth, Format::single);
  for (const bool mirrored : sides)
    write_tones(grid.ensemble(), ready, mirrored, colouring_, *tones);
  for (const bool mirrored : sides) {
    Source source = source_of(*tones, own.size(), View(own.scene).region);
    if (!grid.is_complete()) source.cells = cells_on(mirrored);
    // A coarse grid's view may be half a cell off, so that a pan can keep its cells.
    for (const Area& part : claim(pixels_of(source, own.size(), 1), 1 / source.scale.x)) {
      paint_between(engine_, source, colouring_, part, picture_);
      fresh_ += static_cast<double>(part.count());
    }
  }
}

void Collage::add(const Picture& earlier, double coarseness) {
  const Size size = earlier.colours->area.size;
  const Source source = source_of(*earlier.colours, size, earlier.region);
  for (const Area& part : claim(pixels_of(source, size, 0), coarseness))
    paint_scaled(engine_, source, part, picture_);
}

void Collage::finish() {
  constexpr double unknown = 1e3;
  for (const Area& part : claim(picture_.area, unknown))
    fill_area(engine_, packed(pending_colour), part, picture_);
}

double Collage::coarseness() const {
  return std::exp(log_coarseness_ / static_cast<double>(picture_.area.count()));
}

}  // namespace swingmap
