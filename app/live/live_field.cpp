#include "app/live/live_field.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "core/base/parallel.hpp"
#include "core/base/stopwatch.hpp"

namespace swingmap {
namespace {

constexpr int coarsest = 16;
/// Fetching and showing a cell costs about as much as this many steps.
constexpr double handling_steps = 8;
/// Seconds of a deep view's survey between looks at what is wanted.
constexpr double longest_survey = 0.03;

/// The spacing of the coarsest lattice that a cell lies on.
int stride_of(Cell cell) {
  return 1 << std::countr_zero(static_cast<unsigned>(cell.column | cell.row | coarsest));
}

/// Small enough to stay in cache on a CPU, and large enough to fill a GPU.
std::size_t largest_batch(const Engine& engine) {
  return std::max<std::size_t>(1 << 15, 32 * engine.least_batch());
}

}  // namespace

void LiveField::show(std::shared_ptr<const Plan> plan) {
  const std::shared_ptr<const Plan> before = std::exchange(plan_, nullptr);
  store_.retarget(plan);
  const bool same_motion = before && before->same_motion(*plan);
  const bool unchanged = same_motion && before->domain->places == plan->domain->places;
  if (!same_motion) surveyed_ = {};
  if (!unchanged) preview_.reframe(before.get(), *plan);
  plan_ = std::move(plan);
  if (unchanged) return;
  if (!before || before->size() != plan_->size()) order_cells();
  confirm_exact_cells();
  moment_ = moment_at(std::min(moment_.time, plan_->scene.last_time()), plan_->dt.value());
  guesses_ = preview_.count_guesses();
  next_ = 0;
}

void LiveField::order_cells() {
  const Size size = plan_->size();
  std::vector<Cell> blocks;
  for (int row = 0; row < size.rows; row += coarsest) {
    for (int column = 0; column < size.columns; column += coarsest) blocks.push_back({column, row});
  }
  const auto from_middle = [&](Cell corner) {
    return std::hypot(2 * corner.column + coarsest - size.columns,
                      2 * corner.row + coarsest - size.rows);
  };
  std::sort(blocks.begin(), blocks.end(),
            [&](Cell a, Cell b) { return from_middle(a) < from_middle(b); });
  order_.clear();
  order_.reserve(size.count());
  for (int stride = coarsest; stride >= 1; stride /= 2) {
    for (const Cell corner : blocks) {
      for (int down = 0; down < coarsest; down += stride) {
        for (int across = 0; across < coarsest; across += stride) {
          const Cell cell{corner.column + across, corner.row + down};
          if (size.holds(cell) && stride_of(cell) == stride) order_.push_back(cell);
        }
      }
    }
  }
}

/// After a move, a cell counts as exact only if the store can carry it on; and in a mirrored view,
/// only if its computed half is.
void LiveField::confirm_exact_cells() {
  for (Cell cell; cell.row < plan_->size().rows; ++cell.row) {
    for (cell.column = 0; cell.column < plan_->size().columns; ++cell.column) {
      if (!plan_->is_computed(cell)) continue;
      if (preview_.is_exact(cell) && store_.has(cell)) {
        if (plan_->mirror_of(cell) != cell) preview_.set(*plan_, cell, field().at(cell), 0);
      } else {
        preview_.doubt(cell);
        preview_.doubt(plan_->mirror_of(cell));
      }
    }
  }
}

void LiveField::forget() {
  store_.forget();
  preview_.age(0, true);
  guesses_ = field().size.count();
  next_ = 0;
}

void LiveField::jump_to(double time) {
  if (time == moment_.time) return;
  preview_.age(time - moment_.time, true);
  moment_ = moment_at(time, plan_->dt.value());
  guesses_ = plan_->size().count();
  next_ = 0;
}

bool LiveField::survey(std::int64_t step, double seconds) {
  if (!plan_->is_deep()) return true;
  surveyed_.share = 1;
  if (!surveyed_.chart || !surveyed_.chart->covers(step)) {
    surveyed_ = chart_toward(*plan_, step, seconds);
  }
  return surveyed_.chart->covers(step);
}

SurveyStatus LiveField::survey_status() const {
  if (!surveyed_.chart) return {};
  return {surveyed_.share, static_cast<double>(surveyed_.chart->last_step()) * plan_->dt.value(),
          surveyed_.chart->doubts(*plan_, moment_.steps)};
}

std::int64_t LiveField::leap(std::int64_t from, std::int64_t to) const {
  const Chart::Sheet* const sheet = surveyed_.chart ? surveyed_.chart->sheet_before(to) : nullptr;
  return sheet != nullptr ? std::max(from, sheet->step) : from;
}

void LiveField::play_toward(double time, Engine& engine, double seconds) {
  const Size size = plan_->size();
  const double dt = plan_->dt.value();
  if (!survey(moment_at(time, dt).steps, longest_survey)) time = survey_status().time;
  if (time <= moment_.time) return;
  const double halves = plan_->mirror_x || plan_->mirror_y ? 2 : 1;
  const double affordable =
      meter_.rate() * seconds * halves / static_cast<double>(size.count() - guesses_ + 1);
  const Moment before = moment_;
  const auto from = static_cast<double>(leap(before.steps, moment_at(time, dt).steps));
  moment_ = moment_at(std::min(time, (from + std::ceil(affordable)) * dt), dt);
  if (!is_complete()) preview_.age(moment_.time - before.time, false);

  batch_.cells.clear();
  for (Cell cell; cell.row < size.rows; ++cell.row) {
    for (cell.column = 0; cell.column < size.columns; ++cell.column) {
      if (preview_.is_exact(cell) && plan_->is_computed(cell)) batch_.cells.push_back(cell);
    }
    if (batch_.cells.size() >= largest_batch(engine) || cell.row + 1 == size.rows) {
      carry(engine, before.steps, moment_.steps);
      batch_.cells.clear();
    }
  }
}

void LiveField::catch_up(Engine& engine, double seconds) {
  if (!survey(moment_.steps, longest_survey)) return;
  const Stopwatch stopwatch;
  do {
    while (next_ < order_.size() && !lags(order_[next_])) ++next_;
    if (next_ == order_.size()) break;
    const std::int64_t from = store_.best_step(order_[next_], moment_.steps);
    const std::int64_t landing = leap(from, moment_.steps);
    const double budget = meter_.rate() * seconds;
    const auto wanted = static_cast<std::size_t>(
        budget / (static_cast<double>(moment_.steps - landing) + handling_steps));
    const std::size_t unit = engine.least_batch();
    const std::size_t count = std::clamp(wanted / unit * unit, unit, largest_batch(engine));
    batch_.cells.clear();
    for (std::size_t i = next_; i < order_.size() && batch_.cells.size() < count; ++i) {
      if (lags(order_[i]) && store_.best_step(order_[i], moment_.steps) == from) {
        batch_.cells.push_back(order_[i]);
      }
    }
    // Even the least batch may take too long to get all the way; it goes on in the next slice.
    const auto affordable = static_cast<std::int64_t>(budget / static_cast<double>(count));
    carry(engine, from, std::min(moment_.steps, landing + affordable + 1));
  } while (stopwatch.seconds() < seconds / 2);
  guesses_ = preview_.count_guesses();
}

void LiveField::carry(Engine& engine, std::int64_t from, std::int64_t to) {
  Runner runner(*plan_, engine, meter_, surveyed_.chart);
  const std::vector<Cell>& cells = batch_.cells;
  const std::size_t size = plan_->kernel.record_size();
  runner.prepare(batch_);
  batch_.step = from;
  for_each_index(cells.size(), cells_a_task,
                 [&](std::size_t i) { store_.load(cells[i], from, &batch_.records[i * size]); });
  do {
    runner.advance(batch_, std::min(to, store_.next_checkpoint(leap(batch_.step, to))));
    for_each_index(cells.size(), cells_a_task, [&](std::size_t i) {
      store_.save(cells[i], batch_.step, &batch_.records[i * size]);
    });
  } while (batch_.step < to);
  if (to != moment_.steps) return;

  runner.read(batch_, moment_, values_);
  // Guesses spread to other cells, which one thread has to do alone.
  const bool spreads = !is_complete();
  for_each_index(cells.size(), spreads ? cells.size() : cells_a_task, [&](std::size_t i) {
    preview_.set(*plan_, cells[i], &values_[i * plan_->channels()],
                 spreads ? stride_of(cells[i]) / 2 : 0);
  });
}

double LiveField::exact_share() const {
  return guesses_ == 0
             ? 1
             : 1 - static_cast<double>(guesses_) / static_cast<double>(field().size.count());
}

}  // namespace swingmap
