// Deep maps against brute force: the textbook equations, in MPFR, for each pixel by itself.

#include <gmock/gmock.h>

#include <set>

#include "core/base/angles.hpp"
#include "core/compute/deep/atlas.hpp"
#include "core/compute/engines/cpu_engine.hpp"
#include "core/compute/runs/compute_map.hpp"
#include "core/compute/studies/detail.hpp"
#include "core/compute/studies/study.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/scenes.hpp"

namespace swingmap::testing {
namespace {

using ::testing::HasSubstr;
using Exact = Big;
using ExactState = TextbookOf<Exact>::State;

/// Along θ2 = 0.5, an arm just grazes the top at this θ1; found with mpmath.
const std::string grazing_theta1 = "1.70681132538957333754652504385159601661249519212";
/// Along θ2 = 2.6, the map folds back on itself again and again near this θ1.
const std::string fold = "1.829942410825907165050826509";

Exact exact(const std::string& digits) { return {digits, 256}; }
const Exact half_turn = Big::pi(256);
const Exact exact_dt = exact("0.005");

/// A 5×5 map, and its pixels worked out afresh.
struct DeepView {
  DeepView(const std::string& x, const std::string& y, const std::string& width,
           const std::string& rest, const std::string& height = "")
      : plan(plan_of(fmt::format("center={},{} width={} height={} size=5x5 dt=0.005 {}", x, y,
                                 width, height.empty() ? width : height, rest))),
        middle{x == "pi" ? half_turn : exact(x), y == "pi" ? half_turn : exact(y)},
        cell{exact(width) / 5, exact(height.empty() ? width : height) / 5} {
    CpuEngine engine;
    summary = compute_into(field, plan, engine, ignore_progress);
    book.g = exact("9.81");
  }

  [[nodiscard]] Exact x(Cell at) const { return middle[0] + cell[0] * (at.column - 2); }
  [[nodiscard]] Exact y(Cell at) const { return middle[1] - cell[1] * (at.row - 2); }
  [[nodiscard]] ExactState start(Cell at) const { return {x(at), exact("0"), y(at), exact("0")}; }
  [[nodiscard]] int steps() const {
    return static_cast<int>(std::lround(plan.scene.time.value() / 0.005));
  }
  [[nodiscard]] ExactState finish(ExactState state) const {
    for (int i = 0; i < steps(); ++i) state = book.step(state, exact_dt);
    return state;
  }
  [[nodiscard]] double error_at(Cell at, const ExactState& from) const {
    const ExactState end = finish(from);
    return state_error(field.at(at), {end[0].to_double(), end[1].to_double(), end[2].to_double(),
                                      end[3].to_double()});
  }
  /// So that agreement is not that of a flat picture.
  [[nodiscard]] double spread() const {
    return angle_gap(*plan.kernel.model, field.at({0, 0}), field.at({3, 4}));
  }
  /// The middle of the step in which an arm first passes an odd multiple of π, or comes to rest
  /// past one.
  [[nodiscard]] double flip_time(ExactState state) const {
    const auto turn = [](const Exact& angle) { return floor((angle / half_turn + 1) / 2); };
    for (int step = 0; step < steps(); ++step) {
      const ExactState next = book.step(state, exact_dt);
      for (const int i : {0, 2}) {
        const bool turns_round = state[i + 1] * next[i + 1] < 0;
        const Exact peak =
            state[i] + exact_dt / 2 * pow(state[i + 1], 2) / (state[i + 1] - next[i + 1]);
        if (step == 0 && state[i] == half_turn) continue;
        if (turn(next[i]) != turn(state[i]) || (turns_round && turn(peak) != turn(state[i]))) {
          return (step + 0.5) * 0.005;
        }
      }
      state = next;
    }
    return never;
  }

