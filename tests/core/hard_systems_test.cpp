// Jumps, pulses, stiffness and symmetry, with every choice left automatic, against closed forms.

#include <gmock/gmock.h>

#include "core/compute/instruments/attractors.hpp"
#include "core/compute/instruments/batch_stepper.hpp"
#include "core/compute/instruments/spectrum.hpp"
#include "core/compute/studies/shares.hpp"
#include "core/compute/studies/study.hpp"
#include "tests/support/scenes.hpp"

namespace swingmap::testing {
namespace {

Scene lone(const std::string& equations, const std::string& words, const std::string& more = "") {
  return scene_of(system_of(equations, more), "size=1x1 " + words);
}

std::vector<double> mapped(const Scene& scene) { return field_of(Plan(scene)).values; }

std::vector<double> exponents_of(const Scene& scene) {
  const double time = scene.time.value();
  return spectrum_of(*scene.model, start_values(scene), instrument_stepping(scene, time),
                     scene.skip.value(), time)
      .exponents;
}

TEST(Pulses, AreFeltAfterALongQuietSpell) {
  for (const auto& [force, area] :
       {std::pair("1e4*exp(-((t - 700)/1e-4)^2)", std::sqrt(pi)),
        {"1e-3/(1e-6 + (t - 700)^2)", std::atan(7e5) + std::atan(3e5)},
        {"1e3/cosh(1e3*(t - 700))", pi},
        {"100*(tanh(1e3*(t - 700)) - tanh(1e3*(t - 700.01)))", 2},
        {"Piecewise((1e3, abs(t - 700) < 1e-3), (0, True))", 2},
        {"1e3*(Heaviside(t - 700) - Heaviside(t - 700.001))", 1},
        {"1e3*max(0, 1 - 1e3*abs(t - 700))", 1},
        {"Piecewise((1, sin(t) > 0.9999), (0, True))", 318 * std::acos(0.9999)}}) {
    const Scene scene = lone(fmt::format("x' = {}", force), "time=1000");
    EXPECT_NEAR(traced(scene)[0], area, 2e-8) << force;
    EXPECT_NEAR(mapped(scene)[0], area, 1e-5) << force;
  }
}

TEST(Pulses, MayLieInANarrowStretchOfSpace) {
  for (const auto& [force, work] :
       {std::pair("Piecewise((100, abs(x - 5) < 0.001), (0, True))", 0.2),
        {"100*exp(-((x - 5)/0.001)^2)", 0.1 * std::sqrt(pi)}}) {
    const Scene scene = lone(fmt::format("x'' = {}", force), "x_dot=1 time=100");
    EXPECT_NEAR(traced(scene)[1], std::sqrt(1 + 2 * work), 1e-9) << force;
    EXPECT_NEAR(mapped(scene)[1], std::sqrt(1 + 2 * work), 1e-5) << force;
  }
}

TEST(Escapes, ComeHoweverBrieflyTheirConditionHolds) {
  for (const char* gate :
       {"abs(x - 0.5) < 1e-5", "(x - 0.5)^2 < 1e-10", "(x > 0.49999) & (x < 0.50001)"}) {
    const Scene scene = lone("x'' = -x", "x=1 map=escape", fmt::format("escape = '{}'", gate));
    EXPECT_NEAR(mapped(scene)[0], std::acos(0.50001), 1e-6) << gate;
  }
  EXPECT_EQ(
      mapped(lone("x'' = -x", "x=1 map=escape time=100", "escape = \"x^2 + x'^2 > 1.00001\""))[0],
      never);
}

TEST(DryFriction, SticksWhereTheSpringIsTooWeak) {
  // Each half swing loses twice the friction.
  for (const char* friction : {"3*sign(x')", "Piecewise((3, x' > 0), (-3, x' < 0), (0, True))"}) {
    for (const auto& [start, end] : {std::pair(8, -2), {14, 2}, {1, 1}}) {
      const Scene scene =
          lone(fmt::format("x'' = -x - {}", friction), fmt::format("x={} time=200", start));
      EXPECT_NEAR(traced(scene)[0], end, 1e-10) << friction;
      EXPECT_NEAR(mapped(scene)[0], end, 1e-6) << friction;
    }
  }
  EXPECT_NEAR(mapped(lone("x'' = -x - 3*sign(x')", "x=8 time=200 integrator=rk4 dt=0.02"))[0], -2,
              1e-4);
}

TEST(DryFriction, HoldsAStackTogetherUntilItSlips) {
  // Pulled by t, both are still until 1, and move as one at (t − 1)/2 until the upper one slips
  // at 5.
  const Scene scene = lone("f = 3*sign(x' - y')\nx'' = t - f\ny'' = f - sign(y')", "time=7");
  const State state = traced(scene);
  EXPECT_NEAR(state[1], 4 + 6, 1e-8);
  EXPECT_NEAR(state[3], 4 + 4, 1e-8);
}

TEST(Jumps, AddTheirOwnTermToTheExponents) {
  const Scene clock =
      lone("x'' = -x - 0.2*x' + 0.5*sign(x')", "x=3 skip=100 time=2000 map=lyapunov");
  EXPECT_THAT(exponents_of(clock), ::testing::ElementsAre(::testing::DoubleNear(0, 1e-3),
                                                          ::testing::DoubleNear(-0.1, 1e-3)));
  EXPECT_NEAR(mapped(clock)[0], 0, 1e-3);
  EXPECT_THAT(exponents_of(lone("x'' = -x - sign(x' - 0.3)*(1 + 0.5/(1 + 5*abs(x' - 0.3)))",
                                "x=1 time=2000")),
              ::testing::ElementsAre(::testing::DoubleNear(0, 3e-3), -never));
}

TEST(Relays, KeepTheirPeriodOrComeToRest) {
  EXPECT_NEAR(traced(lone("x'' = -sign(x)", "x=0.5 time=401"))[1], -1, 1e-9);
  const std::string damped = "x'' = -sign(x) - 0.5*x'";
  EXPECT_NEAR(mapped(lone(damped, "x=1 time=300"))[1], 0, 1e-9);
  EXPECT_EQ(chaos_in_view(scene_of(system_of(damped), "time=500"), 16, ignore_progress).share.value,
            0);
  EXPECT_NEAR(traced(lone(damped + " + t/100", "x=1 time=120"))[1], 0.04 * (10 - 1 + std::exp(-10)),
              1e-6);
}

TEST(Nudges, LeaveALineOfSymmetry) {
  // At u = v = 2 the Jacobian has −1 on its diagonal and −1.6 off it.
  EXPECT_NEAR(mapped(lone("u' = 10/(1 + v^2) - u\nv' = 10/(1 + u^2) - v",
                          "u=2 v=2 time=20 map=lyapunov"))[0],
              0.6, 0.05);
  // Only the difference matters, and it leaves 0 at a rate of 2.
  const std::string rivals = "a' = sin(a - b)\nb' = sin(b - a)";
  const std::string angles = "angles = ['a', 'b']";
  EXPECT_NEAR(mapped(lone(rivals, "time=20 map=lyapunov", angles))[0], 2, 0.05);
  EXPECT_NEAR(mapped(lone(rivals, "map=divergence", angles))[0], std::log(1e4) / 2, 0.5);
}

TEST(StiffSystems, AreFollowedByStepsThatSuitThem) {
  // From the Bari test set for initial value problems, by Mazzia and Magherini.
  const Scene mixture = lone(
      "a' = -0.04*a + 1e4*b*c\nb' = 0.04*a - 1e4*b*c - 3e7*b^2\nc' = 3e7*b^2", "a=1 time=1e11");
  EXPECT_NEAR(traced(mixture)[0], 2.0833401e-8, 1e-12);
  EXPECT_NEAR(mapped(mixture)[0], 2.0833401e-8, 2e-9);
  const Scene flame = lone(
      "x' = 77.27*(y + x*(1 - 8.375e-6*x - y))\ny' = (z - (1 + x)*y)/77.27\nz' = 0.161*(x - z)",
      "x=1 y=2 z=3 time=360");
  EXPECT_EQ(Plan(flame).kernel.integrator, &integrators::stiff);
  EXPECT_NEAR(mapped(flame)[1], 1228.1785215, 0.05);
  EXPECT_NEAR(traced(flame)[1], 1228.1785215, 1e-5);

  const std::vector<double> rates =
      exponents_of(lone("x' = -x + y\ny' = -1000*y + z\nz' = -1e6*z", "x=1 skip=5 time=50"));
  for (std::size_t i = 0; i < 3; ++i) EXPECT_NEAR(rates[i] / -std::pow(1000, i), 1, 1e-3);
}

TEST(GrowingSolutions, StillHaveExponents) {
  // Mathieu's equation at a = q = 1, whose Floquet exponent is 0.4534535.
  const Scene scene = lone("x'' = -(1 - 2*cos(2*t))*x", "x=1 time=4000 map=lyapunov");
  EXPECT_NEAR(mapped(scene)[0], 0.4534535, 5e-4);
  EXPECT_NEAR(exponents_of(scene)[0], 0.4534535, 5e-4);
}

TEST(Verdicts, AreRightOfSystemsThatAreHardToStep) {
  using Kind = Verdict::Kind;
  for (const auto& [equations, kind] : {std::pair("x'' = 100*(1 - x^2)*x' - x", Kind::stable),
                                        {"x'' = -x - 0.2*x' + 0.5*sign(x')", Kind::stable},
                                        {"x'' = -sign(x)", Kind::stable},
                                        {"x'' = -x - 0.1*x'", Kind::settles},
                                        {"x'' = -(1 - 2*cos(2*t))*x", Kind::runs_away}})
    EXPECT_EQ(study_of(lone(equations, "x=1"), 1, 1).verdict.kind, kind) << equations;
}

TEST(Attractors, AreNeitherMergedNorSplitNorMissed) {
  using Kind = Attractor::Kind;
  const auto kinds_of = [](const std::string& equations, const std::string& more = "") {
    std::vector<Kind> kinds;
    for (const Attractor& one : Attractors::of(scene_of(system_of(equations, more), ""))->found)
      kinds.push_back(one.kind);
    return kinds;
  };
  using ::testing::ElementsAre;
  EXPECT_THAT(kinds_of("x'' = x - x^3/0.01^2 - 0.3*x'"),
              ElementsAre(Kind::fixed_point, Kind::fixed_point));
  EXPECT_THAT(kinds_of("x'' = 100*(1 - x^2)*x' - x"), ElementsAre(Kind::cycle));
  EXPECT_THAT(kinds_of("x' = x*(1 - x/3.2) - x*y/(1 + x)\ny' = 0.02*y*(x/(1 + x) - 0.4)",
                       "[system.ranges]\nx = [0.1, 3]\ny = [0.1, 3]"),
              ElementsAre(Kind::cycle));
  // Between 24.06 and 24.74, Lorenz's two rests and his butterfly all attract.
  EXPECT_THAT(kinds_of("x' = 10*(y - x)\nz' = x*y - 8*z/3\ny' = x*(24.4 - z) - y",
                       "[system.ranges]\nx = [-30, 30]\nz = [-5, 55]"),
              ElementsAre(Kind::fixed_point, Kind::chaotic, Kind::fixed_point));
}

TEST(RunningAway, IsAnOutcome) {
  // Starts beyond 1 run away, and the others come to 0.
  const std::string system = system_of("x' = x^2 - x");
  const Boundary boundary =
      boundary_of(scene_of(system, "map=attractor time=40"), 20'000, ignore_progress);
  EXPECT_NEAR(boundary.shares.at(-1).value, 0.25, 0.01);
  EXPECT_NEAR(boundary.exponent.value().value, 1, 0.2);
  EXPECT_NEAR(chaos_in_view(scene_of(system, "time=40"), 1000, ignore_progress).runaways.value,
              0.25, 0.05);
}

TEST(Drives, HaveTheirShortestPeriod) {
  for (const auto& [drive, period] : {std::pair("sin(t)^2", pi),
                                      {"abs(sin(3*t))", pi / 3},
                                      {"sin(t)*cos(t)", pi},
                                      {"sin(2*t) + cos(3*t)", two_pi},
                                      {"1e-12*cos(t)^2", pi},
                                      {"sign(sin(t) - 0.99999)", two_pi}}) {
    const Scene scene = lone(fmt::format("x'' = -1e-12*x + {}", drive), "");
    EXPECT_NEAR(scene.model->drive_period(centre_of(scene).values).value(), period, 1e-12) << drive;
  }
}

}  // namespace
}  // namespace swingmap::testing
