#include "core/compute/runs/shortcut.hpp"

#include "core/base/parallel.hpp"
#include "core/compute/deep/atlas.hpp"
#include "core/compute/records/records.hpp"

namespace swingmap {

bool Shortcut::is_worth(const Plan& plan, const Engine& engine, std::int64_t goal) {
  // In a shorter run, one costs about as much as it saves.
  constexpr std::int64_t fewest = 256;
  return plan.shortcuts.any() && goal >= fewest && !engine.outruns_host(plan.kernel);
}

void Shortcut::for_each_spare(const auto& visit) const {
  const auto side = static_cast<std::size_t>(plan_.shortcuts.samples);
  for (std::size_t before = 0; const Area& area : areas_) {
    const auto columns = static_cast<std::size_t>(area.size.columns);
    for_each_index(static_cast<std::size_t>(area.size.rows), 8, [&](std::size_t row) {
      const std::size_t down = row % side;
      for (std::size_t left = 0; left < columns; left += side) {
        const std::size_t first = before + (row - down) * columns + left;
        for (std::size_t across = 0; across < side; ++across) {
          if (across != down) visit(first + down * columns + across, first, columns);
        }
      }
    });
    before += area.count();
  }
}

Shortcut::Shortcut(const Plan& plan, Engine& engine, StepMeter& meter, std::vector<Area> areas,
                   std::int64_t goal)
    : plan_(plan), runner_(plan, engine, meter), areas_(std::move(areas)) {
  std::vector<Cell> cells = cells_in(areas_);
  const auto chart = plan.is_deep() ? chart_covering(plan, goal, ignore_progress) : nullptr;
  const Chart::Sheet* const sheet = chart ? chart->sheet_before(goal) : nullptr;
  // Only its own start says whether a pendulum can exist, or its event has come or never will.
  const bool starts_all = plan.kernel.map->has_event() || plan.kernel.own_constants;
  batch_ = starts_all ? runner_.start(std::move(cells)) : runner_.blank(std::move(cells));
  if (starts_all && chart) runner_.leap(batch_, goal, ignore_progress);
  batch_.step = first_step_ = sheet != nullptr ? sheet->step : 0;
  batch_.goal = goal;
  batch_.reached.assign(batch_.cells.size(), first_step_);
  batch_.suits_floats.resize(batch_.cells.size());
  if (plan.shortcuts.patches) take_patches(chart.get(), starts_all, meter);

  for_each_index(starts_all ? 0 : batch_.cells.size(), cells_a_task, [&](std::size_t i) {
    if (batch_.reached[i] > first_step_) return;
    double* const record = &batch_.records[i * plan.kernel.record_size()];
    start_record(plan, batch_.cells[i], record);
    if (sheet != nullptr) chart->carry(plan, batch_.cells[i], 0, *sheet, record);
  });
  has_two_rounds_ = plan.shortcuts.samples > 1 && plan.shortcuts.dark_growth < never;
  if (has_two_rounds_) hold_spares();
}

void Shortcut::take_patches(const Chart* chart, bool are_started, StepMeter& meter) {
  const Kernel& kernel = plan_.kernel;
  const std::size_t size = kernel.record_size();
  const std::size_t stepped = kernel.stepped_size();
  std::vector<Cell> running;
  std::vector<std::size_t> places;
  for (std::size_t i = 0; are_started && i < batch_.cells.size(); ++i) {
    const double* const record = &batch_.records[i * size];
    if (std::isnan(record[0]) || !is_running(kernel, record)) continue;
    running.push_back(batch_.cells[i]);
    places.push_back(i);
  }
  // Floats round a state by a ten-thousandth of that.
  constexpr double gap_for_floats = 2e-3;
  const auto land = [&](const PatchTree::Row& row) {
    for (std::size_t j = 0; j * stepped < row.numbers.size(); ++j) {
      const std::size_t i = are_started ? places[row.first + j] : row.first + j;
      for (std::size_t k = 0; k < stepped; ++k)
        batch_.records[i * size + k] = as_kept(kernel, row.numbers[j * stepped + k]);
      batch_.reached[i] = row.step;
      batch_.suits_floats[i] = plan_.shortcuts.ends_in_floats && row.gap > gap_for_floats ? 1 : 0;
    }
  };
  patches_ = PatchTree::of(plan_);
  meter.count(
      patches_->carry(plan_, chart, are_started ? running : batch_.cells, batch_.goal, land));
}

void Shortcut::hold_spares() {
  landings_ = batch_.reached;
  for_each_spare([&](std::size_t i, auto... /*pixel*/) { batch_.reached[i] = batch_.goal; });
}

void Shortcut::release_spares() {
  const std::size_t size = plan_.kernel.record_size();
  const auto side = static_cast<std::size_t>(plan_.shortcuts.samples);
  const auto record = [&](std::size_t i) { return &batch_.records[i * size]; };
  std::ranges::fill(batch_.reached, batch_.goal);
  for_each_spare([&](std::size_t i, std::size_t first, std::size_t columns) {
    bool is_dark = landings_[i] < batch_.goal && !std::isnan(*record(i));
    for (std::size_t k = 0; is_dark && k < side; ++k)
      is_dark = has_grown_past(*plan_.kernel.model, record(first + k * (columns + 1)),
                               plan_.shortcuts.dark_growth);
    if (is_dark) {
      std::copy_n(record(first + (i - first) / columns * (columns + 1)), size, record(i));
    } else {
      batch_.reached[i] = landings_[i];
    }
  });
  landings_.clear();
  batch_.step = first_step_;
}

bool Shortcut::advance(std::int64_t steps, const Progress& progress) {
  const auto share_at = [&](std::int64_t step) {
    const double share =
        static_cast<double>(step - first_step_ + 1) / static_cast<double>(this->steps() + 1);
    return has_two_rounds_ ? (share + (landings_.empty() ? 1 : 0)) / 2 : share;
  };
  const std::int64_t end = std::min(batch_.goal, batch_.step + steps);
  runner_.advance(batch_, end, stage_of(progress, share_at(batch_.step), share_at(end)));
  if (end < batch_.goal || landings_.empty()) return end == batch_.goal;
  release_spares();
  return false;
}

void Shortcut::finish(const Progress& progress) {
  while (!advance(batch_.goal, progress)) {
  }
}

}  // namespace swingmap
