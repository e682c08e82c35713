// Modes, bands and responses where stiffnesses differ widely, and of rings.

#include <gtest/gtest.h>

#include "core/base/error.hpp"
#include "core/compute/linear/bands.hpp"
#include "core/compute/linear/linear_chain.hpp"
#include "core/compute/linear/modes.hpp"
#include "tests/support/scenes.hpp"

namespace swingmap::testing {
namespace {

double hertz_of(const std::string& words, std::size_t mode) {
  return modes_of(scene_of(words)).modes.at(mode).frequency;
}

// In each of these, the stiff springs make rigid bodies whose motion is known.
TEST(StiffSprings, HideNoSlowMode) {
  for (const char* stiff : {"1e11", "1e15", "1e19"}) {
    EXPECT_NEAR(hertz_of(fmt::format("model=chain masses=1,1 springs=1,{},0", stiff), 0),
                std::sqrt(0.5) / two_pi, 1e-9);
    const std::string free = fmt::format("model=chain masses=1,1,2 springs=0,{},1,0", stiff);
    EXPECT_EQ(hertz_of(free, 0), 0);
    EXPECT_NEAR(hertz_of(free, 1), 1 / two_pi, 1e-9);
  }
  for (const char* stiff : {"1e12", "1e30"}) {
    EXPECT_NEAR(hertz_of(fmt::format("model=elastic k1={0} k2={0}", stiff), 0),
                std::sqrt(9.81 * (2 - std::sqrt(2))) / two_pi, 1e-9);
  }
  EXPECT_NEAR(hertz_of("m1=1e-13", 0), std::sqrt(9.81 / 2) / two_pi, 1e-9);
  EXPECT_THROW(hertz_of("model=chain masses=1,1 springs=1,1e40,0", 0), InputError);
}

// Equal masses in a row have the squared frequencies 2 − 2·cos(kπ/5), in any units.
TEST(TypedSprings, HaveTheModesOfARowOfMassesInMixedUnits) {
  const Modes found = modes_of(scene_of(system_of("a'' = -2*a + 1e12*b\nb'' = 1e-12*a - 2*b + "
                                                  "1e12*c\nc'' = 1e-12*b - 2*c + d\nd'' = c - 2*d"),
                                        ""));
  for (int k = 1; k <= 4; ++k) {
    const Mode& mode = found.modes.at(k - 1);
    EXPECT_NEAR(mode.frequency, std::sqrt(2 - 2 * std::cos(k * pi / 5)) / two_pi, 1e-14);
    EXPECT_NEAR(1e12 * mode.shape[1], 2 * std::cos(k * pi / 5), 1e-12);
  }
}

TEST(StiffSprings, BlurNoBandOrResponse) {
  EXPECT_NEAR(Dispersion(scene_of("model=chain masses=1,1 springs=1,1e15")).gaps().at(0).x,
              std::sqrt(2) / two_pi, 1e-9);
  EXPECT_NEAR(
      LinearChain(scene_of("model=chain masses=1,1 springs=1,1e15,0")).response_at(2 / two_pi)[0],
      1.0 / 7, 1e-9);
}

TEST(Rings, HaveTheModesOfWavesThatFitRoundThem) {
  for (const char* springs : {"4,4,4,4,4", "4,4,4,4,4,4"}) {
    const Modes found = modes_of(
        scene_of(fmt::format("model=chain edges=periodic masses=1,1,1,1,1 springs={}", springs)));
    for (int i = 0; i < 5; ++i) {
      const int waves = (i + 1) / 2;
      EXPECT_NEAR(found.modes.at(i).frequency, 4 * std::sin(pi * waves / 5) / two_pi, 1e-12);
    }
  }
}

TEST(Rings, MoveAndRespondAsTwoMassesJoinedTwice) {
  const std::string pair = "model=chain edges=periodic masses=1,1 springs=3,5 ";
  // Their difference rings at 4 rad/s, and their middle coasts.
  const Field state = field_of(pair + "x1=1 v=0.5 time=2 dt=0.001");
  EXPECT_NEAR(*state.at({0, 0}), 1.5 + 0.5 * std::cos(8), 1e-9);
  EXPECT_NEAR(*state.at({1, 0}), 1.5 - 0.5 * std::cos(8), 1e-9);
  const Field energy = field_of(pair + "x1=1 time=2 dt=0.001 map=energy");
  EXPECT_NEAR(energy.values[0] + energy.values[1], 4, 1e-9);
  const std::vector<double> amplitudes = LinearChain(scene_of(pair)).response_at(1 / two_pi);
  EXPECT_NEAR(amplitudes[0], 0.5 - 0.5 / 15, 1e-12);
  EXPECT_NEAR(amplitudes[1], 0.5 + 0.5 / 15, 1e-12);
}

}  // namespace
}  // namespace swingmap::testing
