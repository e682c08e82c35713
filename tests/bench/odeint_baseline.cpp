// Built with -O3 -march=native.

#include <boost/numeric/odeint/stepper/runge_kutta4.hpp>

#include "core/base/parallel.hpp"
#include "tests/bench/bench.hpp"
#include "tests/support/textbook.hpp"
#include "tests/support/textbook_family.hpp"

namespace swingmap::bench {
namespace {

template <class Book>
double rate_with(const Plan& plan) {
  using Numbers = typename Book::State;
  constexpr int steps = 50;
  const double dt = plan.dt.value();
  const std::vector<Cell> cells = cells_of(plan.size());
  std::vector<Numbers> states(cells.size());
  const auto run = [&](std::size_t begin, std::size_t end) {
    boost::numeric::odeint::runge_kutta4<Numbers> stepper;
    const auto equations = [](const Numbers& state, Numbers& slope, double /*time*/) {
      slope = Book().slope(state);
    };
    for (std::size_t i = begin; i < end; ++i) {
      std::copy_n(plan.values_at(cells[i]).begin(), states[i].size(), states[i].begin());
      for (int step = 0; step < steps; ++step) stepper.do_step(equations, states[i], 0.0, dt);
    }
  };
  return static_cast<double>(states.size()) * steps /
         best_seconds([&] { in_parallel(states.size(), 256, run); }, 3);
}

}  // namespace

double odeint_rate(const Plan& plan) {
  const std::string_view model = plan.scene.model->name;
  if (model == "simple") return rate_with<testing::TextbookSimple>(plan);
  if (model == "triple") return rate_with<testing::TextbookTriple>(plan);
  if (model == "elastic") return rate_with<testing::TextbookElastic>(plan);
  return model == "space" ? rate_with<testing::TextbookSpace>(plan)
                          : rate_with<testing::Textbook>(plan);
}

}  // namespace swingmap::bench