  Plan plan;
  std::array<Exact, 2> middle;
  std::array<Exact, 2> cell;
  Field field;
  MapSummary summary;
  TextbookOf<Exact> book;
};

TEST(Deep, PatchesReproducePolynomialsOfTheirDegree) {
  for (int degree = 1; degree <= Patch::most_degree; ++degree) {
    const auto truth = [&](glm::dvec2 at) { return std::pow(1 + 0.3 * at.x - 0.7 * at.y, degree); };
    std::vector<double> offsets;
    for (const glm::dvec2 node : Patch::nodes(degree)) offsets.push_back(truth(node) - 1);
    const Patch patch(degree, {1}, offsets);
    for (const glm::dvec2 place : {glm::dvec2(-1, -1), {0.4, -0.9}, {1, 1}}) {
      double value = 0;
      patch.values_at(place, &value);
      EXPECT_NEAR(value, truth(place), 1e-12) << degree;
      EXPECT_LE(std::abs(value - 1), patch.reach(0));
    }
  }
}

TEST(Deep, MeetsTheReferenceAtAHundredDigits) {
  const KnownDeepView& known = known_deep_views.back();
  CpuEngine engine;
  const Field map =
      compute_field(plan_of(std::string("center=2.2,2.6 size=8x8 ") + known.scene), engine);
  EXPECT_LT(state_error(map.at({2, 1}), known.row1_column2), 1e-7);
  EXPECT_LT(state_error(map.at({5, 6}), known.row6_column5), 1e-7);
}

TEST(Deep, AgreesWithBruteForceOnAnIslandsShore) {
  // The stretching here is a tenth as fast as in the open chaos.
  const DeepView view("2.101656", "1.3684", "1e-13", "time=219");
  EXPECT_GT(view.spread(), 0.1);
  EXPECT_FALSE(view.summary.doubtful);
  for (const Cell cell : {Cell{0, 0}, {3, 4}})
    EXPECT_LT(view.error_at(cell, view.start(cell)), 1e-6);
}

TEST(Deep, AgreesWithBruteForceWhereTheMapFolds) {
  // The view is so low that nothing linear hides the curvature.
  const DeepView view(fold, "2.6", "1e-19", "time=40", "1e-38");
  EXPECT_GT(view.spread(), 0.01);
  EXPECT_FALSE(view.summary.doubtful);
  for (const Cell cell : {Cell{0, 0}, {3, 4}})
    EXPECT_LT(view.error_at(cell, view.start(cell)), 1e-5);
}

TEST(Deep, SaysSoWhenItsProbesCannotBeMet) {
  // Across this tile the lower mass passes through zero, so the map there is no polynomial.
  const DeepView view("1e-25", "2.6", "1e-25", "axes=m2,theta2 theta1=2.2 time=1");
  EXPECT_TRUE(view.summary.doubtful);
  for (const auto& [time, is_lost] : {std::pair("time=22", false), {"time=50", true}}) {
    EXPECT_EQ(DeepView("2.2", "2.6", "1e-30", time, "1e-15").summary.doubtful, is_lost)
        << "a view far narrower than high";
  }
  const ScratchHome home;
  EXPECT_THAT(run_swingmap("render -o map.npy --axes m2,theta2 --center 1e-25,2.6 --width 1e-25 "
                           "--set theta1=2.2 --time 1 --dt 0.005 --size 2x2")
                  .output,
              HasSubstr("failed its full-precision check"));
}

TEST(Deep, SplitsAFlipMapWhereAnArmGrazesTheTop) {
  const DeepView view(grazing_theta1, "0.5", "1e-30", "map=flip time=5");
  std::set<long> whole_seconds;
  for (int i = 0; i < 25; i += 2) {
    const Cell cell{i % 5, i / 5};
    if (cell == Cell{2, 2}) continue;  // On the very edge.
    EXPECT_NEAR(*view.field.at(cell), view.flip_time(view.start(cell)), 0.0026) << i;
    whole_seconds.insert(std::lround(*view.field.at(cell)));
  }
  EXPECT_EQ(whole_seconds.size(), 2);
}

TEST(Deep, TimesFlipsOfArmsThatStartWithinAHairOfTheTop) {
  for (const char* y : {"pi", "0.5"}) {
    const DeepView view("pi", y, "1e-20", "map=flip time=11");
    for (const Cell cell : {Cell{0, 1}, {1, 4}, {2, 0}, {3, 1}, {4, 3}}) {
      EXPECT_NEAR(*view.field.at(cell), view.flip_time(view.start(cell)), 0.0026)
          << y << " " << cell.column;
    }
  }
}

TEST(Deep, GivesExponentsAndPartingTimes) {
  const DeepView exponents("2.2", "2.6", "1e-20", "map=lyapunov time=31");
  const DeepView partings("2.2", "2.6", "1e-20", "map=divergence nudge=1e-22 time=45");
  for (const Cell cell : {Cell{0, 0}, {3, 4}}) {
    const auto nudged = [&](const char* by) {
      ExactState state = exponents.start(cell);
      for (const int i : {0, 2}) state[i] += exact(by);
      return state;
    };
    const ExactState one = exponents.finish(exponents.start(cell));
    const ExactState other = exponents.finish(nudged("1e-45"));
    Exact square = exact("0");
    for (int i = 0; i < 4; ++i) square += pow(one[i] - other[i], 2);
    EXPECT_NEAR(*exponents.field.at(cell), log(sqrt(square / 2) / 1e-45).to_double() / 31, 1e-6);

    ExactState first = partings.start(cell);
    ExactState twin = nudged("1e-22");
    int step = 0;
    for (; abs(first[0] - twin[0]) < 1 && abs(first[2] - twin[2]) < 1; ++step) {
      first = partings.book.step(first, exact_dt);
      twin = partings.book.step(twin, exact_dt);
    }
    EXPECT_NEAR(*partings.field.at(cell), (step - 0.5) * 0.005, 0.0026);
  }
  EXPECT_GT(std::abs(*exponents.field.at({0, 0}) - *exponents.field.at({3, 4})), 1e-3);
  EXPECT_TRUE(plan_of("center=2.2,2.6 width=1e-20 map=divergence nudge=1e-40").loses_nudge);
}

TEST(Deep, VariesParametersWithAllTheirDigits) {
  EXPECT_EQ(plan_of("axes=b,friction1 center=1e-20,1e-20 width=1e-20").precision(),
            Precision::deep);
  DeepView view("0.7", "9.81", "1e-25", "axes=m2,g theta1=2.2 theta2=2.6 l1=1.1 time=63");
  EXPECT_GT(view.spread(), 0.05);
  for (const Cell cell : {Cell{0, 0}, {3, 4}}) {
    view.book.m2 = view.x(cell);
    view.book.g = view.y(cell);
    view.book.l1 = exact("1.1");
    EXPECT_LT(view.error_at(cell, {exact("2.2"), exact("0"), exact("2.6"), exact("0")}), 1e-6);
  }
}

TEST(Deep, EveryModelAndMethodMatchesItsOwnExactRun) {
  int turn = 0;
  for (const Model* model : all_models()) {
    if (model->layout != Layout::pendulum) continue;
    const Plan timeless = plan_of(
        fmt::format("model={} {} center=2.2,2.6 width=1e-14 size=3x3 integrator={}", model->name,
                    model->angles.size() == 1 ? "drive=11.5 drive_omega=2.1 b=1.5" : "",
                    turn++ % 2 == 0 ? "rk4" : "dop853"));
    const Detail detail = find_detail(timeless);
    ASSERT_EQ(detail.why_none, "") << model->name;
    Scene scene = timeless.scene;
    scene.time = detail.time;
    const Plan plan(scene);
    const Field map = field_of(plan);
    const State truth = exact_trajectory(Plan(picked_from(plan, start_of(scene, {2, 0}, true))))
                            ->state_at(scene.time.value());
    EXPECT_LT(angle_gap(*model, map.at({2, 0}), truth.data()), 1e-6) << model->name;
    EXPECT_GT(angle_gap(*model, map.at({0, 1}), truth.data()), 1e-2) << model->name;
  }
}

TEST(Deep, BlownUpPendulumsHavePartedButImpossibleOnesHaveNot) {
  const Plan wild = plan_of("center=2.5,2 width=1e-3 omega1=1e30 dt=0.9 precision=single");
  const Detail lost = find_detail(wild);
  ASSERT_FALSE(has_numbers(lost.coarse));
  EXPECT_EQ(lost.why_none, "") << "they are in no island of stability";

  // The left part of this view has a negative mass.
  const Detail calm = find_detail(
      plan_of("axes=m2,theta1 center=1e-4,0.001 width=1e-3 height=1e-4 size=8x8 dt=0.005"));
  ASSERT_TRUE(is_impossible(*calm.coarse.at({0, 0})));
  EXPECT_THAT(calm.why_none, HasSubstr("still together"));

  const State sound(4);
  const State half_lost{0, 0, blown_up, 0};
  EXPECT_EQ(contrast(wild, sound.data(), half_lost.data()), 1);
}

TEST(Deep, ALaunchedPixelIsThatVeryPendulum) {
  const DeepView view("2.2", "2.6", "1e-20", "time=30.9");
  const Scene picked = picked_from(view.plan, start_of(view.plan.scene, {3, 4}, true));
  const Study study = study_of(picked, 30.9, 30.9);
  const ExactState end = view.finish(view.start({3, 4}));
  for (std::size_t i = 0; i < 4; ++i)
    EXPECT_NEAR(study.track.at(30.9)[i], end[i].to_double(), 1e-9);
  EXPECT_NEAR(study.first_flip, known_flips[0].value, 1e-4);
  EXPECT_NEAR(study.lyapunov,
              *DeepView("2.2", "2.6", "1e-20", "map=lyapunov time=30.9").field.at({3, 4}), 1e-5);
}

TEST(Deep, NothingJumpsWherePrecisionChanges) {
  CpuEngine engine;
  for (const auto& [coarser, finer] : {std::pair("single", "double"), {"double", "deep"}}) {
    double width = 1;
    const auto words = [&] { return fmt::format("center=2.2,2.6 size=48x48 width={} ", width); };
    while (precision_names[plan_of(words()).precision()] != finer) width /= 1.1;
    const std::string timed = words() + "time=" + find_detail(plan_of(words())).time.text();
    const Plan plan = plan_of(timed);
    const Field before = compute_field(plan_of(timed + " precision=" + coarser), engine);
    const Field after = compute_field(plan, engine);
    std::vector<double> shifts;  // In cells.
    shifts.reserve(47);
    for (int i = 0; i < 47; ++i) {
      shifts.push_back(contrast(plan, before.at({i, i}), after.at({i, i})) /
                       contrast(plan, after.at({i + 1, i + 1}), after.at({i, i})));
    }
    std::sort(shifts.begin(), shifts.end());
    EXPECT_LT(shifts[shifts.size() / 2], 0.05) << coarser;
  }
}

TEST(Deep, ASurveyCanBeInterruptedAndGoesOn) {
  const Plan plan = plan_of("center=1.9,-2.1 width=1e-20");
  int calls = 0;
  const auto impatient = [&](double /*share*/) {
    if (++calls > 20) throw Cancelled();
  };
  EXPECT_THROW(chart_covering(plan, 100'000, impatient), Cancelled);
  const Plan nearby = plan_of("center=1.900000000000000000001,-2.1 width=3e-21");
  EXPECT_EQ(chart_toward(nearby, 100'000, 0).chart->last_step(), 20 * 32);
}

TEST(Deep, FindsDetailOrSaysWhyThereIsNone) {
  const Plan chaos = plan_of("center=2.2,2.6 width=1e-30 size=8x8 time=30");
  const Detail detail = find_detail(chaos);
  EXPECT_NEAR(detail.time.value(), 42, 3);
  EXPECT_FALSE(is_flat(chaos, detail.coarse));
  EXPECT_TRUE(is_flat(chaos, field_of(chaos)));
  EXPECT_THAT(find_detail(plan_of("center=0.3,0.4 width=1e-15")).why_none, HasSubstr("island"));
  EXPECT_THAT(find_detail(plan_of("center=2.2,2.6 width=1e-30 map=flip")).why_none,
              HasSubstr("1.833 s all over"));
}

}  // namespace
}  // namespace swingmap::testing
