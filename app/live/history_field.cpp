#include "app/live/history_field.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/stopwatch.hpp"
#include "core/compute/trace/trajectory.hpp"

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
         a.view.axes == b.view.axes && a.domain->places == b.domain->places &&
         some_starts(a) == some_starts(b);
}

double HistoryField::exact_share() const {
  return is_stale_ ? std::min(0.99, reached() / (time_ + 1e-300)) : 1;
}

bool HistoryField::move_to(Engine& engine) {
  engine_ = &engine;
  pictures_ = {};
  miniatures_ = {};
  return true;
}

void HistoryField::restart() {
  ensemble_->start(ensemble_->area());
  step_ = 0;
}

void HistoryField::show(std::shared_ptr<const Plan> plan, const Presentation& presentation) {
  if (presentation != presentation_ || plan != plan_) picture_ = {};
  presentation_ = presentation;
  if (plan == plan_) return;
  const bool goes_on = plan_ && same_starts(*plan_, *plan);
  const Area all{{}, plan->size()};
  if (goes_on) step_ = std::llround(reached() / plan->dt.value());
  if (goes_on && plan_->kernel == plan->kernel && &ensemble_->engine() == engine_) {
    ensemble_->renumber(plan, {});
  } else {
    std::vector<double> records(goes_on ? all.count() * plan->kernel.record_size() : 0);
    if (goes_on) ensemble_->records().read(all, records);
    ensemble_.emplace(plan, *engine_, all);
    goes_on ? ensemble_->records().write(all, records) : restart();
  }
  ensemble_->prepare(all);
  plan_ = std::move(plan);
  is_stale_ = true;
}

void HistoryField::jump_to(double time) {
  if (time < time_ || time == 0) restart();
  time_ = time;
  is_stale_ = true;
}

void HistoryField::pluck(const Pluck& pluck) {
  if (pluck == pluck_) return;
  if (pluck.number != pluck_.number) held_from_.reset();
  pluck_ = pluck;
  must_hold_ = is_stale_ = true;
}

void HistoryField::hold_pluck() {
  if (!plan_->kernel.coupled || !plan_->size().holds(pluck_.cell())) return;
  Planes& records = ensemble_->records();
  if (!held_from_)
    records.read({pluck_.cell(), {1, 1}},
                 {held_from_.emplace(records.depth).data(), records.depth});
  hold(*plan_, pluck_, *held_from_, records);
}

void HistoryField::play_toward(double time, double seconds) {
  const double steps = std::ceil(bursts_.rate() * std::min(seconds, longest_slice) /
                                 static_cast<double>(plan_->size().count()));
  time_ = std::max(time_, std::min(time, reached() + steps * plan_->dt.value()));
  catch_up(seconds);
}

// Every cell goes together, so a slice is as long as the cursor allows.
void HistoryField::catch_up(double /*seconds*/) {
  if (std::exchange(must_hold_, false)) hold_pluck();
  // The time is shown to the nearest step, since a part of one would cost as much again.
  const std::int64_t wanted =
      std::max<std::int64_t>(step_, std::llround(time_ / plan_->dt.value()));
  // Left for more than a step, a held point would spring back, and could fling its mesh either way.
  const bool holds_each_step = pluck_.is_held && plan_->kernel.model->layout == Layout::mesh;
  const Stopwatch slice;
  do {
    const std::int64_t next = holds_each_step ? std::min(wanted, step_ + 1) : wanted;
    step_ = bursts_.step_toward(*ensemble_, ensemble_->area(), step_, next, nullptr, longest_slice);
    if (pluck_.is_held) hold_pluck();
  } while (holds_each_step && step_ < wanted && slice.seconds() < longest_slice);
  ensemble_->aim_at({reached(), step_, 0});
  is_stale_ = step_ < wanted;
  picture_ = {};
}

Picture HistoryField::picture(bool /*every_cell*/) {
  if (picture_.colours || !presentation_.colouring) return picture_;
  const Area& all = ensemble_->area();
  if (presentation_.miniatures) return picture_ = miniatures_of(*ensemble_, all);
  const std::shared_ptr<Planes> colours = pictures_.take(*engine_, all.size);
  paint_cells(*ensemble_, all, false, *presentation_.colouring, *colours);
  return picture_ = {colours, plan_->view.region};
}

}  // namespace swingmap
