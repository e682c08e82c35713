
#include <deque>
#include <random>

#include "app/gl/gl_engine.hpp"
#include "core/compute/engines/cpu_engine.hpp"
#include "core/compute/runs/compute_map.hpp"
#include "core/compute/trace/trajectory.hpp"
#include "core/physics/systems/functions.hpp"
#include "tests/support/program_test.hpp"

namespace swingmap::testing {
namespace {

std::vector<EngineOffer> every_engine() {
  std::vector<EngineOffer> offers = gl::offer_headless_engines();
  offers.push_back({EngineChoice::cpu, std::make_unique<CpuEngine>(), ""});
  return offers;
}

TEST(TypedEngines, AndTracesReachTheReferenceStates) {
  const std::vector<EngineOffer> offers = every_engine();
  for (const char* name :
       {"lorenz", "duffing", "magnetic-pendulum", "henon-heiles", "double-pendulum",
        "swinging-atwood-machine", "kapitza-pendulum", "two-bodies", "coupled-lc-circuits"}) {
    const std::string toml = sample_system(name);
    const std::vector<std::string> expected = split(split(toml, ":\n").at(1), " ");
    const Plan plan(scene_of(toml, "size=1x1 dt=0.0005 precision=double"));
    const State state = traced(plan.scene);
    ASSERT_EQ(state.size(), expected.size());
    for (std::size_t i = 0; i < state.size(); ++i)
      EXPECT_NEAR(state[i], std::stod(expected[i]), 1e-9) << name;
    for (const EngineOffer& offer : offers) {
      const Field field = compute_field(plan, *offer.engine);
      for (std::size_t i = 0; i < state.size(); ++i)
        EXPECT_NEAR(wrapped(field.values[i] - std::stod(expected[i])), 0, 1e-6)
            << name << offer.engine->name();
    }
  }
}

/// A graph of two inputs, computed by an engine.
std::vector<double> computed(Engine& engine, bool single,
                             const std::function<Expr(const Exprs&)>& graph,
                             const std::vector<double>& pairs) {
  static std::deque<Formula> formulas;
  Formula& formula = formulas.emplace_back(single);
  formula.target = format_for(single);
  formula.graph.results = {graph(formula.read(formula.add_port(formula.target), 0, 2))};
  const Area area{{}, {static_cast<int>(pairs.size() / 2), 1}};
  const auto from = engine.make_planes(area, 2, formula.target);
  const auto to = engine.make_planes(area, 1, formula.target);
  from->write(area, pairs);
  engine.apply({formula, {{from.get()}}}, area, *to);
  std::vector<double> results(area.count());
  to->read(area, results);
  engine.finish();
  return results;
}

using Long = long double;

/// What docs/equations.md states: the error, in units of rounding of the larger of the value and
/// `floor`.
struct StatedError {
  std::string_view name;
  Long (*truth)(Long, Long);
  double low;
  double high;
  double units;
  double floor = 0;
};

// clang-format off
const std::vector<StatedError> stated_errors{
    {"sin", [](Long x, Long) { return std::sin(x); }, -pi, pi, 4, 1},
    {"cos", [](Long x, Long) { return std::cos(x); }, -pi, pi, 4, 1},
    {"sin", [](Long x, Long) { return std::sin(x); }, -100, 100, 104, 1},
    {"tan", [](Long x, Long) { return std::tan(x); }, -1, 1, 8, 1},
    {"asin", [](Long x, Long) { return std::asin(x); }, -1, 1, 4},
    {"acos", [](Long x, Long) { return std::acos(x); }, -1, 1, 4},
    {"atan", [](Long x, Long) { return std::atan(x); }, -1e6, 1e6, 4},
    {"atan2", [](Long y, Long x) { return std::atan2(y, x); }, -5, 5, 4},
    {"sinh", [](Long x, Long) { return std::sinh(x); }, -80, 80, 3},
    {"cosh", [](Long x, Long) { return std::cosh(x); }, -80, 80, 3},
    {"tanh", [](Long x, Long) { return std::tanh(x); }, -80, 80, 3},
    {"exp", [](Long x, Long) { return std::exp(x); }, -80, 80, 3},
    {"log", [](Long x, Long) { return std::log(x); }, 1e-37, 1e37, 3},
    {"log", [](Long x, Long) { return std::log(x); }, 0.4, 3, 3},
    {"sqrt", [](Long x, Long) { return std::sqrt(x); }, 1e-37, 1e37, 1},
    {"abs", [](Long x, Long) { return std::abs(x); }, -5, 5, 0},
    {"sign", [](Long x, Long) { return x == 0 ? x : std::copysign(1.0L, x); }, -5, 5, 0},
    {"min", [](Long x, Long y) { return std::min(x, y); }, -5, 5, 0},
    {"max", [](Long x, Long y) { return std::max(x, y); }, -5, 5, 0},
    // The logarithm of these powers is at most 8.
    {"^", [](Long x, Long y) { return std::pow(x, y); }, 0.2, 5, 3 + 2 * 8},
};
// clang-format on

/// Half are spread evenly, and half over many powers of ten.
std::vector<double> arguments_for(const StatedError& stated, bool single) {
  std::mt19937 random(7);
  std::uniform_real_distribution share(0.0, 1.0);
  std::vector<double> pairs{
      std::max(stated.low, 0.0), stated.low, stated.low, stated.high, stated.high,
      std::max(stated.low, 0.0)};
  while (pairs.size() < 8000) {
    const double even = std::lerp(stated.low, stated.high, share(random));
    const double scaled = stated.low > 0
                              ? stated.low * std::pow(stated.high / stated.low, share(random))
                              : even * std::pow(1e-8, share(random));
    pairs.push_back(pairs.size() < 4000 ? even : scaled);
  }
  for (double& x : pairs) x = single ? static_cast<float>(x) : x;
  return pairs;
}

TEST(TypedEngines, KeepEveryFunctionWithinItsStatedError) {
  for (const EngineOffer& offer : every_engine()) {
    for (const bool single : {true, false}) {
      for (const StatedError& stated : stated_errors) {
        const auto graph = [&](const Exprs& x) {
          if (stated.name == "^") return power_in_formula(x[0], x[1]);
          return std::ranges::find(formula_functions(), stated.name, &FormulaFunction::name)->of(x);
        };
        const std::vector<double> pairs = arguments_for(stated, single);
        const std::vector<double> found = computed(*offer.engine, single, graph, pairs);
        double worst = 0;
        for (std::size_t i = 0; i < found.size(); ++i) {
          const Long truth = stated.truth(pairs[2 * i], pairs[2 * i + 1]);
          const Long size = std::max({std::abs(truth), Long{stated.floor}, 1e-300L});
          worst = wider(worst, static_cast<double>(std::abs(found[i] - truth) / size) /
                                   (single ? 0x1p-23 : 0x1p-52));
        }
        EXPECT_LE(worst, stated.units)
            << stated.name << (single ? " float " : " double ") << offer.engine->name();
      }
    }
  }
}

TEST(TypedEngines, GiveNoValueWhereAFunctionHasNone) {
  CpuEngine cpu;
  for (const bool single : {true, false}) {
    const auto at = [&](Expr (*graph)(const Exprs&), double x, double y) {
      return computed(cpu, single, graph, {x, y})[0];
    };
    const auto logarithm = [](const Exprs& x) { return log(x[0]); };
    const auto power = [](const Exprs& x) { return pow(x[0], x[1]); };
    const auto exponential = [](const Exprs& x) { return exp(x[0]); };
    EXPECT_TRUE(std::isnan(at(logarithm, -1, 0)));
    EXPECT_EQ(at(logarithm, 0, 0), -never);
    EXPECT_TRUE(std::isnan(at(power, -2, 0.5)));
    EXPECT_EQ(at(power, 0, 0.3), 0);
    EXPECT_EQ(at(exponential, 1000, 0), never);
    EXPECT_EQ(at(exponential, -1000, 0), 0);
    EXPECT_TRUE(std::isnan(at(exponential, std::nan(""), 0)));
  }
}

/// A smooth formula of x and y whose size stays modest.
std::string random_formula(std::mt19937& random, int depth) {
  constexpr std::array leaves{"x", "y", "t", "0.7", "(1/3)", "pi"};
  constexpr std::array forms{"({0} + {1})",      "({0} - {1})",
                             "({0}*{1}/3)",      "({0}/(2 + {1}^2))",
                             "sin({0})",         "cos({0})",
                             "tan(atan({0})/2)", "asin(sin({0})/2)",
                             "acos(cos({0})/2)", "atan2({0}, 2 + sin({1}))",
                             "sinh(sin({0}))",   "cosh(tanh({0}))",
                             "exp(-{0}^2)",      "log(1 + {0}^2)",
                             "sqrt(1 + {0}^2)",  "(2 + sin({0}))^cos({1})",
                             "(1 + {0}^2)^-1.5", "abs(2 + sin({0}))",
                             "min({0}, 100)",    "max(-100, {0})"};
  if (depth == 0) return leaves.at(random() % leaves.size());
  const std::string first = random_formula(random, depth - 1);
  const std::string second = random_formula(random, depth - 1);
  return "(" + fmt::format(fmt::runtime(forms.at(random() % forms.size())), first, second) + ")";
}

TEST(TypedEngines, AgreeOnRandomFormulasAndTheirDerivatives) {
  const std::vector<EngineOffer> offers = every_engine();
  std::mt19937 random(11);
  for (int trial = 0; trial < 12; ++trial) {
    const std::string first = random_formula(random, 3);
    const std::string second = random_formula(random, 3);
    // z adds up h′, so it ends at the change in h.
    const std::string toml = system_of(
        fmt::format("x' = {}\ny' = h\nh = {}\nz' = h'", first, second), "formula = \"z - h\"");
    SCOPED_TRACE(toml);
    const auto plan = [&](const std::string& words) {
      return Plan(scene_of(toml, "x=0.4 y=-0.8 size=1x1 width=1e-9 dt=0.01 " + words));
    };
    EXPECT_NEAR(field_of(plan("time=0.3 map=formula precision=double")).values[0],
                field_of(plan("time=0 map=formula precision=double")).values[0], 1e-6);
    // MPFR has its own functions.
    const State exact = exact_trajectory(plan("time=0.3 precision=deep"))->state_at(0.3);
    for (const EngineOffer& offer : offers) {
      const bool single = trial % 2 == 0;
      const Field field = compute_field(
          plan(single ? "time=0.3 precision=single" : "time=0.3 precision=double"), *offer.engine);
      for (std::size_t i = 0; i < exact.size(); ++i)
        EXPECT_NEAR(field.values[i], exact[i], single ? 2e-5 : 1e-13) << offer.engine->name();
    }
  }
}

using TypedCommands = ProgramTest;

TEST_F(TypedCommands, ALargeSystemLeavesTheFragmentShaderWithANote) {
  // A ring of twelve masses, started in one of its modes.
  std::string equations;
  std::string start;
  for (int i = 0; i < 12; ++i) {
    equations += fmt::format("x{0}'' = x{1} - 2*x{0} + x{2}\n", i, (i + 1) % 12, (i + 11) % 12);
    start += fmt::format(" --set 'x{0}=cos({0}*pi/6)'", i);
  }
  write_file("ring.toml", system_of(equations));
  expect(0, "Running by compute shader",
         "render ring.toml -o a.npy --size 1x1 --time 4 --dt 0.01 --precision double --engine "
         "gl-fragment" +
             start);
  EXPECT_EQ(python("a = np.load('a.npy'); print(a.shape, abs(a[0, 0, 0] - "
                   "np.cos(8*np.sin(np.pi/12))) < 1e-9)"),
            "(1, 1, 24) True\n");
}

TEST_F(TypedCommands, TraceWhatTheirViewWouldNotSuit) {
  write_file("s.toml",
             system_of("a' = -0.04*a + 1e4*b*c\nb' = 0.04*a - 1e4*b*c - 3e7*b^2\nc' = 3e7*b^2"));
  expect(0, "\n40,0.7158270", "trace s.toml -o - --set a=1 --time 40 --samples 2");
  write_file("s.toml",
             system_of("N' = -k*N", "[system.parameters]\nk = 5\n[system.ranges]\nk = [0, 2]"));
  EXPECT_THAT(expect(0, "k is 1, the middle", "trace s.toml -o - --set N=1e9 --time 1 --samples 2"),
              ::testing::HasSubstr("\n1,367879441.171"));
}

TEST_F(TypedCommands, APictureCarriesItsSystemAndAWorkFolderKnowsIt) {
  write_file("s.toml", system_of("x'' = -k*x^3", "[system.parameters]\nk = 2\nspare = 1"));
  expect(0, "--set spare does nothing",
         "render s.toml -o a.png --size 16x16 --time 2 --set spare=2");
  expect(0, "Wrote", "render a.png -o b.png");
  expect_same_bytes("a.png", "b.png");
  expect(0, "t,x,x_dot\n0,1,0\n", "trace a.png -o - --set x=1 --samples 2");
  expect(0, "Wrote", "render s.toml -o m.gif --size 16x16 --sweep k=1:2 --duration 0.2");
  expect(0, "Shard", "render s.toml -o c.npy --size 130x130 --work w --shard 1/2");
  write_file("s.toml", system_of("x'' = -k*x^5", "[system.parameters]\nk = 2\nspare = 1"));
  expect(2, "equations", "render s.toml -o c.npy --size 130x130 --work w");
}

}  // namespace

}  // namespace swingmap::testing
