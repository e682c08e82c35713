// One suite for every engine, vector target and precision that this machine can run.

#include <gtest/gtest.h>

#include "app/gl/gl_engine.hpp"
#include "app/live/history_field.hpp"
#include "core/base/angles.hpp"
#include "core/base/parallel.hpp"
#include "core/compute/engines/cpu_engine.hpp"
#include "core/compute/runs/compute_map.hpp"
#include "core/compute/studies/study.hpp"
#include "core/output/export/picture.hpp"
#include "tests/support/live.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/scenes.hpp"

namespace swingmap::testing {
namespace {

using Variant = std::tuple<std::string, std::string>;

class Engines : public ::testing::TestWithParam<Variant> {
 protected:
  void SetUp() override {
    const std::string name = std::get<0>(GetParam());
    for (std::size_t i = 0; i < CpuEngine::target_count(); ++i) {
      if (CpuEngine(i).instructions() == name) engine_ = std::make_unique<CpuEngine>(i);
    }
    if (!engine_)
      engine_ = std::move(gl::offer_headless_engines().at(name == "fragment" ? 0 : 1).engine);
    ASSERT_EQ(engine_->obstacle(plan("").kernel), "");
  }

  [[nodiscard]] static bool single() { return std::get<1>(GetParam()) == "single"; }
  [[nodiscard]] static double by_precision(double in_single, double in_double) {
    return single() ? in_single : in_double;
  }
  [[nodiscard]] static Plan plan(const std::string& words) {
    return plan_of(words + " precision=" + std::get<1>(GetParam()));
  }
  [[nodiscard]] Field field(const std::string& words) const {
    return compute_field(plan(words), *engine_);
  }
  [[nodiscard]] double value(const std::string& words) const {
    return field(words + " size=1x1").values[0];
  }

  /// The only kernels that an engine may decline. The fragment path's eight attachments hold 16
  /// doubles a pendulum.
  [[nodiscard]] static bool should_decline(const Kernel& kernel) {
    const std::string& engine = std::get<0>(GetParam());

    if (engine != "fragment" || kernel.single) return false;
    const std::string_view model = kernel.model->name;
    if (kernel.coupled) return model == "triple" || model == "elastic";
    return model == "elastic" && (kernel.map == &maps::lyapunov || kernel.map == &maps::survival ||
                                  kernel.map == &maps::divergence || kernel.map == &maps::horizon);
  }
  /// Fails the test if the engine declines any other kernel, or takes one of those.
  [[nodiscard]] bool declines(const Kernel& kernel) const {
    const std::string obstacle = engine_->obstacle(kernel);
    EXPECT_EQ(!obstacle.empty(), should_decline(kernel))
        << kernel.model->name << " " << kernel.map->name << (kernel.coupled ? " coupled: " : ": ")
        << obstacle;
    return !obstacle.empty();
  }

  /// The worst error of a state map against textbook RK4, with starts worked out here.
  [[nodiscard]] double error_against_textbook(const std::string& words, const Four& start,
                                              Size size, double width, double time,
                                              double dt) const {
    const Field result = field(fmt::format(
        "{} center={},{} omega1={} omega2={} size={}x{} width={} time={} dt={}", words, start[0],
        start[2], start[1], start[3], size.columns, size.rows, width, time, dt));
    const double cell = width / size.columns;
    double worst = 0;
    for (int row = 0; row < size.rows; ++row) {
      for (int column = 0; column < size.columns; ++column) {
        Four own = start;
        own[0] += cell * (column - (size.columns - 1) / 2.0);
        own[2] -= cell * (row - (size.rows - 1) / 2.0);
        worst = wider(worst, state_error(result.at({column, row}), Textbook().run(own, time, dt)));
        EXPECT_LE(std::abs(result.at({column, row})[0]), pi);
      }
    }
    return worst;
  }

