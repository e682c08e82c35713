// The choice of integrator, step and precision, and the warning when a run drifts.

#include <gmock/gmock.h>

#include <numeric>

#include "core/base/error.hpp"
#include "core/output/formats/scene_file.hpp"
#include "core/output/movie/storyboard.hpp"
#include "core/plan/stepping/drift.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/textbook.hpp"

namespace swingmap::testing {
namespace {

/// Of the cells that can exist, in the plan's own precision.
double share_drifting(const Plan& plan, double limit) {
  Scene scene = plan.settled_scene();
  scene.map = &maps::energy_error;
  std::vector<double> drifts = field_of(Plan(scene)).values;
  std::erase_if(drifts, is_impossible);
  const auto over = std::ranges::count_if(drifts, [&](double drift) { return !(drift <= limit); });
  return static_cast<double>(over) / static_cast<double>(drifts.size());
}

TEST(AutomaticSteps, KeepTheEnergyOfNineCellsInTen) {
  for (const char* words :
       {"", "center=3.1,3.1 width=0.2", "m2=100", "m2=8", "m1=0.01 center=3,3 width=0.001",
        "l2=0.02", "g=400", "omega1=25", "m2=30 integrator=dop853", "m2=20 integrator=rk4",
        "model=compound m2=50", "model=triple m3=20", "model=elastic k1=3000 m1=0.1",
        "model=space softening=0.02 source_y=-1.5", "model=simple drive=90 b=0.2",
        "axes=m1,m2 theta1=3 theta2=2", "axes=omega1,omega2 width=100",
        "model=triple m3=9 volume=7"}) {
    const Plan plan = plan_of(fmt::format("size=18x17 {}", words));
    EXPECT_LE(share_drifting(plan, 1e-4), 0.1) << words << ": " << plan.method_text();
    EXPECT_FALSE(drift_of(plan, 10)) << words;
  }
}

TEST(AutomaticSteps, LeaveTheDefaultPendulumAlone) {
  for (const char* words :
       {"", "center=3,3 width=0.1", "size=1x1 center=3,2", "map=flip time=1000", "g=9.8"}) {
    EXPECT_EQ(plan_of(words).method_text(), "rk4 at dt 0.005") << words;
    EXPECT_EQ(plan_of(words).precision(), Precision::single) << words;
  }
}

TEST(AutomaticSteps, GetLightAndHeavyArmsRight) {
  for (const char* integrator : {"auto", "rk4", "dop853"}) {
    const Field energy = field_of(
        fmt::format("m1=0.001 center=3,2 size=1x1 time=1 map=energy integrator={}", integrator));
    EXPECT_NEAR(energy.values[0], -9.81 * (1.001 * std::cos(3) + std::cos(2)), 1e-3) << integrator;
  }
  const Field exponents = field_of("m2=100 center=2,2.5 width=0.01 size=4x4 map=lyapunov time=100");
  EXPECT_NEAR(std::accumulate(exponents.values.begin(), exponents.values.end(), 0.0) / 16, 1.8,
              0.12);
}

TEST(AutomaticSteps, AdaptOnlyWhereNoIntegratorIsNamedAndTheCellsCan) {
  EXPECT_TRUE(plan_of("m2=100").kernel.adapts());
  EXPECT_TRUE(plan_of("tolerance=1e-9").kernel.adapts());
  for (const char* words :
       {"integrator=rk4", "dt=0.001", "coupling=1 size=4x4", "center=2,2 width=1e-30"})
    EXPECT_EQ(plan_of(fmt::format("m2=100 {}", words)).kernel.integrator, &integrators::rk4)
        << words;
  EXPECT_EQ(plan_of("integrator=adaptive center=2,2 width=1e-30").kernel.integrator,
            &integrators::dop853);
}

TEST(AutomaticSteps, HoldThroughADeepZoomAndForTheFlipMap) {
  const std::string place = "m2=5 center=2.2,2.6 ";
  const Number dt = plan_of(place + "width=1e-4").dt;
  for (const char* words :
       {"width=1e-9", "width=1e-100", "width=1e-4 time=500 map=flip size=99x33"})
    EXPECT_EQ(plan_of(place + words).dt, dt) << words;
}

TEST(AutomaticSteps, LeaveAnIslandsShoreStanding) {
  const auto regular_cells = [](const std::string& words) {
    std::vector<bool> regular;
    for (const double exponent : field_of("model=compound g=9.8 center=2.5185,0.2215 width=0.008 "
                                          "size=8x8 time=600 map=lyapunov " +
                                          words)
                                     .values)
      regular.push_back(600 * exponent < std::log(1e5));
    return regular;
  };
  const std::vector<bool> truth = regular_cells("integrator=dop853 dt=0.005");
  const auto wrong = [&](const std::string& words) {
    return std::transform_reduce(truth.begin(), truth.end(), regular_cells(words).begin(), 0,
                                 std::plus(), std::not_equal_to());
  };
  EXPECT_LE(wrong(""), 2);
  EXPECT_GT(wrong("integrator=rk4 dt=0.005"), 12);
}

TEST(AutomaticSteps, SuitAStiffChain) {
  const Plan plan = plan_of("model=chain masses=1 springs=1e6,0 x1=0.01 map=energy");
  EXPECT_NEAR(field_of(plan).values[0], 50, 50e-4);
}

TEST(AutomaticPrecision, IsDoubleWhereAFloatWouldLoseTheSteps) {
  // Overdamped, tan(θ/2) decays as exp(−g·t/b).
  const double crept = 2 * std::atan(std::tan(1.25) * std::exp(-9.81 * 100 / 3000));
  EXPECT_NEAR(field_of("model=simple b=3000 center=2.5,0 size=1x1 time=100").values[0], crept,
              1e-5);
  const Four truth = Textbook().run({2, 0, 1, 0}, 2, 1e-4);
  for (const char* dt : {"1e-3", "1e-6"}) {
    EXPECT_LT(
        state_error(field_of(fmt::format("center=2,1 size=1x1 time=2 dt={}", dt)).values.data(),
                    truth),
        6e-7)
        << dt;
  }
}

TEST(StoredScenes, KeepTheChoicesThatTheyRecord) {
  const Scene old = parse_scene(
      "dt = 0.001\nintegrator = 'rk4'\nprecision = 'single'\nautomatic = ['dt', "
      "'precision']\n[set]\nm2 = 100",
      "s");
  EXPECT_EQ(Plan(old).method_text(), "rk4 at dt 0.001");
  EXPECT_EQ(Plan(old).precision(), Precision::single);
  for (const char* words : {"m2=100", "integrator=adaptive", "integrator=adaptive tolerance=1e-5"})
    EXPECT_EQ(parse_scene(to_toml(plan_of(words)), "s"), scene_of(words)) << words;
}

TEST(MovieSteps, AreTheSameInEveryFrame) {
  const Storyboard board({scene_of("m2=1"), scene_of("m2=100")}, 5);
  for (long frame = 0; frame < 5; ++frame) {
    EXPECT_TRUE(Plan(board.scene_at(frame)).kernel.adapts());
    EXPECT_EQ(Plan(board.scene_at(frame)).stepping(), Plan(board.scene_at(0)).stepping());
  }
  EXPECT_THROW(Storyboard({scene_of("integrator=rk4"), scene_of("integrator=dop853")}, 2),
               InputError);
}

TEST(Drift, IsToldWithSettingsThatMendIt) {
  for (const char* words :
       {"dt=0.03", "m2=100 dt=0.001", "tolerance=1e-2 time=200", "time=12000 dt=0.005",
        "model=triple dt=0.05", "model=simple b=3000 precision=single center=2,0 width=1"}) {
    const Plan plan = plan_of(fmt::format("size=5x4 {}", words));
    const std::optional<Drift> drift = drift_of(plan, plan.scene.time.value());
    ASSERT_TRUE(drift) << words;
    EXPECT_GT(share_drifting(plan, 5e-4), 0.05) << words;
    Scene mended = plan.scene;
    apply_given(mended, drift->remedy, {});
    EXPECT_LE(share_drifting(Plan(mended), 2e-4), 0.1) << words;
  }
  EXPECT_TRUE(drift_of(plan_of("model=chain dt=0.05"), 10));
}

TEST(Drift, IsNotToldOfASoundRun) {
  for (const char* words :
       {"time=100", "time=12000", "time=2000 center=2,2 width=1e-30", "model=chain time=1e5",
        "time=3000 map=flip", "time=1e5 b=0.3", "dt=0.05 map=energy-error", "model=lattice"}) {
    const Plan plan = plan_of(words);
    EXPECT_FALSE(drift_of(plan, plan.scene.time.value())) << words;
  }
}

}  // namespace
}  // namespace swingmap::testing
