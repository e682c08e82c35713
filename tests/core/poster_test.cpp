#include <gmock/gmock.h>

#include <cstring>

#include "core/compute/engines/cpu_engine.hpp"
#include "core/output/draw/image_canvas.hpp"
#include "core/output/draw/map_axes.hpp"
#include "core/output/draw/miniatures.hpp"
#include "core/output/export/picture.hpp"
#include "core/output/export/poster.hpp"
#include "tests/support/scenes.hpp"

namespace swingmap::testing {
namespace {

/// Every cell in one batch, with no pieces and no mirror.
Field in_one_piece(const Plan& plan, Engine& engine) {
  StepMeter meter;
  Runner runner(plan, engine, meter);
  Batch batch = runner.start(cells_of(plan.size()));
  const Moment moment = moment_at(plan.scene.time.value(), plan.dt.value());
  runner.advance(batch, moment.steps);
  Field field(plan.size(), plan.channels());
  runner.read(batch, moment, field.values);
  return field;
}

TEST(Pieces, AndTheirTwinsCoverEveryCellOnceAndSplitNoPixel) {
  for (const char* view : {"", "center=1,0", "axes=theta1,g", "axes=g,omega1"}) {
    for (const char* size : {"1x1", "1x7", "7x1", "43x45", "130x65", "700x2"}) {
      for (const int samples : {1, 3}) {
        const Sampling sampling = sampling_of(
            plan_of(fmt::format("{} size={} time=0 supersample={}", view, size, samples)));
        Field visits(sampling.plan.size(), 1);
        std::fill(visits.values.begin(), visits.values.end(), 0);
        CpuEngine engine;
        compute_map(sampling, engine, [&](Cell corner, const Field& piece) {
          EXPECT_EQ(corner.column % samples + corner.row % samples + piece.size.columns % samples +
                        piece.size.rows % samples,
                    0);
          for (const Cell cell : cells_of(piece.size))
            ++*visits.at({corner.column + cell.column, corner.row + cell.row});
        });
        EXPECT_EQ(std::count(visits.values.begin(), visits.values.end(), 1),
                  std::ssize(visits.values))
            << view << size;
      }
    }
  }
}

TEST(Pieces, GiveExactlyTheNumbersOfOnePiece) {
  CpuEngine engine;
  for (const char* words :
       {"size=131x135 time=2.001", "size=150x70 center=2,1 map=flip time=3",
        "size=131x66 axes=theta1,l2 map=winding time=2",
        "size=70x133 axes=g,omega1 map=lyapunov time=0.5", "model=triple volume=13 time=0.5",
        "size=70x70 center=2.2,2.6 width=1e-14 time=15"}) {
    const Plan plan = plan_of(words);
    EXPECT_TRUE(same_numbers(compute_field(plan, engine), in_one_piece(plan, engine))) << words;
  }
}

TEST(Posters, HaveNoSeamsInCellsLinesOrAxes) {
  CpuEngine engine;
  const Plan plan = plan_of(
      "size=187x171 cell-size=3 time=1 show-axes=true energy-contours=true flip-boundary=true");
  const Scene& scene = plan.scene;
  const Colouring colouring(scene);
  const Field field = in_one_piece(plan, engine);
  const Poster::Layout layout(scene, plan.view, colouring);
  Image whole(layout.whole.x, layout.whole.y, ink::paper);
  for (const Cell pixel : cells_of({layout.map.x, layout.map.y})) {
    whole.at(layout.corner.x + pixel.column, layout.corner.y + pixel.row) =
        colouring.colour(field.at({pixel.column / 3, pixel.row / 3}));
  }
  const Rect map{layout.corner, layout.corner + layout.map};
  draw_on(whole, layout.em, [&](Canvas& canvas) {
    canvas.clip(map);
    draw_overlays(canvas, map, trace_overlays(scene, View(scene).region));
    canvas.unclip();
    draw_axes(canvas, map, scene, View(scene).region, false);
    draw_key(canvas, {map.max.x + 0.5F * layout.em, map.min.y}, scene, colouring);
    canvas.label({map.max.x + key_size(colouring).x * layout.em, map.min.y - 1.6F * layout.em},
                 {1, 0}, "t = 1 s", ink::dim);
  });
  EXPECT_EQ(largest_difference(draw_image(plan, engine), whole), 0);
}

TEST(Posters, HaveNoSeamsInMiniatures) {
  CpuEngine engine;
  const Plan plan = plan_of("axes=l2,theta1 theta2=1 size=70x9 cell-size=37 time=1");
  Image whole(70 * 37, 9 * 37);
  paint_miniatures(plan, in_one_piece(plan, engine), Colouring(plan.scene), {0, 0}, 37, whole);
  EXPECT_EQ(largest_difference(draw_image(plan, engine), whole), 0);
}

}  // namespace
}  // namespace swingmap::testing
