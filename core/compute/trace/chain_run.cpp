#include "core/compute/trace/chain_run.hpp"

#include "core/compute/trace/adaptive_step.hpp"
// That comes first, for its warnings.
#include <boost/numeric/odeint/stepper/runge_kutta_dopri5.hpp>

#include "core/compute/trace/follower.hpp"
#include "core/physics/mesh/mesh.hpp"

namespace swingmap {
namespace {

namespace odeint = boost::numeric::odeint;
using Numbers = std::vector<double>;

Plan as_doubles(Plan plan) {
  plan.kernel.single = false;
  plan.kernel.map = &maps::state;
  return plan;
}

}  // namespace

ChainRun::ChainRun(Plan plan, bool adaptive)
    : plan_(as_doubles(std::move(plan))),
      adaptive_(adaptive),
      stepped_(runner_.start(cells_of(plan_.size()))),
      now_(stepped_),
      step_(plan_.dt.value() / 16) {}

void ChainRun::adapt_to(double time) {
  using Controlled = odeint::controlled_runge_kutta<odeint::runge_kutta_dopri5<Numbers>>;
  const double tolerance = plan_.scene.tolerance ? plan_.scene.tolerance->value() : trace_tolerance;
  Controlled stepper{Controlled::error_checker_type(tolerance, tolerance)};
  const auto equations = [&](const Numbers& state, Numbers& slope, double at) {
    field_slope(plan_, now_.constants, state, at, slope);
  };
  while (time_ < time && all_finite(now_.records)) {
    stop_if_asked();
    // The force jumps when damped buffers touch.
    const double least = 1e-13 * (time_ + plan_.dt.value());
    if (step_toward(time, least, stepper, equations, now_.records, time_, step_) == Attempt::forced)
      stepper.reset();
  }
}

const std::vector<double>& ChainRun::state_at(double time) {
  if (adaptive_) {
    adapt_to(time);
  } else {
    const Moment moment = moment_at(time, plan_.dt.value());
    runner_.advance(stepped_, moment.steps);
    runner_.read(stepped_, moment, now_.records);
    time_ = time;
  }
  if (!all_finite(now_.records)) std::fill(now_.records.begin(), now_.records.end(), blown_up);
  return now_.records;
}

double ChainRun::energy() const {
  if (const auto& mesh = plan_.coupling().mesh) return mesh->energy(now_.records);
  double sum = 0;
  for (const Cell cell : now_.cells)
    sum += site_energy(plan_, sites_in(plan_, now_.records), cell, time_);
  return sum;
}

}  // namespace swingmap
