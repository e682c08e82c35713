#include "core/live/stirred_field.hpp"

#include <algorithm>
#include <cmath>

namespace swingmap {
namespace {

/// Seconds of work between looks at the cursor.
constexpr double longest_slice = 0.04;

bool same_starts(const Plan& a, const Plan& b) {
  const auto* const starts = a.centre.values.begin();
  return a.kernel.model == b.kernel.model && a.centre.axes == b.centre.axes && a.places == b.places &&
         std::equal(starts, starts + a.kernel.model->state_size, b.centre.values.begin());
}

}  // namespace

void StirredField::show(std::shared_ptr<const Plan> plan) {
  if (!plan_ || !same_starts(*plan_, *plan)) {
    batch_ = {};
    field_ = Field(plan->size(), plan->channels());
    is_stale_ = true;
  }
  has_new_constants_ = true;
  plan_ = std::move(plan);
}

void StirredField::jump_to(double time) {
  if (time == 0) batch_ = {};
  owed_ += std::max(0.0, time - time_);
  time_ = time;
  is_stale_ = true;
}

void StirredField::play_toward(double time, Engine& engine, double seconds) {
  const double affordable = meter_.rate() * std::min(seconds, longest_slice) / static_cast<double>(field_.size.count());
  jump_to(std::min(time, time_ + std::ceil(affordable) * plan_->dt.value()));
  catch_up(engine, seconds);
}

void StirredField::catch_up(Engine& engine, double /*seconds*/) {
  Runner runner(*plan_, engine, meter_);
  if (batch_.cells.empty()) {
    batch_ = runner.start(cells_of(field_.size));
    owed_ = 0;
  } else if (has_new_constants_) {
    runner.prepare(batch_);
  }
  has_new_constants_ = false;
  const double steps = std::floor(owed_ / plan_->dt.value() + 1e-6);
  runner.advance(batch_, batch_.step + static_cast<std::int64_t>(steps));
  owed_ -= steps * plan_->dt.value();
  runner.read(batch_, {time_, batch_.step, 0}, field_.values);
  is_stale_ = false;
}

}  // namespace swingmap
