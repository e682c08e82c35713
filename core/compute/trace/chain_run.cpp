#include "core/compute/trace/chain_run.hpp"

#include <numeric>
#include "core/compute/trace/trajectory.hpp"
#include "core/physics/integrators/dop853_tableau.hpp"
#include "core/physics/mesh/mesh.hpp"

namespace swingmap {
namespace {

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
      control_{.tick = plan_.dt.value(),
               .tolerance = plan_.scene.tolerance.value_or(Number(trace_tolerance)).value(),
               .longest = never} {}

// A chain has no one graph, so the host applies the tableau itself.
double ChainRun::attempt(double h, std::vector<double>& next) {
  const std::vector<double>& start = now_.records;
  const auto change = [&](const auto& weights, std::size_t stages, std::size_t i) {
    double sum = 0;
    for (std::size_t j = 0; j < stages; ++j)
      sum += static_cast<double>(weights[j]) * slopes_[j * start.size() + i];
    return h * sum;
  };
  slopes_.resize(dop853_table::stages * start.size());
  for (std::size_t stage = 0; const auto& weights : dop853_table::tableau) {
    for (std::size_t i = 0; i < start.size(); ++i) next[i] = start[i] + change(weights, stage, i);
    if (stage == dop853_table::stages) break;
    const auto share = static_cast<double>(std::accumulate(weights.begin(), weights.end(), 0.0L));
    field_slope(plan_, now_.constants, next, control_.time + share * h,
                {&slopes_[stage++ * start.size()], start.size()});
  }
  double error = 0;
  for (std::size_t i = 0; i < start.size(); ++i)
    error = std::max(std::abs(change(dop853_table::error_weights, dop853_table::stages, i)) /
                         (1 + std::abs(start[i])),
                     error);
  return error;
}

void ChainRun::adapt_to(double time) {
  std::vector<double> next = now_.records;
  while (control_.time < time && all_finite(now_.records)) {
    stop_if_asked();
    // The force jumps when damped buffers touch.
    const double least = 1e-13 * (control_.time + control_.tick);
    if (!control_.judge(attempt(control_.aim_at(time), next), false, least)) continue;
    control_.time = control_.end;
    now_.records = next;
  }
}

const std::vector<double>& ChainRun::state_at(double time) {
  if (adaptive_) {
    adapt_to(time);
  } else {
    const Moment moment = moment_at(time, plan_.dt.value());
    runner_.advance(stepped_, moment.steps);
    runner_.read(stepped_, moment, now_.records);
    control_.time = time;
  }
  if (!all_finite(now_.records)) std::ranges::fill(now_.records, blown_up);
  return now_.records;
}

double ChainRun::energy() const {
  if (const auto& mesh = plan_.coupling().mesh) return mesh->energy(now_.records);
  double sum = 0;
  for (const Cell cell : now_.cells)
    sum += site_energy(plan_, sites_in(plan_, now_.records), cell, control_.time);
  return sum;
}

}  // namespace swingmap
