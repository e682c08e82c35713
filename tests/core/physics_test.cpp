#include <gtest/gtest.h>

#include "core/base/angles.hpp"
#include "core/compute/engines/cpu_engine.hpp"
#include "core/compute/runs/compute_map.hpp"
#include "core/compute/studies/study.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/scenes.hpp"

namespace swingmap::testing {
namespace {

Four four(const State& state) { return {state[0], state[1], state[2], state[3]}; }

TEST(Physics, TraceMeetsTheReferenceWithUnwrappedAngles) {
  for (const KnownState& known : known_states) {
    const State state = traced(known.scene);
    for (int i = 0; i < 4; ++i) EXPECT_NEAR(state[i], known.state[i], 1e-7) << known.scene;
  }
}

TEST(Physics, IntegratorsConvergeAtTheirOrder) {
  // One pendulum's leading error term can happen to vanish, so this takes the median of many.
  const auto order = [](const char* method, double dt) {
    std::vector<double> orders;
    for (int i = 0; i < 25; ++i) {
      const std::string start =
          fmt::format("theta1={} theta2={} time=2", 0.9 + 0.05 * i, 2 - 0.17 * i);
      const auto error = [&](double step) {
        const Field field = field_of(
            fmt::format("{} size=1x1 precision=double integrator={} dt={}", start, method, step));
        return state_error(field.values.data(), four(traced(start)));
      };
      orders.push_back(std::log2(error(dt) / error(dt / 2)));
      EXPECT_TRUE(std::isfinite(orders.back())) << method << " " << start;
    }
    std::sort(orders.begin(), orders.end());
    return orders[orders.size() / 2];
  };
  EXPECT_NEAR(order("rk4", 0.002), 4, 0.1);
  // Its eighth-order error term is so small that higher ones still lead at any measurable step.
  EXPECT_GT(order("dop853", 0.025), 7.8);
}

TEST(Physics, AnyUndampedPendulumConservesEnergy) {
  Dice pick;
  const auto tenths = [&](int low, int high) { return pick(low, high) / 10.0; };
  for (int round = 0; round < 60; ++round) {
    const Plan plan = plan_of(
        fmt::format("model=compound m1={} m2={} l1={} l2={} c1={} c2={} i2={} theta1={} omega2={}",
                    tenths(3, 40), tenths(3, 40), tenths(3, 20), tenths(3, 20), tenths(-5, 10),
                    tenths(-5, 10), tenths(1, 9), tenths(-30, 30), tenths(-50, 50)));
    const Model& model = *plan.scene.model;
    const State end = adaptive_trajectory(model, plan.view.values)->state_at(2);
    ASSERT_NEAR(model.energy(plan.constants, end.data()),
                model.energy(plan.constants, plan.view.values.data()), 1e-8)
        << round;
    ASSERT_LE(wider(std::abs(end[1]), std::abs(end[3])),
              model.bounds(plan.constants, plan.view.values.data()).top_speed)
        << round;
  }
}

TEST(Physics, SmallSwingsRingAtTheNormalModes) {
  const double period = two_pi / std::sqrt((2 - std::sqrt(2.0)) * 9.81);
  const State half =
      traced(fmt::format("theta1=1e-4 theta2={} time={}", 1e-4 * std::sqrt(2.0), period / 2));
  EXPECT_NEAR(half[0], -1e-4, 1e-10);
  EXPECT_NEAR(half[1], 0, 1e-10);
}

TEST(Physics, AnArmHingedAtItsCentreSpinsFreely) {
  const State state = traced("model=compound c2=0 theta1=1 omega2=3 time=2");
  EXPECT_NEAR(state[2], 6, 1e-9);
}

TEST(Physics, AFastSpinKeepsCountOfItsTurns) {
  EXPECT_NEAR(traced("g=0 omega1=1e6 omega2=1e6 time=0.01")[0], 1e4, 1e-6);
}

TEST(Physics, PivotFrictionSlowsAStraightSpinExponentially) {
  // With the lower arm's mass at its hinge, the upper arm's inertia is 1/3 + 1.
  const State state = traced("model=compound c2=0 g=0 omega1=2 friction1=0.4 time=3");
  EXPECT_NEAR(state[1], 2 * std::exp(-0.4 * 3 / (4.0 / 3)), 1e-9);
}

TEST(Physics, DerivedDefaultsFollowAParameterAxis) {
  const std::string common = "model=compound theta1=1 theta2=2 time=1 dt=0.002 precision=double ";
  const Field along = field_of(common + "axes=l1,m2 size=2x1 center=1,1 width=1");
  EXPECT_LT(state_error(along.at({1, 0}), four(traced(common + "l1=1.25 c1=0.625 i1=1.5625/12"))),
            1e-6);
}

TEST(Physics, OnlyMirroredViewsSkipHalfTheirSteps) {
  CpuEngine engine;
  const auto steps = [&](const std::string& words) {
    Field field;
    return compute_into(field, plan_of(words + " size=300x500 time=0.01 dt=0.005"), engine,
                        ignore_progress)
        .steps;
  };
  EXPECT_EQ(steps(""), 150'000);
  EXPECT_EQ(steps("axes=theta1,m2"), 150'000);
  EXPECT_EQ(steps("omega1=1"), 300'000);
  EXPECT_EQ(steps("center=0,0.1"), 300'000);
  EXPECT_EQ(steps("map=divergence"), 300'000);
}

TEST(Physics, MirroredBandsEqualComputedOnes) {
  for (const char* axes : {"theta1,theta2", "m2,theta1", "theta2,l1"}) {
    Plan plan = plan_of(fmt::format("axes={} size=401x701 time=0.05 dt=0.005", axes));
    const Field copied = field_of(plan);
    plan.mirror_x = plan.mirror_y = false;
    EXPECT_TRUE(same_numbers(copied, field_of(plan))) << axes;
  }
}

TEST(Flips, NoneComeFromInsideTheEnergyBoundaryAndNoStepsAreSpentThere) {
  CpuEngine engine;
  for (const auto& [model, weight, level] : {std::tuple{"compound", 3, 2}, {"double", 2, 1}}) {
    const Plan plan = plan_of(fmt::format("model={} map=flip size=41x41 time=0.005", model));
    double outside = 0;
    for (int i = 0; i < 41 * 41; ++i) {
      const Cell cell{i % 41, i / 41};
      if (plan.is_computed(cell) &&
          weight * std::cos(plan.domain->xs[cell.column]) + std::cos(plan.domain->ys[cell.row]) <
              level)
        ++outside;
    }
    Field field;
    EXPECT_EQ(compute_into(field, plan, engine, ignore_progress).steps, outside) << model;
  }
}

TEST(Flips, AGrazeWithinOneStepCounts) {
  // Arm 2 is thrown just over the top and pulled back by friction with arm 1, all inside a step.
  const std::string graze =
      "model=compound c2=0 g=0 i2=1 m1=1e6 omega1=-10 friction2=1 theta2=3.14059 omega2=0.2 ";
  ASSERT_GT(traced(graze + "time=0.02")[2], pi);
  ASSERT_LT(traced(graze + "time=0.05")[2], pi);
  const double flip =
      field_of(graze + "map=flip size=1x1 dt=0.05 time=0.1 precision=double").values[0];
  EXPECT_NEAR(traced(fmt::format("{} time={}", graze, flip))[2], pi, 1e-5);
}

TEST(Flips, LeavingTheTopIsNotAFlip) {
  for (const char* start :
       {"theta1=1 theta2=pi", "theta1=-1 theta2=pi", "theta2=-pi omega2=2", "theta2=pi omega2=2"}) {
    EXPECT_GT(field_of(std::string(start) + " map=flip size=1x1").values[0], 0.05) << start;
  }
}

TEST(Study, MeasuresAnOrbitAndAChaoticStart) {
  const Study pretzel =
      study_of(scene_of("model=compound g=9.8 center=2.496147066,0.2505"), 30, 100);
  EXPECT_NEAR(pretzel.period.value_or(0), 6.823001, 1e-4);
  EXPECT_NEAR(pretzel.energy, -9.8 * (1.5 * std::cos(2.496147066) + 0.5 * std::cos(0.2505)), 1e-12);
  // A periodic orbit crosses the section at the same few points for ever.
  ASSERT_GT(pretzel.section.size(), 20U);
  const auto is_first = [&](glm::dvec2 p) {
    return std::hypot(p.x - pretzel.section[0].x, p.y - pretzel.section[0].y) < 1e-2;
  };
  EXPECT_GE(std::count_if(pretzel.section.begin(), pretzel.section.end(), is_first), 14);

  const Study wild = study_of(scene_of("center=2.2,2.6"), 8, 8);
  EXPECT_FALSE(wild.period);
  EXPECT_NEAR(wild.first_flip, 1.83345325, 1e-6);
  EXPECT_NEAR(wild.lyapunov, 1.312721, 1e-4);
}

TEST(Gaps, AreNotANumberIfAnyAngleIsLost) {
  const Model& model = *scene_of("model=triple").model;
  const State sound{0.1, 9, 0.5 + two_pi, 9, -0.2, 9};
  const State rest(6);
  EXPECT_NEAR(angle_gap(model, sound.data(), rest.data()), 0.5, 1e-12);
  for (const double lost : {blown_up, never}) {
    for (const int angle : {0, 2, 4}) {
      State broken = sound;
      broken[angle] = lost;
      EXPECT_TRUE(std::isnan(angle_gap(model, broken.data(), rest.data()))) << angle;
      EXPECT_TRUE(std::isnan(angle_gap(model, rest.data(), broken.data()))) << angle;
      if (angle < 4) {
        EXPECT_EQ(state_error(broken.data(), four(sound)), never) << angle;
      }
    }
  }
  EXPECT_TRUE(std::isnan(wider(blown_up, 1)));
  EXPECT_TRUE(std::isnan(wider(1, blown_up)));
}

TEST(Gaps, FieldsThatHaveWhollyBlownUpDoNotAgree) {
  Field field = field_of("center=2.5,2 size=3x3 width=0.5 dt=0.9 time=60");
  EXPECT_FALSE(same_numbers(field, field));
  field.values.back() = 1;
  EXPECT_TRUE(same_numbers(field, field));
}

TEST(Study, ARunIsNotTrustedOnceItsGapIsLost) {
  const Plan map = plan_of("center=0.2,0.1 width=0.1 size=5x5 time=2 engine=cpu");
  const Assignments start{{"theta1", Number(0.2)}, {"theta2", Number(0.1)}};
  EnginePool engines(nullptr);
  Study accurate = study_of(centred_on(map.scene, start), 2, 2);
  ASSERT_EQ(map_run_of(map, start, accurate, engines).parts_at, never);
  for (std::size_t i = 0; i < accurate.track.states.size(); ++i) {
    if (accurate.track.time_of(i) >= 1) accurate.track.states[i][2] = blown_up;
  }
  EXPECT_NEAR(map_run_of(map, start, accurate, engines).parts_at, 1, 0.1);
}

TEST(Study, TheMapsRunIsThatPixelsVeryRun) {
  const Plan map = plan_of("center=2,2 width=1 size=5x5 time=18 engine=cpu");
  const Assignments start{{"theta1", Number(map.domain->xs[4])},
                          {"theta2", Number(map.domain->ys[1])}};
  EnginePool engines(nullptr);
  const Study accurate = study_of(centred_on(map.scene, start), 20, 20);
  const MapRun run = map_run_of(map, start, accurate, engines);
  EXPECT_LT(
      state_error(compute_field(map, engines.engine_for(map)).at({4, 1}), four(run.track.at(18))),
      1e-3);
  EXPECT_GT(angle_gap(*map.scene.model, run.track.at(run.parts_at).data(),
                      accurate.track.at(run.parts_at).data()),
            0.1);
  EXPECT_LT(angle_gap(*map.scene.model, run.track.at(run.parts_at - 0.05).data(),
                      accurate.track.at(run.parts_at - 0.05).data()),
            0.1);
}

}  // namespace
}  // namespace swingmap::testing
