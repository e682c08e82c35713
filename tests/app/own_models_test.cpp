// Models that no pendulum resembles: first-order, forced in time, and with many variables.

#include <gmock/gmock.h>

#include <set>

#include "app/gl/gl_engine.hpp"
#include "app/live/kernel_warmer.hpp"
#include "core/compute/engines/cpu_engine.hpp"
#include "core/graph/routine.hpp"
#include "tests/support/scenes.hpp"

namespace swingmap::testing {
namespace {

constexpr std::size_t chain_length = 13;

/// x₀′ = k·cos t, and each later variable grows at the rate of the one before it.
const Model& forced_integrals() {
  static const std::vector variables(chain_length, Variable{.quantity = Quantity::any});
  static const Model model{.name = "integrals",
                           .variables = variables,
                           .state_size = chain_length,
                           .constant_count = 1,
                           .dynamics = {[](const Instant& at) {
                             return Rates{joined({at.constants[0] * cos(at.time)},
                                                 slice(at.state, 0, chain_length - 1))};
                           }}};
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

double error_at_four_seconds(Engine& engine, Method method, int steps) {
  const Kernel kernel{.model = &forced_integrals(), .method = method, .single = false};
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
  const auto order = [&](Method method, int steps) {
    return std::log2(error_at_four_seconds(engine, method, steps) /
                     error_at_four_seconds(engine, method, 2 * steps));
  };
  EXPECT_NEAR(order(Method::rk4, 40), 4, 0.2) << engine.name();
  EXPECT_NEAR(order(Method::dop853, 5), 8, 0.5) << engine.name();
  EXPECT_LT(error_at_four_seconds(engine, Method::dop853, 40), 1e-12) << engine.name();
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
  const Values values{};
  EXPECT_TRUE(std::isnan(model.energy({}, values.data())));
  EXPECT_EQ(model.bounds({}, values.data()).top_speed, never);
  EXPECT_TRUE(model.arms(values, values.data()).empty());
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

TEST(Sliders, LeadOnlyToKernelsThatAreAlreadyCompiled) {
  const std::string scene = "model=triple map=winding size=4x4 time=0.1 ";
  for (const Kernel& kernel : variants_of(plan_of(scene).kernel)) CpuEngine().prepare(kernel);
  const int before = programs_compiled();
  std::set<Kernel> reached;
  for (const char* moved : {"", "b=0.3", "g=3", "m2=0.01", "omega1=30", "dt=0.05", "dt=0.0001"}) {
    reached.insert(plan_of(scene + moved).kernel);
    EXPECT_TRUE(has_numbers(field_of(scene + moved)));
  }
  EXPECT_EQ(reached.size(), 3);
  EXPECT_EQ(programs_compiled(), before);
}

}  // namespace
}  // namespace swingmap::testing
