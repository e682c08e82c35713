#include "app/live/shore_field.hpp"

#include "core/base/deep_stack.hpp"
#include "core/base/parallel.hpp"
#include "core/base/stopwatch.hpp"
#include "core/output/colour/painting.hpp"

namespace swingmap {
namespace {

constexpr int coarsest_stride = 8;
constexpr float unknown_coarseness = 1e6;
/// A sketch by plain steps shows little of a view that is narrower than this share of the plane.
constexpr double narrowest_sketch = 3e-5;

Moment moment_of(const Plan& plan, double time) { return moment_at(time, plan.dt.value()); }

std::vector<double> values_at(Runner& runner, Batch& batch, const Moment& moment) {
  std::vector<double> values;
  runner.advance(batch, moment.steps);
  runner.read(batch, moment, values);
  return values;
}

}  // namespace

void ShoreField::show(std::shared_ptr<const Plan> plan, const Presentation& presentation) {
  if (presentation.colouring != presentation_.colouring) is_coloured_ = false;
  presentation_ = presentation;
  if (plan == plan_) return;
  const bool goes_on =
      plan_ && plan_->same_motion(*plan) && plan_->domain->places == plan->domain->places;
  if (!goes_on) carry_over(*plan);
  plan_ = std::move(plan);
  jump_to(std::min(time_, plan_->scene.last_time()));
  if (goes_on) return;
  own_ = plan_;
  runner_.emplace(*own_, *engine_, meter_);
  begin_sounding();
  restart();
  sketched_ = 0;
}

void ShoreField::carry_over(const Plan& next) {
  const Field before = std::exchange(field_, Field(next.size(), 1));
  const std::vector<float> was =
      std::exchange(coarseness_, std::vector(next.size().count(), unknown_coarseness));
  if (!plan_ || plan_->scene.model != next.scene.model || plan_->scene.axes != next.scene.axes)
    return;
  const Region& region = plan_->view.region;
  const glm::dvec2 first = region.share_of(next.view.region.at({0, 0})) * as_vector(before.size);
  const glm::dvec2 scale = next.view.cell / plan_->view.cell;
  // A picture of other physics is better only than none.
  const double worse = (plan_->view.off_axes() == next.view.off_axes() ? 1.1 : 20) / scale.x;
  for_each_index(was.empty() ? 0 : field_.values.size(), cells_a_task, [&](std::size_t i) {
    const glm::dvec2 place = first + scale * (as_vector(Area{{}, field_.size}.cell(i)) + 0.5);
    if (!(std::min(place.x, place.y) >= 0 && place.x < before.size.columns &&
          place.y < before.size.rows))
      return;
    const std::size_t old =
        before.size.index_of({static_cast<int>(place.x), static_cast<int>(place.y)});
    field_.values[i] = before.values[old];
    coarseness_[i] = static_cast<float>(std::max(1.1, worse * was[old]));
  });
}

void ShoreField::begin_sounding() {
  sounding_.reset();
  std::packaged_task task([plan = own_] { return sounding_of(*plan); });
  coming_ = task.get_future();
  sounder_ = std::jthread([job = std::move(task)](const std::stop_token& stop) mutable {
    on_deep_stack([&] {
      const StopSignal signal([&] { return stop.stop_requested(); });
      job();
    });
  });
}

void ShoreField::restart() {
  lay_tiles();
  own_values_ = Field(field_.size, 1);
  for (float& coarseness : coarseness_) coarseness = std::max(coarseness, 1.1F);
  next_ = 0;
  goal_ = reached_ = -1;
  is_coloured_ = false;
}

void ShoreField::lay_tiles() {
  // Each should take a few hundredths of a second, and yet keep the engine busy.
  const int side = std::max(runner_->goes_by_laps() ? 64 : 24,
                            static_cast<int>(std::sqrt(4 * engine_->least_batch())));
  const Area all{{}, field_.size};
  tiles_.clear();
  for (int stride = coarsest_stride; stride > 0; stride /= 2) {
    const int reach = side * stride / (stride == coarsest_stride ? 2 : 1);
    for (const Cell place :
         cells_of({(all.size.columns - 1) / reach + 1, (all.size.rows - 1) / reach + 1}))
      tiles_.push_back(
          {all.overlap({{place.column * reach, place.row * reach}, {reach, reach}}), stride});
  }
  std::ranges::stable_sort(tiles_, {}, [&](const Tile& tile) {
    return std::pair(-tile.stride,
                     glm::length(as_vector(tile.area.corner) +
                                 (as_vector(tile.area.size) - as_vector(all.size)) / 2.0));
  });
}

std::vector<Cell> ShoreField::cells_in(const Tile& tile, bool with_coarser) {
  std::vector<Cell> cells;
  const int coarser = 2 * tile.stride;
  for (Cell cell = tile.area.corner; cell.row < tile.area.end().row; cell.row += tile.stride) {
    for (cell.column = tile.area.corner.column; cell.column < tile.area.end().column;
         cell.column += tile.stride) {
      if (with_coarser || tile.stride == coarsest_stride || cell.column % coarser != 0 ||
          cell.row % coarser != 0)
        cells.push_back(cell);
    }
  }
  return cells;
}

void ShoreField::put(Cell cell, double value, int stride, float coarseness) {
  const Area block = Area{{}, field_.size}.overlap({cell, {stride, stride}});
  for (std::size_t i = 0; i < block.count(); ++i) {
    const std::size_t place = field_.size.index_of(block.cell(i));
    if (coarseness > coarseness_[place]) continue;
    coarseness_[place] = coarseness;
    field_.values[place] = value;
  }
  is_coloured_ = false;
}

void ShoreField::jump_to(double time) {
  time_ = time;
  if (time >= goal_) return;
  // Until they have been run again, those that are decided later look nearly so.
  for (double& value : field_.values) value = value > time ? -time / value : value;
  restart();
}

void ShoreField::sketch_next() {
  const Tile& tile = tiles_[sketched_++];
  const std::vector<Cell> cells = cells_in(tile);
  constexpr float coarseness = 2 * coarsest_stride;
  if (std::ranges::none_of(
          cells, [&](Cell cell) { return coarseness_[field_.size.index_of(cell)] > coarseness; }))
    return;
  Plan rough = *own_;
  rough.scene.exact = true;
  rough.tolerance = Number(1e-4);
  Runner runner(rough, *engine_, meter_);
  Batch batch = runner.start(cells);
  const std::vector<double> values =
      values_at(runner, batch, moment_of(rough, 6 * rough.kernel.units.short_run()));
  for (std::size_t i = 0; i < cells.size(); ++i) put(cells[i], values[i], tile.stride, coarseness);
}

void ShoreField::deepen_next() {
  if (next_ == 0) goal_ = std::min(time_, std::max(2 * reached_, sounding_->depth / 8));
  Tile& tile = tiles_[next_];
  if (!tile.batch) tile.batch = runner_->start(cells_in(tile));
  const std::vector<double> values = values_at(*runner_, *tile.batch, moment_of(*own_, goal_));
  for (std::size_t i = 0; i < values.size(); ++i) *own_values_.at(tile.batch->cells[i]) = values[i];
  for (const Cell cell : cells_in(tile, true))
    put(cell, *own_values_.at(cell), tile.stride, static_cast<float>(tile.stride));
  runner_->thin(*tile.batch, [&](std::size_t i) { return values[i] <= 0; });
  if (++next_ < tiles_.size()) return;
  next_ = 0;
  reached_ = goal_;
}

void ShoreField::smooth_next() {
  const Plan fine = resampled(*plan_, {2 * field_.size.columns, 2 * field_.size.rows});
  const int rows = std::min(field_.size.rows - smoothed_rows_,
                            1 + (sounding_->maps ? 2048 : 128) / field_.size.columns);
  const Size size{fine.size().columns, 2 * rows};
  std::vector<Cell> cells = cells_of(size);
  for (Cell& cell : cells) cell.row += 2 * smoothed_rows_;
  Runner runner(fine, *engine_, meter_);
  runner.use(sounding_);
  Batch batch = runner.start(std::move(cells));
  Field band(size, 1);
  band.values = values_at(runner, batch, moment_of(fine, time_));
  const Image samples = presentation_.colouring->paint(band);
  for (const Cell cell : cells_of({field_.size.columns, rows}))
    colours_.at(cell.column, smoothed_rows_ + cell.row) =
        average_colour(samples, {2 * cell.column, 2 * cell.row}, 2);
  smoothed_rows_ += rows;
  picture_ = {};
}

void ShoreField::catch_up(double seconds) {
  const Stopwatch stopwatch;
  if (!sounding_) {
    const View& view = own_->view;
    const bool sketches = sketched_ < tiles_.size() &&
                          tiles_[sketched_].stride == coarsest_stride && runner_->goes_by_laps() &&
                          view.region.span.x > narrowest_sketch * view.span_of(view.axes[0]);
    if (sketches) sketch_next();
    if (coming_.wait_for(std::chrono::duration<double>(sketches ? 0 : seconds)) !=
        std::future_status::ready)
      return;
    sounding_ = coming_.get();
    since_sounding_.lap();
    return runner_->use(sounding_);
  }
  // The window may now want another time, and a pass to this one would spoil the stand-in.
  if (time_ != sounding_->depth && since_sounding_.seconds() < 0.3)
    return std::this_thread::sleep_for(std::chrono::milliseconds(5));
  if (smoothing() && is_coloured_) return smooth_next();
  while (!is_complete() && stopwatch.seconds() < seconds) deepen_next();
}

Picture ShoreField::picture(bool /*every_cell*/) {
  if (!std::exchange(is_coloured_, true)) {
    colours_ = presentation_.colouring->paint(field_);
    smoothed_rows_ = 0;
    picture_ = {};
  }
  if (picture_.colours) return picture_;
  const std::shared_ptr<Planes> colours = pictures_.take(*engine_, field_.size);
  paint_image(*engine_, colours_, *colours);
  return picture_ = {colours, plan_->view.region, false,
                     smoothed_rows_ == field_.size.rows ? 2 : 1};
}

Field ShoreField::values() const {
  Field known = own_values_;
  for (double& value : known.values) value = value <= 0 ? (is_complete() ? never : pending) : value;
  return known;
}

CellValues ShoreField::values_of(Cell cell) const {
  const double value = *field_.at(cell);
  return {cell, {value <= 0 && value != pending ? never : value}, value == *own_values_.at(cell)};
}

std::size_t ShoreField::count_blown_up() const {
  return std::ranges::count_if(field_.values, is_blown_up);
}

double ShoreField::exact_share() const {
  if (reached_ == time_) return 1;
  // The first pass, in which most are decided, is about half of the work.
  const double pass = static_cast<double>(next_) / static_cast<double>(tiles_.size());
  return reached_ < 0 ? pass / 2
                      : std::min(0.999, 0.5 + std::lerp(reached_, goal_, pass) / time_ / 2);
}

std::optional<double> ShoreField::smoothing() const {
  if (!presentation_.is_automatic || presentation_.speed > 0 || !is_complete()) return std::nullopt;
  const int rows = is_coloured_ ? smoothed_rows_ : 0;
  return rows < field_.size.rows ? std::optional(static_cast<double>(rows) / field_.size.rows)
                                 : std::nullopt;
}

SurveyStatus ShoreField::survey_status() const { return {.sounding = sounding_}; }

}  // namespace swingmap
