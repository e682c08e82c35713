#include "core/compute/resident/ensemble.hpp"

#include "core/base/error.hpp"
#include "core/base/parallel.hpp"
#include "core/compute/instruments/basins.hpp"
#include "core/compute/resident/formulas.hpp"
#include "core/compute/runs/sites.hpp"

namespace swingmap {
namespace {

/// Calls visit(band, numbers) with room for `depth` numbers a cell, in bands that save memory.
template <class Visit>
void in_bands(const Area& part, std::size_t depth, const Visit& visit) {
  if (part.is_empty()) return;
  const int rows = 1 + (1 << 18) / part.size.columns;
  std::vector<double> numbers;
  for (int first = 0; first < part.size.rows; first += rows) {
    const Area band = part.rows(first, rows);
    numbers.resize(band.count() * depth);
    visit(band, numbers);
  }
}

/// Has the host fill planes, by fill(cell, numbers).
template <class Fill>
void fill_planes(Planes& planes, const Area& part, const Fill& fill) {
  in_bands(part, planes.depth, [&](const Area& band, std::vector<double>& numbers) {
    for_each_index(band.count(), cells_a_task,
                   [&](std::size_t i) { fill(band.cell(i), &numbers[i * planes.depth]); });
    planes.write(band, numbers);
  });
}

/// Whether each number of a start follows from the cell's column alone, or from its row alone.
bool starts_separate(const Plan& plan) {
  const auto is_state = [&](std::size_t i) { return !plan.kernel.model->is_parameter(i); };
  return plan.domain->can.pans && plan.view.region.rotation.is_none() && !plan.kernel.coupled &&
         !plan.kernel.own_constants && plan.kernel.map->ready == nullptr &&
         std::ranges::none_of(plan.view.following, is_state);
}

/// Turns the clock of a Runner's record into an Ensemble's.
void count_clock(const Plan& plan, std::int64_t step, double& clock) {
  clock = clock > 0 ? static_cast<double>(step + 1) : clock / plan.dt.value() - 1;
}

Source mirror_source(const Planes& planes, const Plan& plan) {
  const glm::dvec2 mirrors(plan.mirror_x, plan.mirror_y);
  return {&planes, 1.0 - 2.0 * mirrors,
          mirrors * glm::dvec2(plan.size().columns, plan.size().rows)};
}

}  // namespace

Ensemble::Ensemble(std::shared_ptr<const Plan> plan, Engine& engine, const Area& area)
    : plan_(std::move(plan)),
      engine_(&engine),
      records_(planes(area, plan_->kernel.record_size())) {
  if (const std::size_t count = fixed_count(plan_->kernel); count > 0) fixed_ = planes(area, count);
}

std::unique_ptr<Planes> Ensemble::planes(const Area& area, std::size_t depth) const {
  return engine_->make_planes(area, depth, format_for(plan_->kernel.single));
}

void Ensemble::renumber(std::shared_ptr<const Plan> plan, Cell shift) {
  plan_ = std::move(plan);
  for (Planes* const own : {records_.get(), fixed_.get(), copy_.get()}) {
    if (own != nullptr) own->area = own->area.moved(shift);
  }
}

void Ensemble::take(const Ensemble& other, const Area& part) {
  records_->copy(*other.records_, part);
  if (fixed_) fixed_->copy(*other.fixed_, part);
}

void Ensemble::take_mirrored(const Ensemble& other, const Area& part, const Area& images) {
  Source source = mirror_source(*other.records_, other.plan());
  const Cell there = other.plan().reflected(part).corner;
  source.offset +=
      source.scale * glm::dvec2(there.column - images.corner.column, there.row - images.corner.row);
  engine_->apply({mirroring(plan_->kernel), {source}}, images, *records_);
  prepare(images);
}

void Ensemble::prepare(const Area& part) {
  const auto fill = [&](Cell cell, double* numbers) { write_fixed(*plan_, cell, numbers); };
  if (fixed_) fill_planes(*fixed_, part, fill);
}

void Ensemble::start(const Area& part) {
  if (part.is_empty()) return;
  const auto on_host = [&](Cell cell, double* record) { start_record(*plan_, cell, record); };
  if (!starts_separate(*plan_)) return fill_planes(*records_, part, on_host);
  const Kernel& kernel = plan_->kernel;
  const auto top = planes(part.rows(0, 1), records_->depth);
  const auto side = planes({part.corner, {1, part.size.rows}}, records_->depth);
  fill_planes(*top, top->area, on_host);
  fill_planes(*side, side->area, on_host);
  std::vector<double> goes_by_row(records_->depth);
  for (std::size_t i = 0; i < states_in_record(kernel); ++i) {
    goes_by_row[i] = i % kernel.model->state_size == plan_->view.axes[1] ? 1 : 0;
  }
  engine_->apply(
      {choosing(records_->depth, kernel.single), {{top.get()}, {side.get()}}, goes_by_row}, part,
      *records_);
}

void Ensemble::put(const Area& part, std::span<double> records, std::int64_t step) {
  for (std::size_t i = 1; plan_->kernel.map->has_event() && i <= part.count(); ++i)
    count_clock(*plan_, step, records[i * records_->depth - 1]);
  records_->write(part, records);
}

void Ensemble::leap(const Area& part, std::int64_t from, const Chart& chart,
                    const Chart::Sheet& sheet) {
  const Kernel& kernel = plan_->kernel;
  const std::size_t size = records_->depth;
  // Otherwise the sheet alone gives the records.
  const bool needs_past = kernel.map->has_event() || kernel.own_constants;
  in_bands(part, size, [&](const Area& band, std::vector<double>& records) {
    if (needs_past) records_->read(band, records);
    for_each_index(band.count(), 256, [&](std::size_t i) {
      double* const record = &records[i * size];
      if (!needs_past) record[0] = 0;
      if (!is_running(kernel, record)) return;
      chart.carry(*plan_, band.cell(i), from, sheet, record);
      if (kernel.map->has_event()) count_clock(*plan_, sheet.step, record[size - 1]);
    });
    records_->write(band, records);
  });
}

std::int64_t Ensemble::most_steps(const Kernel& kernel) {
  return kernel.single && kernel.retires() ? (1 << 24) - 2
                                           : std::numeric_limits<std::int64_t>::max();
}

double Ensemble::take_steps(Planes& records, const Area& part, const Steps& steps) const {
  const Residents residents{records, fixed_.get(), plan_->constants};
  if (!plan_->kernel.coupled) return engine_->step(plan_->kernel, residents, part, steps);
  engine_->step_coupled(plan_->kernel, residents, plan_->coupling(), steps);
  return static_cast<double>(part.count()) * steps.count;
}

double Ensemble::step(const Area& part, std::int64_t from, int count) {
  if (const std::int64_t most = most_steps(plan_->kernel); from + count > most) {
    throw Failure(
        "in single precision this map can't count past {} steps. Choose double precision, or a "
        "longer step.",
        most);
  }
  return take_steps(*records_, part, plan_->whole_steps(from, count));
}

void Ensemble::aim_at(const Moment& moment) {
  moment_ = moment;
  if (plan_->must_settle(moment) && !copy_) copy_ = planes(area(), records_->depth);
}

double Ensemble::settle(const Area& part) {
  if (!plan_->must_settle(moment_)) return 0;
  copy_->copy(*records_, part);
  const double steps = take_steps(*copy_, part, plan_->last_step(moment_));
  if (!plan_->kernel.map->has_labels()) return steps;
  in_bands(part, copy_->depth, [&](const Area& band, std::vector<double>& records) {
    copy_->read(band, records);
    label_records(*plan_, moment_.time, records, [&](std::size_t i) { return band.cell(i); });
    copy_->write(band, records);
  });
  return steps;
}

Pass Ensemble::reading(const Formula& formula, bool mirrored, std::span<const double> shared,
                       Table table) const {
  Pass pass{formula, {}, readout_inputs(*plan_, moment_, mirrored), std::move(table)};
  for (const Planes* const own : {&settled(), fixed_ ? fixed_.get() : &settled()}) {
    pass.sources.push_back(mirrored ? mirror_source(*own, *plan_) : Source{own});
  }
  pass.shared.insert(pass.shared.end(), shared.begin(), shared.end());
  return pass;
}

void Ensemble::time_event(Cell cell, double* record, const Chart* chart) const {
  const Kernel& kernel = plan_->kernel;
  double& clock = record[kernel.record_size() - 1];
  if (clock > 0 || std::isinf(clock) || kernel.adapts()) return;
  if (const auto* sheet = chart != nullptr ? chart->sheet_before(moment_.steps) : nullptr) {
    Doubles<32> charted(kernel.record_size());
    start_record(*plan_, cell, charted.data());
    chart->carry(*plan_, cell, 0, *sheet, charted.data());
    if (!is_running(kernel, charted.data())) {
      clock = charted.back();
      return;
    }
  }
  const double steps = -clock - 1;
  const double from = steps * plan_->dt.value();
  const double h = steps < static_cast<double>(moment_.steps) ? plan_->dt.value() : moment_.rest;
  const bool is_placed = steps != std::floor(steps);
  clock = is_placed ? -from
                    : -(from + event_share(kernel, plan_->constants_at(cell), record, from, h) * h);
}

Field Ensemble::read(const Planes& records, const Area& part,
                     const std::function<Cell(Cell)>& cell_at, const Chart* chart) const {
  Field field(part.size, plan_->channels());
  in_bands(part, records.depth, [&](const Area& band, std::vector<double>& numbers) {
    records.read(band, numbers);
    engine_->finish();
    for_each_index(band.count(), 256, [&](std::size_t i) {
      const Cell cell = cell_at(band.cell(i));
      double* const record = &numbers[i * records.depth];
      if (plan_->kernel.map->has_event()) time_event(cell, record, chart);
      read_record(*plan_, cell, record, moment_.time, field.at(part.local(band.cell(i))));
    });
  });
  return field;
}

Field Ensemble::values(const Area& part, const Chart* chart) const {
  if (!plan_->kernel.coupled) return read(settled(), part, std::identity(), chart);
  const auto fetch = [&](Cell cell, double* state) {
    settled().read({cell, {1, 1}}, {state, records_->depth});
  };
  Field field(part.size, plan_->channels());
  if (part.count() == 1) {
    read_site(*plan_, fetch, part.corner, moment_.time, field.values.data());
  } else {
    std::vector<double> all(area().count() * records_->depth);
    settled().read(area(), all);
    for_each_index(part.count(), cells_a_task, [&](std::size_t i) {
      read_site(*plan_, sites_in(*plan_, all), part.cell(i), moment_.time,
                &field.values[i * field.channels]);
    });
  }
  engine_->finish();
  return field;
}

Field Ensemble::sample(const Area& part, Size count, const Chart* chart) const {
  // Whole strides point at the middles of cells, where no rounding can pick another.
  const auto stride = [](int cells, int wanted) {
    return std::max(1, (cells - 1) / std::max(1, wanted - 1));
  };
  const glm::ivec2 apart(stride(part.size.columns, count.columns),
                         stride(part.size.rows, count.rows));
  const auto picked = planes(
      {{}, {std::min(count.columns, part.size.columns), std::min(count.rows, part.size.rows)}},
      records_->depth);
  const glm::dvec2 offset =
      glm::dvec2(part.corner.column, part.corner.row) + 0.5 - 0.5 * glm::dvec2(apart);
  engine_->apply(
      {repeating(records_->depth, plan_->kernel.single, 1), {{&settled(), apart, offset}}},
      picked->area, *picked);
  const auto cell_at = [&](Cell cell) {
    return Cell{part.corner.column + cell.column * apart.x, part.corner.row + cell.row * apart.y};
  };
  return read(*picked, picked->area, cell_at, chart);
}

std::size_t Ensemble::count_blown_up(const Area& part) const {
  if (part.is_empty()) return 0;
  const auto flags = engine_->make_planes(part, 1, Format::single);
  engine_->apply(reading(flagging_blown_up(plan_->kernel), false), part, *flags);
  return static_cast<std::size_t>(sum_of(*engine_, *flags, part));
}

}  // namespace swingmap
