#include "core/deep/exact_run.hpp"

#include "core/integrators/stepper.hpp"
#include "core/maps/map_rules.hpp"
#include "core/maps/records.hpp"
#include "core/models/model_list.hpp"

namespace swingmap {
namespace {

template <class Definition>
std::vector<Big> exact_values(const Plan& plan, const std::array<Big, 2>& point) {
  std::vector<Big> values;
  for (std::size_t i = 0; i < Definition::variables.size(); ++i) {
    values.push_back(big(value_of(plan.scene, i)));
  }
  values[plan.centre.axes[0]] = point[0];
  values[plan.centre.axes[1]] = point[1];
  if constexpr (requires { Definition::derived(0, values.data()); }) {
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (plan.centre.following[i]) values[i] = Definition::derived(i, values.data());
    }
  }
  return values;
}

template <class Rule, class Stepper>
void step_and_log(Rule /*type*/, std::vector<Wide>& record, const Stepper& stepper,
                  std::vector<Wide>& /*log*/) {
  Rule::advance(record.data(), stepper);
}

/// The marks are heights past the nearest top.
template <class Stepper>
void step_and_log(UntilRule<Flip> /*type*/, std::vector<Wide>& record, const Stepper& stepper,
                  std::vector<Wide>& log) {
  const std::vector<Wide> before = record;
  stepper.step(record.data());
  for (std::size_t i = 0; i < 2 * Stepper::angles; i += 2) {
    const Wide past = wrapped(before[i] - Wide::half_turn());
    log.insert(log.end(), {past, past + Flip::rise(before[i + 1], record[i + 1], stepper.length()),
                           past + (record[i] - before[i])});
  }
  wrap_angles<Stepper>(record.data());
  log.insert(log.end(), record.begin(), record.end());
}

/// Two runs are compared only at the ends of steps.
template <class Event, class Stepper>
void step_and_log(UntilRule<Event> /*type*/, std::vector<Wide>& record, const Stepper& stepper,
                  std::vector<Wide>& log) {
  Event::take(record.data(), stepper);
  for (std::size_t arm = 0; arm < Stepper::angles; ++arm) {
    const Wide past = gap_at<Stepper>(arm, record.data()) - Wide(Event::gap);
    log.insert(log.end(), {Wide(-1.0), past, past});
  }
  log.insert(log.end(), record.begin(), record.end());
}

}  // namespace

ExactRun::ExactRun(const Plan& plan, const std::array<Big, 2>& point)
    : record(plan.kernel.record_size()), kernel_(plan.kernel) {
  // Its series are cut off at a double's precision.
  if (kernel_.method == Method::rk4_small_turns) kernel_.method = Method::rk4;
  visit_definition(*kernel_.model, [&]<class Definition>(Definition /*type*/) {
    const std::vector<Big> values = exact_values<Definition>(plan, point);
    const Big nudge = big(plan.scene.nudge);
    lay_out_record(kernel_, record.data(), [&](std::size_t i, bool nudged) {
      if (!Definition::variables.at(i).is_angle()) return Wide(values[i]);
      return wrapped(Wide(nudged ? values[i] + nudge : values[i]));
    });
    const auto constants = Definition::constants(values.data());
    if (constants) constants_.assign(constants->begin(), constants->end());
    constants_.resize(kernel_.model->constant_count, big(impossible));
  });
}

void ExactRun::advance(const Big& h, int steps, mpfr_prec_t bits, std::vector<Wide>& log) {
  const Wide::Precision precision(bits);
  visit_equations(*kernel_.model, [&]<class Equations>(Equations /*type*/) {
    visit_rule(kernel_.map, [&]<class Rule>(Rule rule) {
      Stepper<Equations, Wide, ValueOf<Rule, Wide>> stepper(kernel_.method, kernel_.lossy, Wide(h));
      for (std::size_t i = 0; i < constants_.size(); ++i)
        stepper.constants[i] = Wide(constants_[i]);
      for (int step = 0; step < steps; ++step) step_and_log(rule, record, stepper, log);
    });
  });
}

}  // namespace swingmap
