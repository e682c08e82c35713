#include "app/live/history_field.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/compute/trace/follower.hpp"

namespace swingmap {
namespace {

/// Seconds of work between looks at the cursor.
constexpr double longest_slice = 0.04;

/// Along the middle row, which every start value bears on.
std::vector<State> some_starts(const Plan& plan) {
  std::vector<State> starts;
  for (Cell cell{0, plan.size().rows / 2}; cell.column < plan.size().columns; ++cell.column) {
    starts.push_back(start_state(*plan.kernel.model, plan.values_at(cell)));
  }
  return starts;
}

}  // namespace

bool same_starts(const Plan& a, const Plan& b) {
  return a.kernel.model == b.kernel.model && a.kernel.coupled == b.kernel.coupled &&
         a.centre.axes == b.centre.axes && a.domain->places == b.domain->places &&
         some_starts(a) == some_starts(b);
}

double HistoryField::reached() const {
  return static_cast<double>(batch_.step) * plan_->dt.value();
}

double HistoryField::exact_share() const {
  return is_stale_ ? std::min(0.99, reached() / (time_ + 1e-300)) : 1;
}

double HistoryField::affordable_steps(double seconds) const {
  return std::ceil(meter_.rate() * std::min(seconds, longest_slice) /
                   static_cast<double>(field_.size.count()));
}

void HistoryField::show(std::shared_ptr<const Plan> plan) {
  if (plan_ && same_starts(*plan_, *plan)) {
    batch_.step = std::llround(reached() / plan->dt.value());
  } else {
    batch_ = {};
  }
  if (field_.size != plan->size() || field_.channels != plan->channels())
    field_ = Field(plan->size(), plan->channels());
  has_new_constants_ = true;
  is_stale_ = true;
  plan_ = std::move(plan);
}

void HistoryField::jump_to(double time) {
  if (time < time_ || time == 0) batch_ = {};
  time_ = time;
  is_stale_ = true;
}

void HistoryField::pluck(const Pluck& pluck) {
  if (pluck == pluck_) return;
  if (pluck.number != pluck_.number) held_from_.reset();
  pluck_ = pluck;
  must_hold_ = is_stale_ = true;
}

void HistoryField::play_toward(double time, Engine& engine, double seconds) {
  time_ =
      std::max(time_, std::min(time, reached() + affordable_steps(seconds) * plan_->dt.value()));
  catch_up(engine, seconds);
}

// Every cell goes together and is read again, so a slice is as long as the cursor allows.
void HistoryField::catch_up(Engine& engine, double /*seconds*/) {
  Runner runner(*plan_, engine, meter_);
  if (batch_.cells.empty()) {
    batch_ = runner.start(cells_of(field_.size));
  } else if (has_new_constants_) {
    runner.prepare(batch_);
  }
  has_new_constants_ = false;
  const auto hold_pluck = [&] {
    if (!plan_->kernel.coupled || !field_.size.holds(pluck_.cell())) return;
    const std::size_t size = plan_->kernel.record_size();
    if (!held_from_)
      std::copy_n(&batch_.records[field_.size.index_of(pluck_.cell()) * size], size,
                  held_from_.emplace(size).begin());
    hold(*plan_, pluck_, *held_from_, batch_);
  };
  if (std::exchange(must_hold_, false)) hold_pluck();

  // The time is shown to the nearest step, since a part of one would cost as much again.
  const std::int64_t wanted =
      std::max<std::int64_t>(batch_.step, std::llround(time_ / plan_->dt.value()));
  runner.advance(
      batch_,
      std::min(wanted, batch_.step + static_cast<std::int64_t>(affordable_steps(longest_slice))));
  if (pluck_.is_held) hold_pluck();
  runner.read(batch_, {reached(), batch_.step, 0}, field_.values);
  is_stale_ = batch_.step < wanted;
}

}  // namespace swingmap
