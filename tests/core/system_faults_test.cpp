#include <gmock/gmock.h>

#include "core/output/formats/scene_file.hpp"
#include "core/physics/systems/system.hpp"
#include "tests/support/scenes.hpp"

namespace swingmap::testing {
namespace {

void expect_refusal(const std::string& toml, const std::string& place, const std::string& words) {
  EXPECT_THAT([&] { parse_scene(toml, "s.toml"); },
              ::testing::ThrowsMessage<InputError>(
                  ::testing::AllOf(::testing::HasSubstr(place), ::testing::HasSubstr(words))))
      << toml.substr(0, 200);
}

std::string numbered_lines(int count, const char* pattern) {
  std::string text;
  for (int i = 1; i <= count; ++i) text += fmt::format(fmt::runtime(pattern), i, i - 1);
  return text;
}

TEST(SystemFaults, GetTheirLineColumnAndRemedy) {
  const std::string sigma = "[system.parameters]\nsigma = 1";
  expect_refusal(system_of("x' = y\ny' = -sigam*x", sigma),
                 "line 4, column 7 (line 2, column 7 of the equations)", "Did you mean 'sigma'?");
  expect_refusal(system_of("x' = sin(x*(1 + x)"), "line 3, column 9", "still open");
  expect_refusal(system_of("a = b + 1\nb = 2*a\nx' = a"), "line 4, column 7", "a needs b needs a");
  expect_refusal(system_of("x' = x' + 1"), "line 3, column 1", "circular");
  expect_refusal(system_of("θ' = 2θ"), "line 3, column 7", "Put *");
  expect_refusal(system_of("x' = (0,5)*x"), "line 3", "decimals with a point");
  expect_refusal(system_of("x''^2 = -x"), "line 3, column 1", "not linear");
  expect_refusal(system_of("x' = -x\nx(0) = 1"), "line 4, column 1",
                 "Start values are not given here");
  expect_refusal(system_of("x'' + y'' = 0"), "line 3, column 7", "no equation of its own");
  expect_refusal(system_of("f(u) = f(u - 1)\nx' = f(x)"), "line 3", "circular");
  expect_refusal(system_of("f(u) = u\nx' = f(x, x)"), "line 4, column 6", "f(u)");
  expect_refusal(system_of("f0(u) = u\n" + numbered_lines(40, "f{0}(u) = f{1}(u) + f{1}(u + 1)\n") +
                           "x' = f40(x)"),
                 "line", "functions written out");
  expect_refusal(system_of("x''[t] == -2 Sin[x[t]] + ArcTan[1, x'[t]]"), "line 3, column 4",
                 "Write x'' = -2*sin(x) + atan2(x', 1).");
  expect_refusal(system_of("x' = 1\nwhen x > 1"), "line 4, column 1", "resets nothing");
  expect_refusal(system_of("x' = 1\nwhen x > 1: sigma = 2", sigma), "line 4, column 13",
                 "Make it a variable");
  expect_refusal(system_of("x' = 1\nwhen x > 1: x = q"), "line 4, column 17", "unknown name");
  expect_refusal(system_of("x' = 1\nx' = 2"), "line 4, column 1", "already defined");
  expect_refusal(system_of("x' = arctan(x)"), "column 6", "'atan'");
  expect_refusal(system_of("x' = x\nunused = q"), "line 4, column 10", "unknown name");
  expect_refusal(system_of("a'' = -a", "angles = [\"a\"]"), "line 4", "can't wrap round");
  expect_refusal(system_of("x' = x", "escape = \"x\""), "line 4, column 11", "comparison belongs");
  expect_refusal(system_of("x' = x", "time = 3"), "line 4", "belongs above");
  expect_refusal(system_of("x' = x", sigma + "\ntime = 3"), "line 6", "Move it above");
  expect_refusal(system_of("x' = x/k", "[system.parameters]\nk = 0"), "line 5", "division by 0");
  expect_refusal("model = \"double\"\n" + system_of("x' = x"), "line 1", "Remove one");
}

TEST(SystemFaults, IncludeASingularMassMatrix) {
  const auto with = [](const char* lagrangian) {
    return fmt::format(
        "[system]\ncoordinates = [\"x\", \"y\"]\nlagrangian = \"{}\"\n[system.parameters]\nm = 0\n",
        lagrangian);
  };
  expect_refusal(with("x'^2 - x*y"), "line 3, column 24", "singular: y can move");
  expect_refusal(with("(x' + 0.3*y')^2 - x^2"), "line 3", "singular");
  expect_refusal(with("x'^2 + m*y'^2"), "line 3", "no mass is 0");
  expect_refusal(with("x''^2 + y'^2"), "line 3, column 17", "acceleration");
  const Scene at_the_pulley = scene_of(sample_system("swinging-atwood-machine"), "r=0");
  EXPECT_THAT(
      [&] { at_the_pulley.model->has.check_start(centre_of(at_the_pulley).values); },
      ::testing::ThrowsMessage<InputError>(::testing::HasSubstr("singular at this start: theta")));
}

TEST(SystemFaults, IncludeAnythingPastTheLimits) {
  expect_refusal(system_of("x' = " + std::string(100, '(') + "x" + std::string(100, ')')), "line 3",
                 "nested more than 64");
  expect_refusal(system_of(numbered_lines(65, "x{}' = 1\n")), "line 67", "more than 64");
  expect_refusal(system_of("x' = 1\n" + std::string(70000, ' ')), "", "65536 bytes");
  expect_refusal(system_of("x' = h300\nh0 = x\n" + numbered_lines(300, "h{} = h{}\n")), "",
                 "each need the next");
  expect_refusal(system_of("x' = h100\nh0 = x\n" + numbered_lines(100, "h{} = sin(h{})\n")), "",
                 "operations deep");
  expect_refusal(
      system_of("x' = sin(x)\ny' = h40\nh0 = exp(x)\n" + numbered_lines(40, "h{} = h{}'\n")), "",
      "operations");
  expect_refusal(system_of("x' = 0" + numbered_lines(700, " + sin({}*x)")), "",
                 "the limit is 10000");
}

TEST(SystemFaults, DoNotIncludeTheDeepestThatIsAllowed) {
  const std::string toml =
      system_of("x' = -h60\nh0 = x\n" + numbered_lines(60, "h{} = sin(h{})\n"));
  for (const char* map : {"horizon", "lyapunov"}) {
    EXPECT_TRUE(has_numbers(field_of(Plan(
        scene_of(toml, fmt::format("size=1x1 x=1 time=1 dt=0.1 integrator=dop853 map={}", map))))));
  }
}

TEST(SystemFaults, DoNotIncludeAHighDerivative) {
  const Field field = field_of(
      Plan(scene_of(system_of("x'' = -sin(x)", "formula = \"x" + std::string(18, '\'') + "\""),
                    "size=1x1 center=1e-9,0 time=0 map=formula precision=double")));
  // So small a swing is x = 1e-9 cos t.
  EXPECT_NEAR(*field.at({0, 0}), -1e-9, 1e-14);
}

TEST(TypedModels, LiveOnlyWhileSomethingHoldsThem) {
  const auto scene_with = [](int k) {
    return scene_of(system_of(fmt::format("x'' = -{}*x", k)),
                    "size=1x1 center=1,0 time=pi dt=0.01");
  };
  const Scene held = scene_with(4);
  const std::weak_ptr<const void> dropped = Plan(scene_with(5)).scene.model->owner;
  EXPECT_FALSE(dropped.expired());
  for (int k = 6; k < 80; ++k) field_of(Plan(scene_with(k)));
  EXPECT_TRUE(dropped.expired());
  EXPECT_TRUE(scene_with(4).model == held.model);
  EXPECT_NEAR(*field_of(Plan(held)).at({0, 0}), 1, 1e-4);
}

TEST(TypedModels, StartTheirClockAtAParameterNamedT) {
  for (const char* equation : {"x' = 2*t", "Eq(Derivative(x(t), t), Derivative(t^2, t) + 0*x(t))"})
    EXPECT_NEAR(traced(scene_of(system_of(equation, "[system.parameters]\nt = 3"), "time=1"))[0], 7,
                1e-9);
}

}  // namespace

}  // namespace swingmap::testing
