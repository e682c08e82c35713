// Pictures that are spared steps, against those in which every pendulum takes them all.

#include <gtest/gtest.h>

#include "core/base/parallel.hpp"
#include "core/compute/deep/patch_tree.hpp"
#include "core/compute/engines/cpu_engine.hpp"
#include "core/output/export/camera.hpp"
#include "core/output/export/picture.hpp"
#include "tests/support/live.hpp"
#include "tests/support/scenes.hpp"

namespace swingmap::testing {
namespace {

Plan exact_plan_of(const std::string& words) {
  Scene scene = scene_of(words);
  scene.exact = true;
  return Plan(scene);
}

struct Computed {
  explicit Computed(const Plan& plan) {
    CpuEngine engine;
    steps = compute_into(field, plan, engine, ignore_progress).steps;
  }

  Field field;
  double steps;
};

/// For each inner cell, its error as a share of its widest gap to a neighbour, in order. Those
/// whose neighbours have parted say nothing, and are left out.
std::vector<double> errors_in_cells(const Plan& plan, const Field& found, const Field& right) {
  const auto gap = [&](const double* a, const double* b) {
    double widest = 0;
    for (std::size_t i = 0; i < right.channels; ++i) {
      const bool is_angle = plan.gives_state() && plan.kernel.model->variables[i].is_angle();
      if (a[i] != b[i])
        widest = wider(widest, std::abs(is_angle ? wrapped(a[i] - b[i]) : a[i] - b[i]));
    }
    return widest;
  };
  std::vector<double> errors;
  for (const Cell cell : cells_in({Area{{1, 1}, {right.size.columns - 2, right.size.rows - 2}}})) {
    double spacing = 0;
    for (const Cell side : Side::offsets)
      spacing = wider(
          spacing, gap(right.at(cell), right.at({cell.column + side.column, cell.row + side.row})));
    const double error = gap(found.at(cell), right.at(cell));
    if (spacing < 0.3 || !plan.gives_state())
      errors.push_back(error == 0 ? 0 : (error / spacing < never ? error / spacing : never));
  }
  std::ranges::sort(errors);
  return errors;
}

double mean_level(const Image& image) {
  double sum = 0;
  for (const Rgba pixel : image.pixels) sum += pixel.r + pixel.g + pixel.b;
  return sum / (3.0 * static_cast<double>(image.pixels.size()));
}

double share_unlike(const Image& a, const Image& b, int by) {
  double count = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i)
    count += largest_difference(Image(1, 1, a.pixels[i]), Image(1, 1, b.pixels[i])) > by ? 1 : 0;
  return count / static_cast<double>(a.pixels.size());
}

TEST(Patches, LeaveEachCellWithinATenthOfACellAtAnyWidth) {
  for (const auto& [view, least_gain] :
       {std::pair("center=2.72,0.5677 width=4e-4 time=10", 4.0),
        {"center=1.7,1.1 width=0.3 time=10 precision=double", 1.5},
        {"center=2.2,2.6 width=1e-5 time=8.003", 30},
        {"center=2.2,2.6 width=1e-7 time=14", 4},
        {"center=2.2,2.6 width=1e-12 time=20", 10},
        {"center=3.14,1 width=1e-3 time=4 precision=double", 4},
        {"center=2,2 width=0.003 time=6 map=lyapunov precision=double", 10},
        {"axes=m1,l2 center=1,1 width=0.02 theta1=2 time=5 precision=double", 4},
        {"model=simple b=0.2 drive=9 center=1,1 width=0.01 time=9 precision=double", 4}}) {
    const std::string words = fmt::format("size=192x128 {}", view);
    const Plan plan = plan_of(words).to_draw();
    const Computed found(plan);
    const Computed right(exact_plan_of(words).to_draw());
    const std::vector<double> errors = errors_in_cells(plan, found.field, right.field);
    ASSERT_GT(errors.size(), 2000U) << view;
    EXPECT_LT(errors.back(), 0.1) << view;
    EXPECT_GT(right.steps / found.steps, least_gain) << view;
  }
}

// A cell that is a thousandth of a cell from an edge may fall on its other side.
TEST(Patches, MissNoEventAndNoTurn) {
  for (const char* view : {"center=2,2 width=0.1 time=10 map=flip precision=double",
                           "center=3.1,2 width=0.2 time=4 map=flip precision=double",
                           "center=3.1,2 width=0.2 time=4 map=winding precision=double",
                           "center=2,2 width=0.003 time=12 map=divergence precision=double",
                           "center=2.2,2.6 width=1e-13 time=40 map=divergence nudge=1e-14"}) {
    const std::string words = fmt::format("size=192x128 {}", view);
    const Plan plan = plan_of(words).to_draw();
    const Computed found(plan);
    const Computed right(exact_plan_of(words).to_draw());
    const std::vector<double> errors = errors_in_cells(plan, found.field, right.field);
    EXPECT_LT(errors[errors.size() * 998 / 1000], 0.1) << view;
    EXPECT_LT(found.steps, right.steps) << view;
  }
}

TEST(Patches, AreLeftOutOfArraysAndOfMapsThatWouldShowTheirErrors) {
  const std::string view = "size=96x64 center=1,1 width=0.01 time=3 ";
  EXPECT_EQ(Computed(plan_of(view)).steps, 96 * 64 * 600);
  for (const char* map : {"energy", "energy-error", "horizon"})
    EXPECT_FALSE(plan_of(view + "map=" + map).to_draw().shortcuts.any()) << map;
}

TEST(Patches, ServeTheNextViewAndChangeNothingInIt) {
  const std::string view = "size=128x96 width=1e-4 time=8 center=2.2,2.6";
  const Plan panned = plan_of(view + "00007").to_draw();
  const Computed cold(panned);
  const auto kept = PatchTree::of(panned);
  for (const char* time : {"time=6.1 ", "time=9 "})
    Computed(plan_of(time + std::string("size=128x96 width=1.1e-4 center=2.2,2.6")).to_draw());
  EXPECT_TRUE(same_numbers(Computed(panned).field, cold.field));
  const Plan early = plan_of("size=128x96 width=1e-6 time=8 center=2.2,2.6").to_draw();
  const double first = Computed(early).steps;
  EXPECT_LT(Computed(early).steps, first / 10);
}

TEST(Shortcuts, GiveOnePictureWhateverTheThreadsOrPieces) {
  CpuEngine engine;
  for (const char* words : {"size=161x101 time=4", "size=81x63 time=6.002 fade=1 supersample=3",
                            "size=150x140 center=2.2,2.6 width=1e-5 time=13 fade=1"}) {
    const Plan plan = plan_of(words);
    const Sampling sampling = sampling_of(plan);
    ASSERT_TRUE(sampling.plan.shortcuts.patches);
    const Image in_blocks = draw_image(plan, engine);
    // One at a time and backward, as shards might take them.
    with_threads(1, [&] {
      const Image in_pieces = draw_image(plan.scene, sampling, [&](const PictureSink& sink) {
        for (long index = Pieces(sampling).count(); index-- > 0;) {
          PieceRun run(sampling, engine);
          run.emit(index, run.values_at(plan.scene.time.value(), {&index, 1}, ignore_progress)[0],
                   sink.values);
        }
      });
      EXPECT_EQ(largest_difference(in_pieces, in_blocks), 0) << words;
    });
  }
}

TEST(Shortcuts, StopDarkCellsAndKeepTheLook) {
  CpuEngine engine;
  const std::string view = "size=120x80 center=1.7,1.1 width=3 time=20 ";
  const std::string words = view + "fade=1 supersample=3";
  const Image found = draw_image(plan_of(words), engine);
  const Image right = draw_image(exact_plan_of(words), engine);
  EXPECT_NEAR(mean_level(found), mean_level(right), 2);
  EXPECT_LT(share_unlike(found, right, 30), 0.02);
  const auto steps = [](const std::string& scene) {
    return Computed(sampling_of(plan_of(scene)).plan).steps;
  };
  EXPECT_LT(steps(view + "fade=1"), 0.75 * steps(view + "fade=0.9"));
  EXPECT_LT(steps(words), 7 * steps(view + "fade=1")) << "nine samples cost less than nine";
}

TEST(Shortcuts, TheWindowShowsWhatRenderDrawsAndGivesTheNumbersOfAnArray) {
  CpuEngine engine;
  for (const char* view : {"center=2.2,2.6 width=1e-4 fade=1", "center=2.2,2.6 width=1e-11",
                           "center=2,2 width=0.1 map=flip"}) {
    const std::string words = fmt::format("size=96x64 time=15 {}", view);
    const auto plan = std::make_shared<const Plan>(plan_of(words).to_draw());
    Presentation presentation = in_colour(*plan);
    LiveField live(engine);
    live.focus = {0.9, 0.1};
    live.show(plan, presentation);
    live.jump_to(15);
    complete(live);
    EXPECT_LT(live.steps(), 0.9 * Computed(exact_plan_of(words).to_draw()).steps) << view;
    EXPECT_LE(largest_difference(image_on(live), draw_image(plan_of(words), engine)), 1) << view;

    presentation.is_exact = true;
    live.show(plan, presentation);
    complete(live);
    EXPECT_TRUE(same_numbers(live.values(), field_of(exact_plan_of(words).to_draw()))) << view;
  }
}

TEST(Shortcuts, CellsUnderThePointerComeFirst) {
  CpuEngine engine;
  BurstRunner bursts;
  Grid grid(engine, bursts, 0);
  grid.show(std::make_shared<const Plan>(plan_of("size=1000x1000 center=1,1")));
  grid.jump_to(1);
  while (grid.ready().is_empty()) grid.catch_up(nullptr, 1e-6, {0.8, 0.1});
  EXPECT_TRUE(grid.ready().holds({{800, 100}, {1, 1}}));
  EXPECT_FALSE(grid.ready().holds({{500, 500}, {1, 1}}));
}

TEST(ZoomScales, GiveFramesLikeThoseComputedOneByOneInAnyOrder) {
  CpuEngine engine;
  for (const char* ends : {"width=0.8:0.1", "width=0.1:0.8"}) {
    const auto board_of = [&](bool exact) {
      Scene scene = scene_of("size=64x40 center=1.2,0.9 time=1.5");
      scene.exact = exact;
      std::vector<Scene> keys = swept(scene, std::array{std::string(ends)});
      keys.back().values["theta1"] = Number(1.3);
      return Storyboard(keys, 60);
    };
    const Storyboard board = board_of(false);
    const Storyboard exact = board_of(true);
    Camera camera(board, {engine}, nullptr);
    Camera plain(exact, {engine}, nullptr);
    for (long frame = 0; frame < board.frames(); ++frame) {
      const Image image = camera.shoot(frame, ignore_progress);
      ASSERT_LE(largest_difference(image, plain.shoot(frame, ignore_progress)), 6) << frame;
      if (frame % 25 != 0) continue;
      EXPECT_EQ(
          largest_difference(image, Camera(board, {engine}, nullptr).shoot(frame, ignore_progress)),
          0);
    }
    EXPECT_LT(camera.summary().steps, plain.summary().steps / 3) << ends;
  }
}

TEST(ZoomScales, ServeOnlyWhereNothingButTheViewChanges) {
  const Scene scene = scene_of("size=64x40 time=2");
  const auto count = [&](const std::vector<std::string>& sweeps, long frames) {
    return scales_of(Storyboard(swept(scene, sweeps), frames)).size();
  };
  EXPECT_GT(count({"width=4:1"}, 60), 0U);
  EXPECT_EQ(count({"width=4:1"}, 4), 0U);
  for (const char* other : {"time=2:3", "g=9:10", "omega1=0:1"})
    EXPECT_EQ(count({"width=4:1", other}, 60), 0U) << other;
}

}  // namespace
}  // namespace swingmap::testing
