#include <gmock/gmock.h>

#include "core/compute/orbits/carrying.hpp"
#include "core/compute/periodic/periodic_orbit.hpp"
#include "tests/support/scenes.hpp"

namespace swingmap::testing {
namespace {

using FoundEvents = std::vector<std::pair<Bifurcation, double>>;

/// Along the system's one parameter, p.
void expect_events(const std::string& equations, const std::string& more, const std::string& start,
                   std::optional<double> period, std::array<double, 2> range,
                   const FoundEvents& wanted, double within) {
  const Scene scene = scene_of(
      system_of(equations, fmt::format("{}\n[system.parameters]\np = {}", more, range[0])), start);
  FoundEvents found;
  for (const Branch::Point& point :
       follow_orbit(scene, period, scene.model->index_of("p"), range).points) {
    if (point.event != Bifurcation::none) found.emplace_back(point.event, point.value);
  }
  ASSERT_EQ(found.size(), wanted.size()) << equations;
  for (std::size_t i = 0; i < found.size(); ++i) {
    EXPECT_EQ(found[i].first, wanted[i].first) << equations;
    EXPECT_NEAR(found[i].second, wanted[i].second, within) << equations;
  }
}

TEST(Orbits, HaveTheirKnownPeriodsAndMultipliers) {
  const PeriodicOrbit swing = nearest_periodic_orbit(scene_of("model=simple g=1 theta1=2"), {});
  EXPECT_NEAR(swing.period, 4 * std::comp_ellint_1(std::sin(swing.values[0] / 2)), 1e-8);
  EXPECT_NEAR(swing.values[0], 2, 1e-8);
  // Its radius relaxes at the rate 2 all the way round.
  const PeriodicOrbit circle = nearest_periodic_orbit(
      scene_of(system_of("x' = x - y - x*(x^2 + y^2)\ny' = x + y - y*(x^2 + y^2)"), "x=1.2"), {});
  EXPECT_NEAR(circle.period, two_pi, 1e-8);
  EXPECT_NEAR(circle.largest_multiplier(), std::exp(-2 * two_pi), 1e-9);
  // Lorenz's shortest, from Viswanath (2003).
  const PeriodicOrbit lorenz =
      nearest_periodic_orbit(scene_of(sample_system("lorenz"), "x=-13.7 y=-19.5 z=27"), 1.5);
  EXPECT_NEAR(lorenz.period, 1.5586522107, 1e-8);
  EXPECT_NEAR(lorenz.largest_multiplier(), 4.7129, 1e-4);
  EXPECT_FALSE(lorenz.is_stable);
  const PeriodicOrbit pretzel =
      nearest_periodic_orbit(scene_of("model=compound g=9.8 center=2.496147066,0.2505"), 6.8);
  EXPECT_NEAR(pretzel.period, 6.823001, 1e-5);
  EXPECT_NEAR(pretzel.multipliers.at(0).real(), 0.6955, 1e-3);
  const PeriodicOrbit top = nearest_periodic_orbit(scene_of("model=simple g=4 theta1=3"), 0);
  EXPECT_NEAR(top.values[0], pi, 1e-9);
  EXPECT_NEAR(top.largest_multiplier(), std::exp(2), 1e-9);
}

TEST(Orbits, OfADriveHaveTheirShortestPeriodAndCloseUp) {
  const std::string words = "model=simple b=0.6 drive=5 drive_omega=3 ";
  const PeriodicOrbit orbit = nearest_periodic_orbit(scene_of(words), 2 * two_pi / 3);
  EXPECT_NEAR(orbit.period, two_pi / 3, 1e-12);
  EXPECT_NEAR(std::abs(orbit.multipliers.at(0) * orbit.multipliers.at(1)),
              std::exp(-0.6 * orbit.period), 1e-8);
  EXPECT_NEAR(traced(fmt::format("{}theta1={} omega1={} time=2pi/3", words, orbit.values[0],
                                 orbit.values[1]))[1],
              orbit.values[1], 1e-8);
}

TEST(Branches, ReachTaylorsDoublingsAndKapitzasRange) {
  const std::string taylor = "a'' + 1.5*pi*a' + 9*pi^2*sin(a) = 9*pi^2*p*cos(2*pi*t)";
  expect_events(taylor, "angles = ['a']", "a=-pi/2", {}, {1.03, 1.1},
                {{Bifurcation::doubling, 1.066373}}, 1e-6);
  expect_events(taylor, "angles = ['a']", "a=-pi/2", 2, {1.07, 1.085},
                {{Bifurcation::doubling, 1.079314}}, 1e-6);
  expect_events("a'' = -(1 + 400*p*cos(20*t))*sin(a)", "angles = ['a']", "a=pi", {}, {0, 0.6},
                {{Bifurcation::branch, 0.070788}, {Bifurcation::doubling, 0.458219}}, 1e-6);
}

TEST(Branches, GoRoundFoldsAndMarkEachKindOfEvent) {
  const double knee = 2 / std::sqrt(27);
  expect_events("x' = p + x - x^3", "", "x=-1", 0, {-1, 1},
                {{Bifurcation::fold, knee}, {Bifurcation::fold, -knee}}, 1e-8);
  const std::string rings =
      "s = x^2 + y^2\nx' = x*(p + 2*s - s^2) - y\ny' = y*(p + 2*s - s^2) + x\n";
  expect_events(rings, "", "x=0 y=0", 0, {-1, 1}, {{Bifurcation::hopf, 0}}, 1e-6);
  expect_events(rings, "", "x=1.5", {}, {0.5, -2},
                {{Bifurcation::fold, -1}, {Bifurcation::hopf, 0}}, 1e-6);
  expect_events(rings + "z'' = (p - 0.3)*z' - 2*z", "", "x=1.5", 6, {0.1, 0.5},
                {{Bifurcation::torus, 0.3}}, 1e-6);
  expect_events("q' = v\nv' = 0\nwhen sin(2*pi*t) > 0: v = v - p*sin(q)", "angles = ['q']",
                "q=0 v=0", 1, {1, 5}, {{Bifurcation::doubling, 4}}, 1e-6);
}

TEST(Branches, OfAFamilyKeepTheEnergyOrFollowIt) {
  const Scene scene = scene_of("model=simple g=1 theta1=2");
  const Branch heavier = follow_orbit(scene, {}, scene.model->index_of("g"), {1, 2});
  const Branch higher =
      follow_orbit(scene_of("model=simple g=1 theta1=0.5"), {}, {}, {-std::cos(0.5), 0.5});
  const auto period = [](double g, double energy) {
    return 4 / std::sqrt(g) * std::comp_ellint_1(std::sqrt((1 + energy / g) / 2));
  };
  EXPECT_EQ(heavier.points.back().value, 2);
  EXPECT_NEAR(heavier.points.back().orbit.period, period(2, -std::cos(2)), 1e-7);
  EXPECT_NEAR(higher.points.back().orbit.period, period(1, 0.5), 1e-7);
}

TEST(Carrying, KeepsAnIslandUntilItDies) {
  const Scene rods = scene_of("model=compound g=9.8");
  const Orbit pretzel{{2.496147066, 0.2505}, 6.823001 / 2, 0.6955};
  // Gravity only changes the pace.
  const Carried heavy = carry_orbit(rods, scene_of("model=compound g=19.6"), pretzel);
  EXPECT_EQ(heavy.death, "");
  EXPECT_NEAR(heavy.orbit.period(), 6.823001 / std::sqrt(2), 1e-4);
  const Carried moved = carry_orbit(rods, scene_of("model=compound g=9.8 m2=1.05"), pretzel);
  EXPECT_EQ(moved.death, "");
  EXPECT_GT(glm::distance(moved.orbit.start, pretzel.start), 1e-3);
  const State half =
      traced(fmt::format("model=compound g=9.8 m2=1.05 theta1={} theta2={} time={}",
                         moved.orbit.start.x, moved.orbit.start.y, moved.orbit.half_period));
  EXPECT_LT(std::hypot(half[1], half[3]), 1e-5);
  EXPECT_THAT(carry_orbit(rods, scene_of("model=compound g=9.8 l2=8"), pretzel).death,
              ::testing::HasSubstr("dies at"));
}

}  // namespace
}  // namespace swingmap::testing
