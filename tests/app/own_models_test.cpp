// Models that no pendulum resembles: first-order, forced in time, and with many variables.

#include <gmock/gmock.h>

#include <set>

#include "app/gl/gl_engine.hpp"
#include "app/live/kernel_warmer.hpp"
#include "core/base/error.hpp"
#include "core/compute/engines/cpu_engine.hpp"
#include "core/compute/runs/compute_map.hpp"
#include "core/compute/studies/study.hpp"
#include "core/graph/routine.hpp"
#include "core/output/colour/colouring.hpp"
#include "core/plan/stepping/probe.hpp"
#include "tests/support/scenes.hpp"

namespace swingmap::testing {
namespace {

constexpr std::size_t chain_length = 13;

/// x₀′ = k·cos t, and each later variable grows at the rate of the one before it.
const Model& forced_integrals() {
  static const std::vector variables(chain_length, Variable{.quantity = Quantity::any});
  static const Model model({.name = "integrals",
                            .variables = variables,
                            .state_size = chain_length,
                            .constant_count = 1,
                            .dynamics = {[](const Instant& at) {
                              return Rates{joined({at.constants[0] * cos(at.time)},
                                                  slice(at.state, 0, chain_length - 1))};
                            }}});
  return model;
}

/// From rest, xₙ is k·Σ (−1)ʲ·t^(n+1+2j)/(n+1+2j)!.
double integral_of_cosine(std::size_t n, double time) {
  double sum = 0;
  for (int j = 0; j < 30; ++j) {
    const double power = static_cast<double>(n) + 1 + 2 * j;
    sum += (j % 2 == 0 ? 1 : -1) * std::pow(time, power) / std::tgamma(power + 1);
  }
  return sum;
}

double error_at_four_seconds(Engine& engine, const Integrator& integrator, int steps) {
  const Kernel kernel{.model = &forced_integrals(), .integrator = &integrator, .single = false};
  std::vector<double> record(chain_length);
  const std::array constants{3.0};
  const double h = 4.0 / steps;
  engine.advance(kernel, {record, constants}, {0, h, h, 3});
  engine.advance(kernel, {record, constants}, {3, h, h, steps - 3});
  double worst = 0;
  for (std::size_t n = 0; n < chain_length; ++n) {
    worst = wider(worst, std::abs(record[n] - 3 * integral_of_cosine(n, 4)));
  }
  return worst;
}

void check_orders(Engine& engine) {
  for (const Integrator* integrator : integrators::all) {
    if (integrator->adapts()) continue;
    // Few enough that rounding does not show.
    const int steps = integrator->order > 4 ? 5 : 40;
    const double gain = error_at_four_seconds(engine, *integrator, steps) /
                        error_at_four_seconds(engine, *integrator, 2 * steps);
    EXPECT_NEAR(std::log2(gain), integrator->order, integrator->order / 16.0)
        << integrator->name << engine.name();
  }
  EXPECT_LT(error_at_four_seconds(engine, integrators::dop853, 40), 1e-12) << engine.name();
}

TEST(OwnModels, ForcedFirstOrderEquationsConvergeAtEachMethodsOrder) {
  CpuEngine cpu;
  check_orders(cpu);
  int gl_engines = 0;
  for (const EngineOffer& offer : gl::offer_headless_engines()) {
    if (!offer.engine->obstacle({.model = &forced_integrals(), .single = false}).empty()) continue;
    check_orders(*offer.engine);
    ++gl_engines;
  }
  EXPECT_GT(gl_engines, 0);
}

TEST(OwnModels, NeedNoEnergyBoundsOrArms) {
  const Model& model = forced_integrals();
  const Values values(chain_length);
  EXPECT_TRUE(std::isnan(model.energy({}, values.data())));
  EXPECT_EQ(model.bounds({}, values.data()).top_speed, never);
  EXPECT_TRUE(model.arms(values, values.data()).empty());
}

/// 40 variables, each of which grows as x′ = k·x. With `HasAngle`, the last turns at k instead.
template <bool HasAngle>
const Model& many_variables() {
  constexpr std::size_t count = 40;
  static std::vector<std::string> names;
  static std::vector<Variable> variables;
  for (std::size_t i = names.size(); i <= count; ++i) names.push_back(fmt::format("x{}", i));
  for (std::size_t i = variables.size(); i <= count; ++i) {
    const Quantity quantity = HasAngle && i == count - 1 ? Quantity::angle : Quantity::offset;
    variables.push_back({names[i], names[i], "", quantity, i == count ? "0.5" : "1", 2});
  }
  const auto constants = [](const auto* values, auto* k) { return (*k = values[count]) > 0; };
  const auto rates = [](const Instant& at) {
    Rates found;
    for (const Expr& x : at.state) found.slope.push_back(at.constants[0] * x);
    if (HasAngle) found.slope.back() = at.constants[0];
    return found;
  };
  static const Model model({.name = "many",
                            .variables = variables,
                            .state_size = count,
                            .shown_size = count,
                            .constant_count = 1,
                            .default_axes = {"x30", "x0"},
                            .dynamics = {rates},
                            .in_doubles = {{}, constants},
                            .exactly = {{}, constants}});
  return model;
}

/// Two cells, whose x30 starts at 0.5 and 1.5.
Scene scene_with(const Model& model, const std::string& words) {
  Scene scene = scene_of("size=2x1 dt=0.05 engine=cpu " + words);
  scene.model = &model;
  scene.axes = {"x30", "x0"};
  return scene;
}

TEST(OwnModels, GetAStepThatSuitsThemWithNoEnergyToGoBy) {
  Scene scene = scene_with(many_variables<false>(), "");
  scene.dt.reset();
  scene.values["x40"] = Number(2.5);
  const double grown = field_of(Plan(scene)).values[30];
  EXPECT_NEAR(grown / (0.5 * std::exp(25)), 1, 1e-5) << Plan(scene).method_text();
}

Field field_with(const Model& model, const std::string& words) {
  CpuEngine engine;
  return compute_field(Plan(scene_with(model, words)), engine);
}

TEST(OwnModels, OfAnySizeAreMappedAtEveryPrecision) {
  const Model& model = many_variables<false>();
  for (const std::string precision :
       {"precision=single ", "precision=double ", "precision=deep "}) {
    const Field state = field_with(model, precision + "time=2");
    ASSERT_EQ(state.channels, 40);
    EXPECT_NEAR(state.at({1, 0})[30], 1.5 * std::numbers::e, 1e-5) << precision;
    EXPECT_NEAR(state.at({1, 0})[39], std::numbers::e, 1e-5) << precision;
    EXPECT_NEAR(*field_with(model, precision + "map=lyapunov").at({}), 0.5, 1e-5) << precision;
    EXPECT_NEAR(*field_with(model, precision + "map=divergence nudge=0.1").at({}), 2 * std::log(10),
                1e-3)
        << precision;
  }
}

TEST(OwnModels, RefuseMapsThatHaveNoMeaningForThem) {
  for (const std::string map : {"flip", "winding", "energy", "energy-error"}) {
    EXPECT_THAT([&] { field_with(many_variables<false>(), "map=" + map); },
                ::testing::ThrowsMessage<InputError>(::testing::HasSubstr("no " + map + " map")));
  }
}

TEST(OwnModels, MayHaveAnAngleAnywhereAndWithNoSpeed) {
  const Model& model = many_variables<true>();
  EXPECT_NEAR(field_with(model, "time=10").at({})[39], 6 - two_pi, 1e-4);
  EXPECT_NEAR(*field_with(model, "map=flip").at({}), 2 * (pi - 1), 1e-4);
  EXPECT_EQ(*field_with(model, "map=winding time=20").at({}), 2);
  EXPECT_EQ(*field_with(model, "map=winding time=20 precision=deep").at({}), 2);

  const Colouring colouring(scene_with(model, ""));
  State turned(40);
  turned.back() = 2;
  EXPECT_NE(colouring.colour(turned.data()), colouring.colour(State(40).data()));
}

TEST(OwnModels, AreTracedAndMeasured) {
  const Study study = study_of(scene_with(many_variables<true>(), ""), 8, 8);
  const State between_samples = study.track.at(7.013);
  EXPECT_NEAR(between_samples[38] / std::exp(7.013 / 2), 1, 1e-6);
  EXPECT_NEAR(between_samples[39], 1 + 7.013 / 2, 1e-9);
  EXPECT_NEAR(study.first_flip, 2 * (pi - 1), 1e-6);
  EXPECT_NEAR(study.lyapunov, 0, 1e-9);
}

TEST(KernelCache, IsNotUsedWithoutAHome) {
  const ScratchHome home;
  const std::string render = "render -o a.npy --size 8x8 --time 0.1 --engine cpu";
  const std::string cache = "XDG_CACHE_HOME=$PWD/own";
  ASSERT_EQ(run_swingmap(render, "env -u HOME " + cache).status, 0);
  EXPECT_FALSE(std::filesystem::exists("own/swingmap/kernels"));
  ASSERT_EQ(run_swingmap(render, "env HOME=$PWD " + cache).status, 0);
  EXPECT_TRUE(std::filesystem::exists("own/swingmap/kernels"));
}

TEST(Sliders, LeadOnlyToShadersThatAreAlreadyLinked) {
  const std::vector<EngineOffer> offers = gl::offer_headless_engines();
  Engine& engine = *offers.front().engine;
  for (const std::string scene : {"size=4x4 time=0.1 ", "size=4x4 time=0.1 coupling=2 "}) {
    // The window warms the others after its first picture.
    compute_field(plan_of(scene), engine);
    KernelWarmer warmer;
    for (warmer.warm(engine, plan_of(scene).kernel); warmer.is_waiting();) warmer.warm_next();
    const long before = gl::Program::alive;
    for (const char* moved : {"", "b=0.3", "dt=0.05"}) {
      EXPECT_TRUE(has_numbers(compute_field(plan_of(scene + moved), engine)));
    }
    EXPECT_EQ(gl::Program::alive, before) << scene;
  }
}

TEST(Sliders, LeadOnlyToKernelsThatAreAlreadyCompiled) {
  const std::string scene = "model=triple map=winding size=4x4 time=0.1 ";
  for (const Kernel& kernel : variants_of(plan_of(scene).kernel)) CpuEngine().prepare(kernel);
  for (const bool single : {true, false})
    CpuEngine().prepare(probe_kernel(find_model("triple"), &integrators::rk4, single));
  const int before = programs_compiled();
  std::set<Kernel> reached;
  for (const char* moved : {"", "b=0.3", "g=3", "m2=0.7", "omega1=5", "dt=0.05", "dt=0.002"}) {
    reached.insert(plan_of(scene + moved).kernel);
    EXPECT_TRUE(has_numbers(field_of(scene + moved)));
  }
  EXPECT_EQ(reached.size(), 3);
  EXPECT_EQ(programs_compiled(), before);
}

}  // namespace
}  // namespace swingmap::testing
