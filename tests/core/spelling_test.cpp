// Equations as people write them.

#include <gmock/gmock.h>

#include "core/output/formats/scene_file.hpp"
#include "tests/support/scenes.hpp"

namespace swingmap::testing {
namespace {

State solved(const std::string& equations, const std::string& words, const std::string& more = "") {
  return traced(scene_of(system_of(equations, more), words));
}

TEST(Spelling, DerivativesMayBeLeibnizsAndOfAnyOrder) {
  EXPECT_NEAR(solved("dx/dt = -x", "x=1 time=2")[0], std::exp(-2), 1e-11);
  for (const char* second : {"d^2x/dt^2", "d2x/dt2", "d²x/dt²"})
    EXPECT_NEAR(solved(second + std::string(" = -x - 2*dx/dt"), "x=1 time=2")[0], 3 * std::exp(-2),
                1e-11);
  EXPECT_NEAR(solved("x''' = -x'", "x_dot=1 time=2")[0], std::sin(2), 1e-11);
  EXPECT_NEAR(solved("x'''' = 24", "time=2")[0], 16, 1e-11);
}

TEST(Spelling, NamesOfTheUsersOwnComeFirst) {
  EXPECT_NEAR(solved("x' = dx/dt + mod*floor(1.5) + when", "time=2",
                     "[system.parameters]\ndx = 1\ndt = 4\nmod = 2\nwhen = 3")[0],
              10.5, 1e-11);
}

TEST(Spelling, StaircasesAndComparisonsAreFollowedExactly) {
  EXPECT_NEAR(solved("x' = floor(3*t)", "time=2")[0], 5, 1e-10);
  EXPECT_NEAR(solved("x' = ceil(-t) + mod(t, 0.5)", "time=2")[0], -0.5, 1e-10);
  EXPECT_NEAR(solved("x' = sgn(1 - t) + 3*(t > 1.5 and t < 1.75)", "time=2")[0], 0.75, 1e-10);
  EXPECT_NEAR(solved("x' = 1 + floor(x)", "time=2")[0], 3 + 4 * (2 - 11.0 / 6), 1e-10);
  EXPECT_EQ(solved("x' = floor(3) + floor(-3) + floor(-2.5) + mod(-1, 4)", "time=1")[0], 0);
}

TEST(Spelling, FunctionsHaveArgumentsOfTheirOwn) {
  EXPECT_NEAR(solved("f(x, k) = k*x*h\nh = 1 + 0*x\ng(u) = f(u, 3) - f(u, 2)\nx' = -g(2*x)",
                     "x=1 time=1")[0],
              std::exp(-2), 1e-11);
}

TEST(Spelling, TheTextbooksDoublePendulumIsTheBuiltInOne) {
  const State truth = traced("theta1=2 theta2=1 time=2");
  for (const char* equations : {"2*a'' + b''*cos(a-b) + b'^2*sin(a-b) + 2*9.81*sin(a) = 0\nb'' + "
                                "a''*cos(a-b) = a'^2*sin(a-b) - 9.81*sin(b)",
                                "a''*cos(a-b) + b'' = a'^2*sin(a-b) - 9.81*sin(b)\n2*a'' + "
                                "b''*cos(a-b) + b'^2*sin(a-b) = -2*9.81*sin(a)",
                                "a'' = -(b''*cos(a-b) + b'^2*sin(a-b))/2 - 9.81*sin(a)\nb'' = "
                                "-a''*cos(a-b) + a'^2*sin(a-b) - 9.81*sin(b)"}) {
    EXPECT_THAT(solved(equations, "a=2 b=1 time=2"),
                ::testing::Pointwise(::testing::DoubleNear(1e-9), truth))
        << equations;
  }
}

TEST(Spelling, LabelsAndUnitsAreKept) {
  const Scene scene = scene_of(system_of("x'' = -k*x",
                                         "[system.parameters]\nk = 1\n[system.labels]\nx = 'a "
                                         "\"b\", c'\n[system.units]\nx = 'cm'\nk = 'N/m'"),
                               "");
  EXPECT_EQ(parse_scene(to_toml(scene), "s").model, scene.model);
  EXPECT_EQ(scene.model->variables[1].label, "a \"b\", c′");
  EXPECT_EQ(scene.model->variables[1].unit, "cm/s");
  EXPECT_EQ(scene.model->variables[2].unit, "N/m");
}

}  // namespace
}  // namespace swingmap::testing