  std::unique_ptr<Engine> engine_;
};

TEST_P(Engines, DeclineOnlyTheKernelsThatTheyCannotHold) {
  int taken = 0;
  for (const Model* model : all_models()) {
    if (model->layout == Layout::mesh) continue;
    for (const Integrator* integrator : integrators::all) {
      if (integrator->adapts()) continue;
      Kernel kernel{.model = model, .integrator = integrator, .single = single(), .coupled = true};
      taken += declines(kernel) ? 0 : 1;
      kernel.coupled = false;
      for (const std::string_view map : map_names(*Scene().model)) {
        kernel.map = find_map(map);
        taken += declines(kernel) ? 0 : 1;
      }
    }
  }
  EXPECT_GT(taken, 100);
}

TEST_P(Engines, AreClassicalRk4OverAnyView) {
  const double tolerance = by_precision(2e-3, 2e-11);
  EXPECT_LT(error_against_textbook("", {0.9, 0, -0.4, 0}, {37, 23}, 5, 1.0021, 0.005), tolerance)
      << "off-centre";
  EXPECT_LT(error_against_textbook("", {2.2, 0, 2.6, 0}, {1, 1}, 1, 1.5, 0.005), tolerance)
      << "one cell";
  EXPECT_LT(error_against_textbook("", {0, 0, 0, 0}, {9, 5}, 6, 1, 0.005), tolerance) << "mirrored";
  EXPECT_LT(error_against_textbook("", {40, 0, -31, 0}, {3, 7}, 1, 1, 0.005), tolerance)
      << "many turns out";
  EXPECT_LT(error_against_textbook("", {1, 0, 1, 0}, {5, 3}, 3, 1, 0.06), tolerance)
      << "large steps";
  EXPECT_LT(error_against_textbook("", {1, 60, 1, -90}, {5, 3}, 1, 0.05, 0.005), 5 * tolerance)
      << "fast spins";
  ASSERT_TRUE(plan("dt=0.008").kernel.small_turns);
  EXPECT_LT(error_against_textbook("", {3, 0, 3, 0}, {7, 7}, 0.2, 1.6, 0.008), 10 * tolerance)
      << "the shortcut's limit";
}

TEST_P(Engines, MeetTheReferenceTrajectories) {
  for (const KnownState& known : known_states) {
    for (const char* method : {" dt=0.0005", " integrator=dop853 dt=0.005"}) {
      const Field result = field(known.scene + std::string(method) + " size=1x1");
      EXPECT_LT(state_error(result.values.data(), known.state), by_precision(5e-2, 1e-5))
          << known.scene << method;
    }
  }
}

TEST_P(Engines, MeetTheOtherModelsReferenceTrajectories) {
  for (const KnownFamilyState& known : known_family_states()) {
    const Field result = field(known.scene + std::string(" dt=0.001 size=1x1"));
    ASSERT_EQ(result.channels, known.state.size());
    for (std::size_t i = 0; i < result.channels; ++i) {
      EXPECT_NEAR(result.values[i], known.state[i], by_precision(2e-3, 1e-6)) << known.scene;
    }
  }
}

TEST_P(Engines, GiveEveryModelsExponentAndMirrorImage) {
  int ran = 0;
  for (const char* model : {"simple b=0.1", "triple", "elastic", "space"}) {
    const Plan view =
        plan(fmt::format("model={} map=lyapunov size=2x2 width=4 time=1.5 dt=0.002", model));
    if (declines(view.kernel)) continue;
    ++ran;
    const Model& own = *view.kernel.model;
    // The bottom row is copied from its mirror image, where there is one.
    Values values = view.values_at({0, 1});
    const auto end_after = [&](double nudge) {
      for (const std::size_t i : own.angles) values[i] += nudge;
      return adaptive_trajectory(own, values)->state_at(1.5);
    };
    const State low = end_after(-1e-6);
    const State high = end_after(2e-6);
    double square = 0;
    for (std::size_t i = 0; i < own.shown_size; ++i)
      square += std::pow((high[i] - low[i]) / 2e-6, 2);
    EXPECT_NEAR(*compute_field(view, *engine_).at({0, 1}),
                std::log(square / static_cast<double>(own.angles.size())) / 3,
                by_precision(1e-2, 1e-4))
        << model;
  }
  EXPECT_EQ(ran, GetParam() == Variant("fragment", "double") ? 3 : 4);
}

TEST_P(Engines, MeetTheReferenceFlipsAndExponents) {
  for (const KnownValue& known : known_flips) {
    const double flip = value(known.scene + std::string(" map=flip dt=0.001"));
    EXPECT_TRUE(flip == known.value || std::abs(flip - known.value) < by_precision(1e-3, 1e-5))
        << known.scene << ": " << flip;
  }
  for (const KnownValue& known : known_exponents) {
    EXPECT_NEAR(value(known.scene + std::string(" map=lyapunov dt=0.001")), known.value,
                by_precision(0.15, 1e-4))
        << known.scene;
  }
}

TEST_P(Engines, MeetTheDeepReferenceValues) {
  for (const KnownDeepView& known : std::span(known_deep_views).first(single() ? 1 : 2)) {
    const Field map =
        compute_field(plan_of(std::string("center=2.2,2.6 size=8x8 ") + known.scene), *engine_);
    EXPECT_LT(state_error(map.at({2, 1}), known.row1_column2), 1e-7) << known.scene;
    EXPECT_LT(state_error(map.at({5, 6}), known.row6_column5), 1e-7) << known.scene;
  }
}

TEST_P(Engines, CoupleNeighboursAtEveryStage) {
  if (declines(plan("coupling=1").kernel)) return;
  const std::string view = " center=1,2 size=19x7 width=2 time=0.5025 dt=0.005 ";
  const Field alone = field(view);
  const Field faint = field(view + "coupling=1e-20");
  for (const Cell cell : cells_of(alone.size)) {
    const double* const own = alone.at(cell);
    ASSERT_LT(state_error(faint.at(cell), {own[0], own[1], own[2], own[3]}),
              by_precision(1e-4, 1e-12));
  }
  for (const std::string edges : {"free", "fixed", "periodic"}) {
    const Plan coupled = plan(fmt::format("{}coupling=30 edges={}", view, edges));
    std::vector<Four> starts;
    for (const Cell cell : cells_of(alone.size))
      starts.push_back({coupled.domain->xs[cell.column], 0, coupled.domain->ys[cell.row], 0});
    const TextbookField book{19, 30, edges};
    for (int step = 0; step <= 100; ++step) starts = book.step(starts, step < 100 ? 0.005 : 0.0025);
    const Field result = compute_field(coupled, *engine_);
    for (const Cell cell : cells_of(alone.size)) {
      ASSERT_LT(state_error(result.at(cell), starts[alone.size.index_of(cell)]),
                by_precision(2e-3, 1e-11))
          << edges;
    }
  }
  // x″ + 0.5x′ + 4x = sin 3t settles at an amplitude of 1/|−5 + 1.5i|.
  const Field driven =
      field("model=chain masses=1 springs=4,0 dampers=0.5,0 drive=1 drive_omega=3 time=60");
  EXPECT_NEAR(driven.values[0], (-5 * std::sin(180) - 1.5 * std::cos(180)) / 27.25, 1e-5);
}

TEST_P(Engines, VaryParametersAlongAxes) {
  const Field result = field(
      "axes=l2,m1 center=0.75,2 width=3 height=2 size=3x2 theta1=1 theta2=2 time=0.7 dt=0.005");
  EXPECT_TRUE(is_impossible(*result.at({0, 0}))) << "l2 is negative there";
  const Four truth = Textbook{.m1 = 2.5, .l2 = 1.75}.run({1, 0, 2, 0}, 0.7, 0.005);
  EXPECT_LT(state_error(result.at({2, 0}), truth), by_precision(1e-4, 1e-12));
}

TEST_P(Engines, MarkBlownUpPendulums) {
  const Field result = field("center=2.5,2 size=3x3 width=0.5 dt=0.9 time=60");
  ASSERT_EQ(result.values.size(), 3U * 3 * 4);
  EXPECT_TRUE(std::all_of(result.values.begin(), result.values.end(), is_blown_up));
}

TEST_P(Engines, GiveTheSameBitsForAnyThreadsTilingOrMirror) {
  for (const std::string_view map : map_names(*Scene().model)) {
    const Plan whole = plan(fmt::format("map={} size=21x9 time=4.0013 nudge=0.01 dt=0.008", map));
    const Field expected = compute_field(whole, *engine_);
    // One cell at a time, with no mirror, on one thread, in uneven legs.
    limit_threads(1);
    StepMeter meter;
    Runner runner(whole, *engine_, meter);
    Field pieced(whole.size(), whole.channels());
    std::vector<double> values;
    for (int i = 0; i < 21 * 9; ++i) {
      Batch batch = runner.start({{i % 21, i / 21}});
      runner.advance(batch, i);
      runner.advance(batch, 500);
      runner.read(batch, moment_at(4.0013, 0.008), values);
      std::copy(values.begin(), values.end(), pieced.at(batch.cells[0]));
    }
    limit_threads(0);
    EXPECT_TRUE(same_numbers(pieced, expected)) << map;
  }
}

TEST_P(Engines, PlayAndScrubToTheNumbersOfRender) {
  for (const std::string view : {"center=2,1 size=19x11", "size=19x11 map=flip"}) {
    LiveField live(*engine_);
    show(live, plan(view + " time=6.0012"));
    const auto expect_numbers_of_render = [&] {
      complete(live);
      EXPECT_TRUE(same_numbers(live.values(), field(fmt::format("{} time={}", view, live.time()))))
          << view << " at " << live.time();
    };
    complete(live);
    for (const double time : {1.2345, 5.5}) {
      play(live, time);
      expect_numbers_of_render();
    }
    for (const double time : {2.0007, 6.0012}) {
      live.jump_to(time);
      expect_numbers_of_render();
    }
  }
}

TEST_P(Engines, ColourTheirOwnPendulumsWithinOneLevelOfTheHost) {
  std::vector<std::string> scenes{"fade=1",
                                  "fade=0.6 center=2,1",
                                  "model=simple b=0.1",
                                  "axes=l2,m1 center=0.75,2 width=3 theta1=1",
                                  "dt=0.3",
                                  "coupling=3",
                                  "coupling=3 map=energy edges=periodic",
                                  "coupling=3 map=winding"};
  // At this step the errors that some maps show are well above a float's rounding.
  for (const std::string_view map : map_names(*Scene().model))
    scenes.push_back(fmt::format("map={} nudge=0.01 center=2.4,2 width=1 dt=0.03", map));
  for (const std::string& words : scenes) {
    const Plan view = Plan(plan("size=23x13 time=3.6 " + words).scene).to_draw();
    std::unique_ptr<MovingField> live;
    if (view.kernel.coupled) {
      live = std::make_unique<HistoryField>(*engine_);
    } else {
      live = std::make_unique<LiveField>(*engine_);
    }
    show(*live, view);
    live->jump_to(3.6);
    complete(*live);
    const Image host = Colouring(view.scene).paint(live->values());
    EXPECT_LE(largest_difference(image_on(*live), host), 1) << words;
    EXPECT_NE(std::ranges::count(host.pixels, host.pixels[0]), std::ssize(host.pixels)) << words;
  }
}

TEST_P(Engines, PaintMiniaturesWithinOneLevelOfTheHost) {
  const Plan view = plan("size=5x3 cell-size=40 time=0.5");
  Presentation presentation = in_colour(view);
  presentation.miniatures = {View(view.scene).region, {200, 120}};
  LiveField live(*engine_);
  live.show(std::make_shared<const Plan>(view), presentation);
  live.jump_to(0.5);
  complete(live);
  EXPECT_LE(largest_difference(image_on(live), image_of(view.scene, live.values())), 1);
}

TEST_P(Engines, ExportTheVeryColoursOfTheirValues) {
  for (const char* words : {"", "fade=1", "map=lyapunov center=2,1", "map=winding", "coupling=3"}) {
    const Plan view = plan(fmt::format("size=23x13 time=3.0012 {}", words));
    const Field values = compute_field(Plan(view.scene).to_draw(), *engine_);
    EXPECT_EQ(largest_difference(draw_image(view, *engine_), Colouring(view.scene).paint(values)),
              0)
        << words;
  }
}

TEST_P(Engines, KeepTangentsFiniteOverLongRuns) {
  // Past llvmpipe's limit on loops, and far past where a float's square would overflow.
  const double exponent = value("theta1=2.2 theta2=2.6 map=lyapunov time=400");
  EXPECT_GT(exponent, 1);
  EXPECT_LT(exponent, 2);
}

TEST_P(Engines, MeasureEnergyErrorNetOfDamping) {
  const std::string scene = "theta1=2 theta2=1 b=0.3 friction1=0.05 map=energy-error time=2";
  EXPECT_LT(value(scene + " dt=0.002"), by_precision(2e-5, 1e-8));
  EXPECT_GT(value(scene + " dt=0.08"), 1e-4);
}

TEST_P(Engines, TimeDivergenceAndHorizonAsTheTextbookDoes) {
  const auto gap = [](const Four& a, const Four& b) {
    return wider(std::abs(a[0] - b[0]), std::abs(a[2] - b[2]));
  };
  const Textbook textbook;
  const double parted = value("theta1=2.2 theta2=2.6 map=divergence nudge=0.01 dt=0.005");
  ASSERT_LT(parted, 10);
  const auto twins = [&](double time) {
    return gap(textbook.run({2.2, 0, 2.6, 0}, time, 0.005),
               textbook.run({2.21, 0, 2.61, 0}, time, 0.005));
  };
  EXPECT_NEAR(twins(parted), 1, by_precision(1e-2, 1e-8));
  for (int part = 1; part < 40; ++part) EXPECT_LT(twins(parted * part / 40), 1);

  const double trusted = value("theta1=2.2 theta2=2.6 map=horizon dt=0.04");
  ASSERT_LT(trusted, 10);
  EXPECT_NEAR(gap(textbook.run({2.2, 0, 2.6, 0}, trusted, 0.04),
                  textbook.run({2.2, 0, 2.6, 0}, trusted, 0.02)),
              0.1, 5e-3);
  EXPECT_EQ(value("theta1=0.2 theta2=0.1 map=divergence nudge=0.01 dt=0.005"), never);
}

std::vector<std::string> engine_list() {
  std::vector<std::string> names{"fragment", "compute"};
  for (std::size_t i = 0; i < CpuEngine::target_count(); ++i)
    names.emplace_back(CpuEngine(i).instructions());
  return names;
}

INSTANTIATE_TEST_SUITE_P(All, Engines,
                         ::testing::Combine(::testing::ValuesIn(engine_list()),
                                            ::testing::Values("single", "double")),
                         [](const auto& variant) {
                           std::string name =
                               std::get<0>(variant.param) + "_" + std::get<1>(variant.param);
                           std::erase(name, '-');
                           return name;
                         });

}  // namespace
}  // namespace swingmap::testing
