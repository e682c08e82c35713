#include <gtest/gtest.h>

#include <glm/geometric.hpp>
#include <random>

#include "app/live/history_field.hpp"
#include "core/compute/engines/cpu_engine.hpp"
#include "core/compute/studies/study.hpp"
#include "core/output/draw/volume.hpp"
#include "core/physics/models/motion.hpp"
#include "tests/support/live.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/textbook_family.hpp"

namespace swingmap::testing {
namespace {

double energy_of(const std::string& words, const State& state) {
  const Plan plan = plan_of(words);
  return plan.kernel.model->energy(plan.constants, state.data());
}

double gap_in_two_arms(const State& a, const State& b) {
  return wider(std::abs(a[0] - b[0]), std::abs(a[2] - b[2]));
}

template <class Book>
void expect_textbook_slopes(const char* model) {
  const Plan plan = plan_of(std::string("model=") + model);
  std::mt19937 random(1);
  for (int trial = 0; trial < 50; ++trial) {
    typename Book::State own;
    State state(plan.kernel.model->state_size);
    for (std::size_t i = 0; i < own.size(); ++i) {
      const bool is_length = plan.kernel.model->variables[i].quantity == Quantity::positive;
      state[i] = own[i] = std::uniform_real_distribution(is_length ? 0.2 : -3, 3.0)(random);
    }
    const State slope = derivative(*plan.kernel.model, plan.constants, state.data(), 0);
    for (std::size_t i = 0; i < own.size(); ++i)
      ASSERT_NEAR(slope[i], Book::slope(own)[i], 1e-10) << model << i;
  }
}

TEST(Family, FollowsTheTextbookEquations) {
  expect_textbook_slopes<TextbookSimple>("simple");
  expect_textbook_slopes<TextbookTriple>("triple");
  expect_textbook_slopes<TextbookElastic>("elastic");
  expect_textbook_slopes<TextbookSpace>("space");
}

TEST(Family, TracesMeetTheReference) {
  for (const KnownFamilyState& known : known_family_states()) {
    const State state = traced(known.scene);
    for (std::size_t i = 0; i < known.state.size(); ++i)
      EXPECT_NEAR(state[i], known.state[i], 1e-9) << known.scene;
  }
}

TEST(Family, ConservesEnergyAndConvergesAtFourthOrder) {
  for (const Model* model : all_models()) {
    if (model->layout != Layout::pendulum) continue;
    const std::string start =
        fmt::format("model={} center=1.9,-1.1 size=1x1 precision=double ", model->name);
    EXPECT_NEAR(energy_of(start, traced(start + "time=20")),
                energy_of(start, traced(start + "time=0")), 1e-9)
        << model->name;
    const auto error = [&](const char* dt) {
      return angle_gap(*model, field_of(start + "time=1 dt=" + dt).at({}),
                       traced(start + "time=1").data());
    };
    // The fifth-order term still shows at the shortest steps that rounding allows.
    EXPECT_NEAR(std::log2(error("0.002") / error("0.001")), 4.25, 0.45) << model->name;
  }
}

TEST(Family, LosesEnergyAsDragAndFrictionSay) {
  for (const std::string model : {"triple friction3=0.07", "elastic", "space"}) {
    const Plan plan = plan_of(
        "center=1,2 omega1=1.5 omega2=-2 l1=1.2 m1=1.7 m2=0.6 b=0.3 friction1=0.2 friction2=0.1 "
        "model=" +
        model);
    const Model& own = *plan.kernel.model;
    const auto trajectory = adaptive_trajectory(own, plan.view.values);
    constexpr double h = 1e-5;
    const State before = trajectory->state_at(0.5 - h);
    const State now = trajectory->state_at(0.5);
    const State after = trajectory->state_at(0.5 + h);
    double loss = 0;
    for (std::size_t i = 0; i < own.angles.size(); ++i) {
      const auto bob = [&](const State& state) {
        return own.arms(plan.view.values, state.data())[i].centre;
      };
      const double slip = now[2 * i + 1] - (i > 0 ? now[2 * i - 1] : 0);
      loss += 0.3 * std::pow(glm::distance(bob(after), bob(before)) / (2 * h), 2) +
              std::array{0.2, 0.1, 0.07}.at(i) * slip * slip;
    }
    EXPECT_NEAR(
        (own.energy(plan.constants, before.data()) - own.energy(plan.constants, after.data())) /
            (2 * h),
        loss, 1e-5)
        << model;
  }
}

TEST(Family, ApproachesTheDoublePendulumInItsLimits) {
  const std::string start = "center=1.2,-0.7 m1=1.4 l1=1.1 m2=0.8 friction2=0.05 time=2 ";
  const State rigid = traced(start);
  const auto gap = [&](const char* rest) { return gap_in_two_arms(traced(start + rest), rigid); };
  EXPECT_LT(gap("model=elastic k1=1e6 k2=1e6"), 1e-3);
  EXPECT_GT(gap("model=elastic k1=1e4 k2=1e4"), 20 * gap("model=elastic k1=1e6 k2=1e6"));
  EXPECT_LT(gap("model=triple m3=1e-7"), 1e-4);
  EXPECT_GT(gap("model=triple m3=1e-3"), 1e-4);
  EXPECT_LT(gap("model=space source_y=-1e6 gm=9.81e12"), 1e-3);
  EXPECT_GT(gap("model=space source_y=-1e2 gm=9.81e4"), 1e-3);
  EXPECT_GT(plan_of("model=triple m3=1e-9").dt.value(), 0.002);
}

TEST(Family, ADrivenPendulumSettlesAtTheLinearResponse) {
  // For small swings, θ″ + 2θ′ + 9.81θ = 1e-4·cos 3t.
  const State state = traced("model=simple b=2 drive=1e-4 drive_omega=3 time=30");
  const double expected = 1e-4 * (0.81 * std::cos(90) + 6 * std::sin(90)) / (0.81 * 0.81 + 36);
  EXPECT_NEAR(state[0] / expected, 1, 1e-6);
}

TEST(Family, TheStepFollowsTheSprings) {
  EXPECT_EQ(plan_of("model=elastic").dt.value(), 0.005);
  EXPECT_EQ(plan_of("model=elastic k1=1e6 k2=1e6").dt.value(), 5e-5);
  const Field lengths = field_of("model=elastic axes=l1,theta1 center=1,0 size=2x1 width=1 time=0");
  EXPECT_EQ(lengths.at({1, 0})[4], 1.25) << "r1 follows l1";
}

TEST(Family, ABobMayPassThroughItsJoint) {
  // With no weight and a slack second spring, the bob flies in at 20 m/s and out the far side.
  const std::string start = "model=elastic g=0 k2=1e-9 v1=-20 time=0.2 size=1x1 precision=double ";
  const double arrival = std::asin(0.5) / 10;
  const double length = 1 + 2 * std::sin(10 * (0.2 - 2 * arrival));
  for (const char* miss : {"omega1=0", "omega1=1e-9", "omega1=-1e-4"}) {
    const State state = traced(start + miss);
    EXPECT_NEAR(std::abs(state[0]), pi, 1e-4) << miss;
    EXPECT_NEAR(state[4], length, 1e-6) << miss;
    EXPECT_NEAR(field_of(start + miss + " dt=0.0005").at({})[4], length, 1e-2) << miss;
  }
  const Field soft = field_of("model=elastic k1=15 k2=15 friction2=0.01 size=60x60 time=20");
  EXPECT_TRUE(all_finite(soft.values));
}

TEST(Family, WindingCountsTheTurnsThatATraceMakes) {
  for (const char* model :
       {"model=simple drive=20 drive_omega=3.13 b=0.6 ", "model=triple b=0.1 ", "model=elastic "}) {
    const Plan plan =
        plan_of(model + std::string("map=winding size=7x5 time=3 dt=0.001 precision=double"));
    const Field turns = field_of(plan);
    double total = 0;
    for (const Cell cell : cells_of(plan.size())) {
      const State end = adaptive_trajectory(*plan.kernel.model, plan.values_at(cell))->state_at(3);
      for (std::size_t arm = 0; arm < turns.channels; ++arm) {
        EXPECT_EQ(turns.at(cell)[arm], std::round(end[2 * arm] / two_pi)) << model;
        total += std::abs(turns.at(cell)[arm]);
      }
    }
    EXPECT_GT(total, 3) << model;
  }
  // Falling from either side of the top is no turn, however deep the view.
  EXPECT_EQ(
      field_of("model=simple map=winding center=pi,0 width=1e-20 height=1e-30 size=2x1 time=30 b=1")
          .values,
      (std::vector{0.0, 0.0}));
}

TEST(Family, AVolumeIsAStackOfSlicesWhoseChaosFades) {
  const Field cube = field_of("model=triple volume=4 theta3=0.5 width=2 time=1");
  const Field slice = field_of("model=triple size=4x4 theta3=0.75 width=2 time=1");
  EXPECT_TRUE(std::equal(slice.values.begin(), slice.values.end(), cube.at({0, 2 * 4})));

  const Plan plan = Plan(scene_of("model=triple volume=9 time=12 turn=0,0")).to_draw();
  Voxels voxels;
  voxels.paint(plan, Colouring(plan.scene), 12, 0, field_of(plan));
  const Cell middle{4, 4 * 9 + 4};
  EXPECT_EQ(voxels.cells[plan.size().index_of(middle)].a, 255);
  EXPECT_GT(std::count_if(voxels.cells.begin(), voxels.cells.end(),
                          [](Rgba cell) { return cell.a == 0; }),
            9 * 9 * 9 * 4 / 5);

  // Seen face on and cut to the middle layer, each cell lies where it does on a map.
  for (Rgba& cell : voxels.cells) cell.a = 255;
  Scene cut = plan.scene;
  cut.cut[2] = Number(5.0 / 9);
  const VolumeCamera camera(cut, {100, 100});
  EXPECT_EQ(camera.pick(voxels, {50, 50}), middle);
  EXPECT_EQ(camera.pick(voxels, {75, 25}), (Cell{8, 4 * 9}));
  EXPECT_EQ(camera.pick(voxels, {2, 2}), std::nullopt);
}

TEST(Family, AHistoryFieldGoesOnFromWhereItsPendulumsAre) {
  const std::string plane = "model=space axes=pivot_x,pivot_y size=3x3 dt=0.002 precision=double ";
  CpuEngine engine;
  HistoryField field(engine);
  for (const auto& [source, time] :
       {std::pair("source_x=1", 0.7), {"source_x=-2 source_y=1", 1.5}}) {
    show(field, plan_of(plane + source));
    play(field, time);
  }
  // The top right cell stands at (4, 4).
  const State first = traced("model=space source_x=-3 source_y=-7 time=0.7");
  const State second = traced(fmt::format(
      "model=space source_x=-6 source_y=-3 time=0.8 theta1={} omega1={} theta2={} omega2={}",
      first[0], first[1], first[2], first[3]));
  EXPECT_LT(state_error(field.values().at({2, 0}), {second[0], second[1], second[2], second[3]}),
            1e-8);
}

}  // namespace
}  // namespace swingmap::testing
