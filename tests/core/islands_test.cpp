#include "core/compute/orbits/islands.hpp"

#include <gmock/gmock.h>

#include <glm/geometric.hpp>

#include "core/base/angles.hpp"
#include "core/base/parallel.hpp"
#include "core/compute/trace/trajectory.hpp"
#include "core/scene/as_equations.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/scenes.hpp"

namespace swingmap::testing {
namespace {

const char* const rod_model = "model=compound g=9.8 ";

TEST(Islands, TheNearestOrbitHasTheReferencePeriodAndIndex) {
  for (const KnownOrbit& known : known_orbits) {
    const auto orbit = nearest_orbit(scene_of(rod_model), {known.theta1, known.theta2}, 1, 20);
    ASSERT_TRUE(orbit) << known.name;
    EXPECT_NEAR(orbit->period(), known.period, 1e-5) << known.name;
    EXPECT_NEAR(orbit->index, known.index, 1e-2) << known.name;
  }
}

TEST(Islands, ATypedPendulumHasTheSameOrbits) {
  const KnownOrbit& known = known_orbits.front();
  const auto orbit =
      nearest_orbit(as_equations(scene_of(rod_model)), {known.theta1, known.theta2}, 1, 20);
  ASSERT_TRUE(orbit);
  EXPECT_NEAR(orbit->period(), known.period, 1e-5);
  EXPECT_NEAR(orbit->index, known.index, 1e-2);
}

TEST(Islands, AreSoughtOnlyWhereMotionRetracesItsPath) {
  const auto obstacle = [](const std::string& more) {
    return island_obstacle(
        scene_of("[system]\ncoordinates = ['a', 'b']\nangles = ['a', 'b']\n"
                 "lagrangian = \"a'^2 + b'^2 + cos(a) + cos(a - b)" +
                     more + "\"",
                 ""));
  };
  EXPECT_EQ(obstacle(""), "");
  EXPECT_THAT(obstacle(" + sin(a)*b'"), ::testing::HasSubstr("retrace"));
}

TEST(Islands, AWholePlaneSearchFindsEveryReferenceOrbitAndEachRowCloses) {
  const Scene scene = scene_of(std::string(rod_model) + "size=1024x1024");
  const double cell = two_pi / 1024;
  const std::vector<Island> islands = find_islands(scene, 9);
  std::vector<Orbit> all;
  for (const Island& island : islands) {
    for (std::size_t i = 1; i < island.orbits.size(); ++i) {
      ASSERT_LE(glm::distance(island.orbits[i - 1].start, island.orbits[i].start), cell);
    }
    all.insert(all.end(), island.orbits.begin(), island.orbits.end());
  }
  for (const KnownOrbit& known : known_orbits) {
    for (const double side : {1, -1}) {
      EXPECT_TRUE(std::any_of(all.begin(), all.end(), [&](const Orbit& orbit) {
        return glm::distance(orbit.start, side * glm::dvec2(known.theta1, known.theta2)) < cell &&
               std::abs(orbit.period() - known.period) < 0.01;
      })) << known.name;
    }
  }
  Values values = centre_of(scene).values;
  for (const Orbit& orbit : all) {
    values[0] = orbit.start.x;
    values[2] = orbit.start.y;
    const State end = adaptive_trajectory(*scene.model, values)->state_at(orbit.period());
    ASSERT_LT(state_error(end.data(), {values[0], 0, values[2], 0}), 1e-5)
        << values[0] << ", " << values[2];
    ASSERT_LT(std::abs(orbit.index), 1);
  }
}

TEST(Islands, NearRestTheyAreTheTwoNormalModesEachListedAtItsShortestPeriod) {
  std::vector<double> periods;
  for (const Island& island : find_islands(scene_of("width=0.1 size=40x40"), 6)) {
    periods.push_back(island.middle().period());
  }
  const auto mode = [](double sign) {
    return ::testing::DoubleNear(two_pi / std::sqrt((2 + sign * std::sqrt(2.0)) * 9.81), 0.01);
  };
  EXPECT_THAT(periods, ::testing::Each(::testing::AnyOf(mode(1), mode(-1))));
  EXPECT_THAT(periods, ::testing::Contains(mode(1)));
  EXPECT_THAT(periods, ::testing::Contains(mode(-1)));
}

TEST(Islands, AreFoundInADeepViewWithSwappedAxesOnAnyThreads) {
  const Scene scene =
      scene_of(std::string(rod_model) +
               "axes=theta2,theta1 center=0.2505,2.496147066 width=1e-5 size=60x40");
  const std::vector<Island> found = find_islands(scene, 10);
  ASSERT_EQ(found.size(), 1U);
  EXPECT_NEAR(found[0].middle().period(), 6.823001, 1e-4);
  limit_threads(1);
  EXPECT_EQ(find_islands(scene, 10)[0].middle().start, found[0].middle().start);
  limit_threads(0);
}

TEST(Islands, SayWhyTheyCannotApply) {
  using ::testing::HasSubstr;
  EXPECT_THAT(island_obstacle(scene_of("b=0.1")), HasSubstr("damping"));
  EXPECT_THAT(island_obstacle(scene_of("axes=theta1,omega1")), HasSubstr("axes"));
  EXPECT_THAT(island_obstacle(scene_of("omega2=1")), HasSubstr("from rest"));
  EXPECT_THAT(island_obstacle(scene_of("g=0")), HasSubstr("gravity"));
}

}  // namespace
}  // namespace swingmap::testing
