#include <gtest/gtest.h>

#include "core/compute/runs/runner.hpp"

namespace swingmap::testing {
namespace {

/// The seconds that a slice comes to take on an imagined engine, whose first call compiles.
double settled_slice(double overhead, double seconds_a_step) {
  constexpr std::size_t count = 500'000;
  StepMeter meter;
  Slicer slicer;
  double seconds = 0;
  for (int call = 0; call < 60; ++call) {
    const int steps = slicer.steps_for(count, meter);
    seconds = overhead + steps * seconds_a_step + (call == 0 ? 2 : 0);
    meter.add(static_cast<double>(count) * steps, seconds);
    slicer.note(steps, seconds);
  }
  return seconds;
}

TEST(Slices, LastATenthOfASecondWhenCallsAreCheap) {
  EXPECT_NEAR(settled_slice(0.005, 0.001), 0.1, 0.01);
}

TEST(Slices, AreMostlyStepsAndUnderASecondWhenCallsAreDear) {
  for (const double overhead : {0.08, 0.15, 0.4}) {
    const double seconds = settled_slice(overhead, 0.001);
    EXPECT_GT(seconds, 2 * overhead);
    EXPECT_LE(seconds, 1.01);
  }
}

}  // namespace
}  // namespace swingmap::testing
