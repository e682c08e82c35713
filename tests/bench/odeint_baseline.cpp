// Built with -O3 -march=native.

#include <boost/numeric/odeint/stepper/runge_kutta4.hpp>

#include "core/base/parallel.hpp"
#include "tests/bench/bench.hpp"
#include "tests/support/textbook.hpp"
#include "tests/support/textbook_family.hpp"

namespace swingmap::bench {
namespace {

/// The magnetic pendulum of tests/samples/systems, written as one would for speed.
struct MagneticBook {
  using State = std::array<double, 4>;

  static State slope(const State& state) {
    const auto [x, vx, y, vy] = state;
    State rates{vx, -0.2 * vx - 0.5 * x, vy, -0.2 * vy - 0.5 * y};
    constexpr double half_root = std::numbers::sqrt3 / 2;
    for (const auto& [mx, my] : {std::pair{1.0, 0.0}, {-0.5, half_root}, {-0.5, -half_root}}) {
      const double square = (mx - x) * (mx - x) + (my - y) * (my - y) + 0.0625;
      const double pull = 1 / (square * std::sqrt(square));
      rates[1] += pull * (mx - x);
      rates[3] += pull * (my - y);
    }
    return rates;
  }
};

/// The same, just as it is typed.
struct TypedMagneticBook : MagneticBook {
  static State slope(const State& state) {
    const auto [x, vx, y, vy] = state;
    const double s = std::sqrt(3) / 2;
    const double d1 = std::pow((x - 1) * (x - 1) + y * y + 0.0625, 1.5);
    const double d2 = std::pow((x + 0.5) * (x + 0.5) + (y - s) * (y - s) + 0.0625, 1.5);
    const double d3 = std::pow((x + 0.5) * (x + 0.5) + (y + s) * (y + s) + 0.0625, 1.5);
    return {vx, -0.2 * vx - 0.5 * x + (1 - x) / d1 + (-0.5 - x) / d2 + (-0.5 - x) / d3, vy,
            -0.2 * vy - 0.5 * y - y / d1 + (s - y) / d2 + (-s - y) / d3};
  }
};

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

double magnetic_odeint_rate(const Plan& plan, bool as_typed) {
  return as_typed ? rate_with<TypedMagneticBook>(plan) : rate_with<MagneticBook>(plan);
}

double odeint_rate(const Plan& plan) {
  const std::string_view model = plan.scene.model->name;
  if (model == "simple") return rate_with<testing::TextbookSimple>(plan);
  if (model == "triple") return rate_with<testing::TextbookTriple>(plan);
  if (model == "elastic") return rate_with<testing::TextbookElastic>(plan);
  return model == "space" ? rate_with<testing::TextbookSpace>(plan)
                          : rate_with<testing::Textbook>(plan);
}

}  // namespace swingmap::bench
