#include <gmock/gmock.h>

#include "core/compute/instruments/section.hpp"
#include "core/compute/linear/modes.hpp"
#include "core/compute/studies/study.hpp"
#include "core/output/formats/scene_file.hpp"
#include "core/output/work/facts.hpp"
#include "core/physics/cpu_kernels.hpp"
#include "core/physics/systems/system.hpp"
#include "core/plan/stepping/drift.hpp"
#include "core/scene/as_equations.hpp"
#include "tests/support/scenes.hpp"

namespace swingmap::testing {
namespace {

State end_of(const std::string& equations, const std::string& words, const std::string& more = "") {
  return traced(scene_of(system_of(equations, more), words));
}

Field map_of_system(const std::string& toml, const std::string& words) {
  return field_of(Plan(scene_of(toml, words)));
}

std::string lagrangian_of(const std::string& coordinates, const std::string& lagrangian) {
  return fmt::format("[system]\ncoordinates = \"{}\"\nlagrangian = \"{}\"\n", coordinates,
                     lagrangian);
}

TEST(Systems, OrdersMixAndHelpersHaveDerivatives) {
  // x = cos t, so that z′ = (x²)′ + x″ gives z = cos² t − 1 − sin t.
  const State state =
      end_of("z' = square' + x''\nsquare = x^2  # a helper\nx'' = -x", "x=1 time=2");
  EXPECT_NEAR(state[0], std::pow(std::cos(2), 2) - 1 - std::sin(2), 1e-10);
  EXPECT_NEAR(state[1], std::cos(2), 1e-10);
  EXPECT_NEAR(state[2], -std::sin(2), 1e-10);
}

TEST(Systems, PowersBindAsOnPaper) {
  EXPECT_DOUBLE_EQ(
      end_of("x' = -2^2 + 2^3^2 + 2**-1 + (-2)^n + 0^0", "time=1", "[system.parameters]\nn = 3")[0],
      -4 + 512 + 0.5 - 8 + 1);
}

TEST(Systems, TakeWhatSymPyAndWordProcessorsWrite) {
  const State plain = end_of("x'' = -abs(x)*x - x'/2 + max(x, 0)", "x=1 time=3");
  for (const char* same :
       {"Eq(Derivative(x(t), (t, 2)), -Abs(x(t))*x(t) - Rational(1, 2)*Derivative(x(t), t) + "
        "Max(0, x(t)))",
        "Derivative(x(t), t, t) = -x**2*sign(x) - x_dot/2 + Piecewise((x, x >= 0), (0, True))",
        "x″ = −x²·sign(x) − ½*x’ +\u00a0x*Heaviside(x)\r"}) {
    EXPECT_NEAR(end_of(same + std::string("\n"), "x=1 time=3")[0], plain[0], 1e-9) << same;
  }
  EXPECT_NEAR(end_of("θ₁'' = -ω^2*θ₁", "θ₁'=2 time=1", "[system.parameters]\n\"ω\" = 2")[0],
              std::sin(2), 1e-10);
}

TEST(Systems, NamesKeepTheirCaseAndMayBeThoseOfSettings) {
  Scene scene = scene_of(
      system_of("x' = M - m + coupling", "[system.parameters]\nM = 1\nm = 1\ncoupling = 0"),
      "time=1 M=5 m=2");
  apply_given(scene, {}, std::array{Given{"coupling", "10", ""}});
  EXPECT_DOUBLE_EQ(traced(scene)[0], 13);
  EXPECT_THROW(assign(scene, "X", "1"), InputError);
}

TEST(Systems, AreTracedRightWithAnyForceAndInAnyUnits) {
  EXPECT_NEAR(end_of("x' = cos(t)", "time=50")[0], std::sin(50), 1e-10);
  EXPECT_NEAR(end_of("q'' = -1e8*q", "q=1e-12 time=0.001")[0] / 1e-12, std::cos(10), 1e-8);
  EXPECT_NEAR(end_of("x'' = -25e28*x", "x=1 time=1e-14")[0], std::cos(5), 1e-8);
  const std::string kicked = "x'' = -x + Piecewise((100, (t > 5) & (t < 5.01)), (0, True))";
  EXPECT_NEAR(end_of(kicked, "time=200")[0], 100 * (std::cos(194.99) - std::cos(195)), 1e-7);
  EXPECT_NEAR(map_of_system(system_of(kicked), "size=1x1").values[0],
              100 * (std::cos(4.99) - std::cos(5)), 0.05);
  EXPECT_NEAR(map_of_system(system_of("x'' = -x - 0.3*sign(x')"), "size=1x1 x=1").values[0], -0.2,
              0.01);
  // Dry friction takes 0.6 off each half swing, and holds it where the spring is too weak.
  EXPECT_NEAR(end_of("x'' = -x - 0.3*sign(x')", "x=1 time=9")[0], -0.2, 1e-3);
}

TEST(Systems, AdaptiveStepsStopAtAKickWhereverTheyAreTaken) {
  const std::string kicked =
      system_of("x'' = -x + Piecewise((1e4, (t > 5) & (t < 5.0001)), (0, True))");
  const double truth = 1e4 * (std::cos(4.9999) - std::cos(5));
  EXPECT_NEAR(
      map_of_system(kicked, "size=1x1 integrator=adaptive tolerance=1e-10 dt=0.1").values[0], truth,
      1e-6);
  const Scene scene = scene_of(kicked, "");
  const SectionStart start{centre_of(scene).values, 10};
  const Stepping stepping{&integrators::adaptive, Number(0.1), Number(1e-10), false};
  EXPECT_NEAR(take_section({scene.model, {}, 0, 10, stepping}, {&start, 1}).at(0).last.at(0), truth,
              1e-6);
}

TEST(Systems, LagrangiansMayHaveAnyMassMatrix) {
  // A relativistic particle under a steady force of 1, and Bateman's pair, whose matrix has no
  // diagonal.
  EXPECT_NEAR(traced(scene_of(lagrangian_of("x", "L = x - sqrt(1 - x'^2)"), "time=2"))[0],
              std::sqrt(5) - 1, 1e-10);
  const State pair = traced(scene_of(lagrangian_of("x y", "x'*y' - 4*x*y"), "x=1 y_dot=2 time=1"));
  EXPECT_NEAR(pair[0], std::cos(2), 1e-10);
  EXPECT_NEAR(pair[2], std::sin(2), 1e-10);
  // A charge in a magnetic field goes round a circle.
  EXPECT_NEAR(traced(scene_of(lagrangian_of("x y", "(x'^2 + y'^2)/2 + x*y'"), "x_dot=1 time=2"))[2],
              std::cos(2) - 1, 1e-10);
}

TEST(Systems, AccountForTheEnergyOfDampingAndDrive) {
  for (const char* name : {"kapitza-pendulum", "coupled-lc-circuits"}) {
    const auto error = [&](const char* dt) {
      return map_of_system(sample_system(name), fmt::format("size=1x1 map=energy-error dt={}", dt))
          .values[0];
    };
    EXPECT_LT(error("0.0005"), 1e-7) << name;
    EXPECT_GT(error("0.004"), 100 * error("0.0005")) << name;
  }
}

TEST(Systems, BuiltInPendulumsMoveTheSameAsEquations) {
  for (const Model* model : all_models()) {
    if (model->layout != Layout::pendulum) continue;
    const Scene built_in =
        scene_of(fmt::format("model={} center=1.9,-1.1 time=2 b=0.1 m1=1.3 l1=0.8 {}", model->name,
                             model->angles.size() > 1 ? "friction1=0.02 friction2=0.05 omega2=1"
                                                      : "drive=3 drive_rate=1"));
    const State expected = traced(built_in);
    const Scene typed = parse_scene(to_toml(as_equations(built_in)), "typed");
    const State found = traced(typed);
    ASSERT_EQ(found.size(), model->shown_size);
    for (std::size_t i = 0; i < found.size(); ++i)
      EXPECT_NEAR(found[i], expected[i], 1e-8) << model->name << i;
    EXPECT_NEAR(typed.model->energy(Plan(typed).constants, found.data()),
                model->energy(Plan(built_in).constants, expected.data()), 1e-7)
        << model->name;
  }
}

TEST(Systems, TheTypedDoublePendulumIsSimplifiedToNearlyTheHandWrittenOne) {
  const auto operations = [](const Model* model) {
    return Program(cpu_graph({.model = model}), {Real::float32, true}).operations();
  };
  EXPECT_LT(operations(scene_of(sample_system("double-pendulum"), "").model),
            operations(Scene().model) * 11 / 10);
}

TEST(Systems, TakeSmallTurnsOnlyWhereEnergyBoundsTheirSpeeds) {
  const auto top_speed = [](const Scene& scene) { return Plan(scene).demands.top_speed; };
  for (const char* words : {"m2=1", "model=compound l2=2 omega1=3"})
    EXPECT_NEAR(top_speed(as_equations(scene_of(words))), top_speed(scene_of(words)), 1e-9)
        << words;
  EXPECT_EQ(top_speed(as_equations(scene_of("b=0.1"))), never);
  EXPECT_TRUE(
      Plan(scene_of(sample_system("double-pendulum"), "center=0,0 dt=0.005")).kernel.small_turns);
}

TEST(Systems, TheTypedDoublePendulumAgreesOnEveryMapAndInADeepZoom) {
  for (const std::string words :
       {"map=flip time=4", "map=lyapunov time=4", "map=divergence time=8", "map=winding time=4",
        "map=energy time=1", "time=3", "center=2.2,2.6 width=1e-30 time=42 precision=deep"}) {
    const std::string all =
        "size=4x4 dt=0.005 " +
        (words.starts_with("center") ? words : "precision=double center=0,0 " + words);
    const Field typed = map_of_system(sample_system("double-pendulum"), all);
    const Field built_in = field_of(all);
    ASSERT_EQ(typed.values.size(), built_in.values.size());
    for (std::size_t i = 0; i < typed.values.size(); ++i) {
      EXPECT_NEAR(std::min(typed.values[i], 1e9), std::min(built_in.values[i], 1e9), 1e-4) << words;
    }
    EXPECT_TRUE(!words.starts_with("center") || std::abs(typed.values[0] - typed.values[4]) > 1e-6);
  }
}

TEST(Systems, KeepEveryDigitOfTheirNumbersInADeepZoom) {
  // The start is 1e-40 from where x would stay for ever, and that grows by e^t.
  const std::string toml =
      system_of("x' = x - 0.1 - third\ny' = 0", "[system.parameters]\nthird = \"1/3\"");
  const Field field = map_of_system(toml, "x=13/30+1e-40 width=1e-45 size=1x1 dt=0.01 time=90");
  EXPECT_NEAR((field.values[0] - 13.0 / 30) / (1e-40 * std::exp(90)), 1, 1e-6);
}

TEST(Systems, AreMirroredOnlyIfTheyAreSymmetric) {
  for (const auto& [force, is_symmetric] : {std::pair{"-x^3 + x'*cos(x)", true},
                                            {"-x^3 + 0.1", false},
                                            {"-x + sin(t)", false},
                                            {"-x*exp(x)", false}}) {
    Plan plan(scene_of(system_of(fmt::format("x'' = {}", force)), "size=6x6 time=2 map=lyapunov"));
    EXPECT_EQ(plan.is_mirrored(), is_symmetric) << force;
    const Field mirrored = field_of(plan);
    plan.mirror_x = plan.mirror_y = false;
    EXPECT_TRUE(same_numbers(mirrored, field_of(plan))) << force;
  }
}

TEST(Systems, EscapeWhenTheirConditionFirstHolds) {
  const std::string growing = system_of("x' = x\ny' = 0", "escape = \"x > 2 or y < -1\"");
  for (const std::string way :
       {"dt=0.01 precision=double", "integrator=adaptive", "dt=0.01 precision=deep width=1e-20"}) {
    const auto time = [&](const std::string& start) {
      return map_of_system(growing, fmt::format("map=escape size=1x1 {} {}", way, start)).values[0];
    };
    EXPECT_NEAR(time("x=0.1"), std::log(20), 1e-6) << way;
    EXPECT_EQ(time("x=-0.1"), never) << way;
    EXPECT_EQ(time("x=1 y=-2"), 0) << way;
  }
  // It holds for only 0.03 s, well within one adaptive step.
  EXPECT_NEAR(map_of_system(system_of("x'' = -x", "escape = \"x > 0.9999\""),
                            "map=escape size=1x1 x_dot=1 integrator=adaptive")
                  .values[0],
              std::asin(0.9999), 1e-4);
}

TEST(Systems, ShowTheirFormula) {
  EXPECT_NEAR(map_of_system(system_of("x'' = -x", "formula = \"x'' + t\""),
                            "map=formula size=1x1 x=1 time=2")
                  .values[0],
              2 - std::cos(2), 1e-4);
}

TEST(Systems, GetAStepThatSuitsThem) {
  for (const double omega : {0.5, 30.0, 2000.0}) {
    const double time = 40 / omega;
    EXPECT_NEAR(map_of_system(system_of(fmt::format("x'' = -{}^2*x", omega)),
                              fmt::format("size=1x1 x=1 time={}", time))
                    .values[0],
                std::cos(40), 1e-3)
        << omega;
  }
  // Most of these starts truly run away, which is no reason for a short step or a warning.
  const Plan plan(scene_of(sample_system("henon-heiles"), "size=20x20 time=10"));
  EXPECT_GE(plan.dt.value(), 0.001);
  EXPECT_FALSE(drift_of(plan, 10));
}

TEST(Systems, HaveModesUnlessSpeedsPushOnEachOther) {
  const Modes modes = modes_of(scene_of(sample_system("coupled-lc-circuits"), ""));
  EXPECT_NEAR(modes.modes.at(0).frequency, std::sqrt(10) / two_pi, 1e-12);
  EXPECT_NEAR(modes.modes.at(1).frequency, std::sqrt(12) / two_pi, 1e-12);
  EXPECT_THROW(modes_of(scene_of(lagrangian_of("x y", "(x'^2 + y'^2 - x^2 - y^2)/2 + x*y'"), "")),
               InputError);
  EXPECT_THROW(modes_of(scene_of(sample_system("lorenz"), "")), InputError);
}

TEST(Systems, AreJudgedWhenLaunched) {
  const auto verdict = [](const std::string& toml, const std::string& words) {
    return study_of(scene_of(toml, words), 10, 10).verdict;
  };
  EXPECT_NEAR(verdict(sample_system("lorenz"), "").exponent, 0.906, 0.1);
  EXPECT_EQ(verdict(sample_system("two-bodies"), "").kind, Verdict::Kind::stable);
  EXPECT_EQ(verdict(system_of("x' = x^2"), "x=1").kind, Verdict::Kind::runs_away);
}

TEST(Systems, ComeBackFromTheirScenes) {
  const Scene scene = scene_of(system_of("x'' = -ω*x  # \\\"so\\\" \\\\ \n",
                                         "name = \"\\\"\\\"\\\"\"\n[system.parameters]\n\"ω\" = "
                                         "\"8/3\"\na = 1\n[system.ranges]\nx = [0, \"pi\"]"),
                               "ω=2 x_dot=1");
  const std::string written = to_toml(scene);
  EXPECT_TRUE(parse_scene(written, "written") == scene) << written;
  EXPECT_THAT(written, ::testing::HasSubstr("version = 3"));
}

TEST(Systems, MakeKeptWorkStaleWhenTheirEquationsChange) {
  const auto facts = [](const char* equations, const char* value) {
    return simulation_facts(
        {Plan(scene_of(system_of(equations, fmt::format("[system.parameters]\nk = {}", value)),
                       "dt=0.01 precision=double"))});
  };
  EXPECT_EQ(facts("x'' = -k*x", "2"), facts("x''=-k*x # a spring\n", "2.0"));
  EXPECT_NE(facts("x'' = -k*x", "2"), facts("x'' = -k*x^3", "2"));
  EXPECT_NE(facts("x'' = -k*x", "2"), facts("x'' = -k*x", "3"));
}

}  // namespace

}  // namespace swingmap::testing
