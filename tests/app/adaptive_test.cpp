// The adaptive integrator, on every engine.

#include <gmock/gmock.h>

#include "app/gl/gl_engine.hpp"
#include "core/base/parallel.hpp"
#include "core/compute/engines/cpu_engine.hpp"
#include "core/compute/runs/compute_map.hpp"
#include "core/output/export/picture.hpp"
#include "tests/support/live.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/scenes.hpp"

namespace swingmap::testing {
namespace {

class Adaptive : public ::testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    engine_ =
        GetParam() == "cpu"
            ? std::make_unique<CpuEngine>()
            : std::move(gl::offer_headless_engines().at(GetParam() == "fragment" ? 0 : 1).engine);
  }

  [[nodiscard]] static Plan plan(const std::string& words) {
    return plan_of(words + " integrator=adaptive");
  }
  [[nodiscard]] Field field(const std::string& words) const {
    return compute_field(plan(words), *engine_);
  }

  /// Against fixed steps that are far more accurate. Infinities must agree.
  [[nodiscard]] double widest_gap(const std::string& words, const std::string& own_words) const {
    const Field truth = field_of(words + " integrator=dop853 dt=0.0005");
    const Field own = field(words + " " + own_words);
    double widest = 0;
    for (std::size_t i = 0; i < truth.values.size(); ++i) {
      if (own.values[i] != truth.values[i])
        widest = wider(widest, std::abs(own.values[i] - truth.values[i]));
    }
    return widest;
  }

  std::unique_ptr<Engine> engine_;
};

TEST_P(Adaptive, MeetsTheReferenceValues) {
  const std::string tight = " size=1x1 tolerance=1e-11";
  for (const KnownState& known : known_states)
    EXPECT_LT(state_error(field(known.scene + tight).values.data(), known.state), 1e-7)
        << known.scene;
  for (const KnownValue& known : known_flips) {
    const double time = field(known.scene + tight + " map=flip").values[0];
    EXPECT_TRUE(time == known.value || std::abs(time - known.value) < 1e-5)
        << known.scene << ": " << time;
  }
  for (const KnownValue& known : known_exponents)
    EXPECT_NEAR(field(known.scene + tight + " map=lyapunov").values[0], known.value, 1e-5)
        << known.scene;
}

TEST_P(Adaptive, GetsMoreAccurateWithItsTolerance) {
  const KnownState& known = known_states[1];
  for (const double tolerance : {1e-3, 1e-5, 1e-7}) {
    const double error = state_error(
        field(fmt::format("{} size=1x1 tolerance={}", known.scene, tolerance)).values.data(),
        known.state);
    EXPECT_LT(error, 30 * tolerance);
    EXPECT_GT(error, 1e-4 * tolerance);
  }
  EXPECT_LT(
      state_error(field(known.scene + std::string(" size=1x1 precision=single")).values.data(),
                  known.state),
      5e-3);
}

// With long steps, an arm can cross a limit and come back between the ends of one.
TEST_P(Adaptive, FindsEventsInsideItsSteps) {
  const std::string view =
      GetParam() == "cpu" ? "size=150x150 center=0.1,0.2 " : "size=40x40 center=0.1,0.2 ";
  EXPECT_LT(widest_gap(view + "map=flip time=3", "tolerance=1e-7"), 1e-4);
  EXPECT_LT(widest_gap(view + "map=divergence nudge=0.02 time=3", "tolerance=1e-7"), 1e-3);
  EXPECT_EQ(widest_gap("size=9x7 map=winding time=4", "tolerance=1e-9"), 0);
}

TEST_P(Adaptive, GivesTheSameBitsHoweverTheWorkIsSplit) {
  for (const char* words :
       {"map=state", "map=flip", "map=horizon tolerance=1e-2", "precision=single"}) {
    const Plan whole = plan(fmt::format("size=37x23 time=4.013 {}", words));
    const Field truth = compute_field(whole, *engine_);
    LiveField live(*engine_);
    show(live, whole);
    complete(live);
    for (const double time : {0.001, 0.7, 0.71, 2.0, 4.013}) play(live, time);
    EXPECT_TRUE(same_numbers(live.values(), truth)) << "played: " << words;
    EXPECT_LE(largest_difference(image_on(live), Colouring(whole.scene).paint(truth)),
              whole.kernel.map->has_event() ? 4 : 1)
        << words;
    live.jump_to(1);
    complete(live);
    live.jump_to(4.013);
    complete(live);
    EXPECT_TRUE(same_numbers(live.values(), truth)) << "scrubbed: " << words;

    const OneThread here;
    Plan unmirrored = whole;
    unmirrored.mirror_x = unmirrored.mirror_y = false;
    EXPECT_TRUE(same_numbers(compute_field(unmirrored, *engine_), truth)) << "alone: " << words;
  }
}

TEST_P(Adaptive, LeavesNoBlownUpEdgeOnAMassOrLengthAxis) {
  const Field drift = field(
      "axes=m1,l2 center=1,1 size=300x2 height=3.98 width=2 theta1=2 theta2=1 time=3 "
      "map=energy-error");
  for (const double value : drift.values) EXPECT_LT(value, 1e-7);
}

TEST_P(Adaptive, GivesUpOnARunawayAndNotOnItsNeighbours) {
  const Plan three =
      plan("axes=l2,m1 center=1+1e-14,1 size=3x1 width=3 theta1=2 theta2=1 time=1 dt=0.02");
  Field values;
  const MapSummary summary = compute_into(values, three, *engine_, ignore_progress);
  EXPECT_TRUE(is_blown_up(*values.at({0, 0})));
  EXPECT_EQ(summary.blown_up, 1);
  EXPECT_LT(summary.steps, 3 * most_saved_attempts);
  EXPECT_LT(state_error(values.at({1, 0}), Textbook().run({2, 0, 1, 0}, 1, 1e-4)), 1e-6);
}

// At rest the state has no error to keep the steps short.
TEST_P(Adaptive, FollowsTheTangentOfAPendulumAtRest) {
  const double exponent = field("model=simple b=0.5 size=1x1 map=lyapunov time=200").values[0];
  EXPECT_NEAR(exponent, -0.25, 0.01);
}

INSTANTIATE_TEST_SUITE_P(On, Adaptive, ::testing::Values("cpu", "fragment", "compute"),
                         [](const auto& engine) { return engine.param; });

}  // namespace
}  // namespace swingmap::testing
