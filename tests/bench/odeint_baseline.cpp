// Built with -O3 -march=native.

#include <boost/numeric/odeint/stepper/runge_kutta4.hpp>

#include "core/base/parallel.hpp"
#include "tests/bench/bench.hpp"
#include "tests/support/textbook.hpp"

namespace swingmap::bench {

double odeint_rate(const Plan& plan) {
  using testing::Four;
  constexpr int steps = 50;
  const double dt = plan.dt.value();
  std::vector<Four> states(plan.size().count());
  const double seconds = best_seconds(
      [&] {
        in_parallel(states.size(), 256, [&](std::size_t begin, std::size_t end) {
          boost::numeric::odeint::runge_kutta4<Four> stepper;
          const auto equations = [](const Four& state, Four& slope, double /*time*/) {
            slope = testing::Textbook().slope(state);
          };
          for (std::size_t i = begin; i < end; ++i) {
            states[i] = {plan.xs[i % plan.xs.size()], 0, plan.ys[i / plan.xs.size()], 0};
            for (int step = 0; step < steps; ++step) stepper.do_step(equations, states[i], 0.0, dt);
          }
        });
      },
      3);
  return static_cast<double>(states.size()) * steps / seconds;
}

}  // namespace swingmap::bench
