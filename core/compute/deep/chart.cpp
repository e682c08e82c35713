#include "core/compute/deep/chart.hpp"

#include <algorithm>
#include <optional>

#include "core/compute/deep/exact_run.hpp"
#include "core/compute/records/records.hpp"

namespace swingmap {
namespace {

/// A double can't place an event whose marks are all as small as this.
constexpr double faint_mark = 1e-9;
/// Differences between neighbouring cells' states.
constexpr double lost_in_rounding = 1e-14;
constexpr double visible = 1e-4;

void put_record(const Kernel& kernel, const Patch& patch, glm::dvec2 place, double* record) {
  patch.values_at(place, record);
  wrap_record(kernel, record);
}

/// The share of the cut's step at which the cell's event comes, if it does.
std::optional<double> share_at(const Plan& plan, Cell cell, const Chart::Cut& cut, double* record) {
  Doubles<12> marks(cut.marks.middle().size());
  cut.marks.values_at(plan.place_of(cell), marks.data());
  std::optional<double> first;
  for (std::size_t i = 0; i < cut.marks.middle().size(); i += ExactRun::marks_an_arm) {
    const double start = marks.at(i);
    if (cut.step == 0 && plan.kernel.map->may_come_at_once && start > 0) {
      put_record(plan.kernel, cut.record, plan.place_of(cell), record);
      return 0;
    }
    // An arm that starts at the very top has not flipped by leaving it.
    if (cut.step == 0 && std::abs(start) <= 1e-14 * cut.marks.reach(i)) continue;
    const auto passes = [&](double mark) { return start < 0 ? mark > 0 : mark < 0; };
    const double past = passes(marks.at(i + 2)) ? marks.at(i + 2) : marks.at(i + 1);
    if (!passes(past)) continue;
    put_record(plan.kernel, cut.record, plan.place_of(cell), record);
    const double share =
        std::abs(start) < faint_mark
            ? start / (start - past)
            : event_share(plan.kernel, plan.constants_at(cell), record,
                          static_cast<double>(cut.step) * plan.dt.value(), plan.dt.value());
    first = std::min(share, first.value_or(share));
  }
  return first;
}

}  // namespace

const Chart::Sheet* Chart::sheet_before(std::int64_t step) const {
  const auto after = std::ranges::upper_bound(sheets, step, {}, &Sheet::step);
  return after == sheets.begin() ? nullptr : &*(after - 1);
}

bool Chart::doubts(const Plan& plan, std::int64_t step) const {
  if (step <= last_step() || View(plan.scene).suits_doubles()) return false;
  if (is_doubtful || sheets.empty()) return is_doubtful;
  // A view that is far narrower one way is handed over while its cells are still alike that way.
  // That matters once the difference would have grown to be seen, at the rate so far.
  const Sheet& last = sheets.back();
  const double stretch = last.spread / std::max(plan.tile().reach.x, plan.tile().reach.y);
  const double growth =
      std::pow(stretch, static_cast<double>(step - last.step) / static_cast<double>(last.step));
  std::vector<double> offsets(plan.kernel.record_size());
  for (int axis = 0; axis < 2; ++axis) {
    glm::dvec2 place(0);
    place[axis] = plan.view.cell[axis] / plan.tile().reach[axis];
    last.record.offsets_at(place, offsets.data());
    double cell = 0;
    for (std::size_t i = 0; i < states_in_record(plan.kernel); ++i)
      cell = std::max(cell, std::abs(offsets[i]));
    if (plan.domain->places.at(axis).size() > 1 && cell < lost_in_rounding &&
        cell * growth > visible)
      return true;
  }
  return false;
}

void Chart::carry(const Plan& plan, Cell cell, std::int64_t from, const Sheet& sheet,
                  double* record) const {
  if (std::isnan(record[0]) || !is_running(plan.kernel, record)) return;
  auto cut = std::ranges::lower_bound(cuts, from, {}, &Cut::step);
  for (; cut != cuts.end() && cut->step < sheet.step; ++cut) {
    if (const std::optional<double> share = share_at(plan, cell, *cut, record)) {
      record[plan.kernel.record_size() - 1] =
          -(static_cast<double>(cut->step) + *share) * plan.dt.value();
      return;
    }
  }
  record_at(plan, plan.place_of(cell), sheet, record);
}

void Chart::record_at(const Plan& plan, glm::dvec2 place, const Sheet& sheet,
                      double* record) const {
  put_record(plan.kernel, sheet.record, place, record);
  for (int axis = 0; axis < 2 && plan.kernel.map->has(Part::turns); ++axis) {
    // An arm that starts across the top from the middle's has not turned to get there.
    const std::size_t variable = plan.view.axes.at(axis);
    const glm::dvec2 offset = plan.tile().rotation.of(place * plan.tile().reach);
    if (!is_angle_in_record(plan.kernel, variable) || offset[axis] / tops[axis] <= 1) continue;
    record[plan.kernel.model->state_size + plan.kernel.model->arm_at(variable)] -=
        std::copysign(1.0, tops[axis]);
  }
}

}  // namespace swingmap
