// Resets, exits and what is gathered over time, on both engines.

#include <numeric>
#include "app/gl/gl_engine.hpp"
#include "core/compute/runs/compute_map.hpp"
#include "tests/support/program_test.hpp"

namespace swingmap::testing {
namespace {

class Events : public ProgramTest {
 protected:
  static Field on_engine(const std::string& engine, const std::string& toml,
                         const std::string& words) {
    const Plan plan(scene_of(toml, words));
    return engine == "cpu" ? field_of(plan)
                           : compute_field(plan, *gl::offer_headless_engines()[0].engine);
  }

  /// Of a ball that is dropped from a height of 1, and keeps 0.9 of its speed at each bounce.
  static double ball_height(double time) {
    double speed = std::sqrt(2 * 9.81);
    time += speed / 9.81;
    for (; time > 2 * speed / 9.81 && speed > 1e-12; speed *= 0.9) time -= 2 * speed / 9.81;
    return std::max(0.0, time * (speed - 9.81 * time / 2));
  }
};

TEST_F(Events, ABallBouncesAsItsClosedFormSaysAndThenRests) {
  for (const std::string reset :
       {"y < 0: y' = -0.9*y'", "y < 0: y = 0, y' = -0.9*y'", "y <= 0 and y' < 0: y' = -0.9*y'",
        "2*y' < 0 and y < 0: y = 0, y' = -0.9*y'"}) {
    const std::string ball = system_of("y'' = -9.81\nwhen " + reset);
    for (const double time : {1.0, 7.0, 20.0}) {
      const std::string words = fmt::format("center=1,0 size=1x1 time={}", time);
      EXPECT_NEAR(traced(scene_of(ball, words))[0], ball_height(time), 1e-11) << reset;
      for (const char* engine : {"cpu", "gl"}) {
        EXPECT_NEAR(on_engine(engine, ball, words).values[0], ball_height(time), 1e-8) << engine;
        EXPECT_NEAR(on_engine(engine, ball, words + " dt=0.01 precision=single").values[0],
                    ball_height(time), 2e-4)
            << engine;
      }
    }
  }
}

TEST_F(Events, EachCrossingCountsOnceAndResetsUseTheValuesFromBefore) {
  EXPECT_EQ(
      traced(scene_of(system_of("x'' = -x\nn' = 0\nwhen x > 0: n = n + 1"), "x=1 time=100"))[2],
      16);
  const std::string swap =
      system_of("a' = 0\nb' = 0\nwhen t > 1: a = b, b = a\nwhen t > 1.001: b = 10*b");
  EXPECT_EQ(traced(scene_of(swap, "a=1 b=2 time=2")), (State{2, 10}));
  EXPECT_EQ(field_of(Plan(scene_of(swap, "center=1,2 size=1x1 time=2 dt=0.3"))).values,
            (std::vector{2.0, 10.0}));
}

TEST_F(Events, ASecondConditionThatMattersIsKept) {
  // Each swing turns round at x = 1, and passes 0.5 at a speed of 0.87.
  const auto after = [](const std::string& event) {
    return traced(scene_of(system_of("x'' = -x\nn' = 0\nwhen " + event), "x=-1 time=4"));
  };
  EXPECT_NEAR(after("x > 0.5 and x' > 0.9: x' = -x'")[0], -std::cos(4), 1e-8);
  EXPECT_NEAR(after("x > 0.5 and x' < 0: x' = -1")[0], std::cos(4 - pi) - std::sin(4 - pi), 1e-8);
  EXPECT_EQ(after("x < 2 and x' < 0: n = n + 1")[2], 1);
  EXPECT_NEAR(after("x < 2 and x' < 0: x' = x' - 1")[0], std::cos(4 - pi) - std::sin(4 - pi), 1e-8);
}

TEST_F(Events, ABallThatStartsBelowTheFloorIsResetWhereItTurns) {
  const std::string ball = system_of("y'' = -9.81\nwhen y < 0 and y' < 0: y = 0, y' = -0.9*y'");
  // The slow one is put on the floor and stays. The fast one gets out, and rises to 1.
  const double fast = std::sqrt(4 * 9.81);
  for (const auto& [speed, height] : {std::pair(1.0, 0.0), {fast, ball_height(2 - fast / 9.81)}}) {
    const std::string words = fmt::format("center=-1,{} size=1x1 time=2", speed);
    EXPECT_NEAR(traced(scene_of(ball, words))[0], height, 1e-11) << speed;
    for (const char* engine : {"cpu", "gl"}) {
      EXPECT_NEAR(on_engine(engine, ball, words).values[0], height, 1e-8) << engine;
      EXPECT_NEAR(on_engine(engine, ball, words + " dt=0.01 precision=single").values[0], height,
                  2e-4)
          << engine;
    }
  }
}

TEST_F(Events, EndlessResetsAreReported) {
  write_file("s.toml", system_of("x' = -1\nwhen x < 0: x = 1e-9"));
  EXPECT_TRUE(std::isnan(traced(scene_of(bytes_of("s.toml"), "x=1 time=2"))[0]));
  expect(0, "repeated without end", "trace s.toml -o a.csv --set x=1 --time 2");
  expect(0, "repeated without end", "render s.toml -o a.npy --size 4x4 --time 9");
}

TEST_F(Events, AKickedRotorIsTheStandardMap) {
  for (const std::string moment : {"sin(2*pi*t) > 0", "mod(t, 1) < 0.5"}) {
    const std::string rotor = system_of("q' = p\np' = 0\nwhen " + moment + ": p = p + K*sin(q)",
                                        "angles = ['q']\n[system.parameters]\nK = 20");
    double q = 1;
    double p = 0.5;
    for (int kick = 0; kick < 3; ++kick) q += p += 20 * std::sin(q);
    EXPECT_NEAR(traced(scene_of(rotor, "q=1 p=0.5 time=3"))[0], q, 1e-8);
    for (const char* engine : {"cpu", "gl"}) {
      const Field field =
          on_engine(engine, rotor, "center=1,0.5 width=1 size=6x6 map=lyapunov time=200");
      EXPECT_NEAR(std::reduce(field.values.begin(), field.values.end()) / 36, std::log(10), 0.06)
          << engine;
      // No kick is lost or doubled, though each comes just as a step ends.
      EXPECT_EQ(on_engine(engine, system_of("n' = 0\nwhen " + moment + ": n = n + 1"),
                          "size=1x1 dt=0.01 precision=single time=300.25")
                    .values[0],
                301)
          << engine;
    }
  }
}

TEST_F(Events, HenonAndHeilesThreeExitsAreAlike) {
  // Starts at the middle, at one speed, in directions a third of a turn apart.
  const std::string star = system_of(
      "x'' = -x - 2*x*y\ny'' = -y - x^2 + y^2",
      R"(escape = ["top: y > 2", "left: -sqrt(3)*x - y > 4", "right: sqrt(3)*x - y > 4"])");
  std::set<double> taken;
  for (const double direction : {0.1, 0.4, 1.3}) {
    std::vector<std::vector<double>> found;
    for (int third = 0; third < 3; ++third) {
      const double angle = direction + two_pi * third / 3;
      found.push_back(
          on_engine(third == 1 ? "gl" : "cpu", star,
                    fmt::format("map=exit size=1x1 time=200 tolerance=1e-11 x_dot={} y_dot={}",
                                0.8 * std::cos(angle), 0.8 * std::sin(angle)))
              .values);
      EXPECT_NEAR(found[third][0], found[0][0], 1e-5);
      EXPECT_EQ(found[third][1], std::fmod(found[0][1] + third, 3));
      taken.insert(found[third][1]);
    }
  }
  EXPECT_EQ(taken.size(), 3U);
  write_file("s.toml", star);
  expect(0, "Exit 2, right",
         "shares s.toml -o a.csv --map exit --set x_dot=0.6 --time 30 --samples 40");
  expect(0, "Wrote", "render s.toml -o a.png --map exit --set x_dot=0.6 --size 20x20 --show-axes");
}

TEST_F(Events, AFormulaIsGatheredOverTime) {
  const auto gathered = [](const char* engine, const std::string& formula,
                           const std::string& words) {
    return on_engine(engine, system_of("x'' = -x", "formula = '" + formula + "'"),
                     "map=formula size=1x1 center=1,0 time=10 " + words)
        .values[0];
  };
  for (const auto& [engine, words] : {std::pair("cpu", "integrator=adaptive"), {"gl", "dt=0.05"}}) {
    EXPECT_NEAR(gathered(engine, "mean(x^2)", words), 0.5 + std::sin(20) / 40, 5e-6);
    EXPECT_NEAR(gathered(engine, "mean(x)", words + std::string(" skip=3.01")),
                (std::sin(10) - std::sin(3.01)) / 6.99, 5e-6);
    EXPECT_NEAR(gathered(engine, "min(x + 2)", words), 1, 5e-6);
    EXPECT_NEAR(gathered(engine, "max(x - 2)", words + std::string(" skip=7")), std::cos(7) - 2,
                5e-6);
  }
}

TEST_F(Events, BasinsFollowTheirAttractorsThroughAPitchfork) {
  const Field field = field_of(
      Plan(scene_of(system_of("x' = r*x - x^3\ny' = -y", "[system.parameters]\nr = 1"),
                    "map=attractor axes=r,x center=0,0 width=2 height=4 size=20x10 time=300")));
  for (const Cell cell : cells_of(field.size))
    ASSERT_EQ(*field.at(cell), cell.column < 10 ? 0 : (cell.row < 5 ? 2 : 1))
        << cell.column << ", " << cell.row;
}

}  // namespace
}  // namespace swingmap::testing
